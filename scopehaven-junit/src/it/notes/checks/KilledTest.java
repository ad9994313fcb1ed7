package notes;

import dev.scopehaven.dsl.Scope;
import dev.scopehaven.junit.ScopeCheck;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;

@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class KilledTest extends NotesChecks {

    @Order(1)
    @ScopeCheck(id = "FINISHED")
    void notesStayPrivate(Scope scope) {
        onlyAnaReads(scope, "text");
    }

    @Order(2)
    @Timeout(60)
    @ScopeCheck(id = "KILLED")
    void diesWithoutShutdownHooks(Scope scope) throws Exception {
        // The exports are refreshed in the background.
        while (Files.readString(Path.of("target/scopehaven/run.json")).split("\"status\" : \"pass\"").length < 3) {
            Thread.sleep(50);
        }
        Runtime.getRuntime().halt(137);
    }
}
