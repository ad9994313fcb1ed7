package notes;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.scopehaven.dsl.Scope;
import dev.scopehaven.junit.ScopeCheck;

class AssumingTest extends NotesChecks {

    @ScopeCheck(id = "ASSUMING")
    void notesStayPrivate(Scope scope) {
        assumeTrue(false, "no licence");
        onlyAnaReads(scope, "text");
    }
}
