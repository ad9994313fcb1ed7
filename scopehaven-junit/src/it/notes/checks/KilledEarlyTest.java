package notes;

import dev.scopehaven.dsl.Scope;
import dev.scopehaven.junit.ScopeCheck;
import org.junit.jupiter.api.BeforeAll;

class KilledEarlyTest extends NotesChecks {

    @BeforeAll
    static void diesWhileStarting() {
        Runtime.getRuntime().halt(137);
    }

    @ScopeCheck(id = "NEVER")
    void notesStayPrivate(Scope scope) {
        onlyAnaReads(scope, "text");
    }
}
