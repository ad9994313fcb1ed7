package notes;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.scopehaven.dsl.Scope;
import dev.scopehaven.junit.ScopeCheck;
import org.junit.jupiter.api.BeforeAll;

class AssumingClassTest extends NotesChecks {

    @BeforeAll
    static void needsALicence() {
        assumeTrue(false, "no licence");
    }

    @ScopeCheck(id = "ASSUMING-CLASS")
    void notesStayPrivate(Scope scope) {
        onlyAnaReads(scope, "text");
    }
}
