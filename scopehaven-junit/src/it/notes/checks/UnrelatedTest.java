package notes;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Knows nothing of ScopeHaven. */
class UnrelatedTest {

    @Test
    @Timeout(60)
    void takesAWhile() throws Exception {
        Journal.note("begin");
        Journal.awaitAnotherFork();
        Thread.sleep(1500);
        Journal.note("end");
    }
}
