package notes;

import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

abstract class JournaledChecks extends NotesChecks {

    @BeforeAll
    @Timeout(60)
    static void meetAnotherFork() throws Exception {
        Journal.awaitAnotherFork();
    }

    @BeforeEach
    void begin() throws Exception {
        Journal.note("begin");
        // Long enough for a test in the other fork to begin, if nothing keeps it waiting.
        Thread.sleep(500);
    }

    @AfterEach
    void end() throws IOException {
        Journal.note("end");
    }
}
