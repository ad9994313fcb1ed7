package notes;

import dev.scopehaven.dsl.Scope;
import dev.scopehaven.junit.ScopeCheck;

class PrivateTest extends NotesChecks {

    @ScopeCheck(id = "PRIVATE")
    private void notesStayPrivate(Scope scope) {
        onlyAnaReads(scope, "text");
    }
}
