package notes;

import dev.scopehaven.dsl.Scope;
import dev.scopehaven.junit.ScopeCheck;

class FlakyTest extends NotesChecks {

    @ScopeCheck(id = "FLAKY")
    void notesStayPrivate(Scope scope) {
        onlyAnaReads(scope, "leak-once");
    }
}
