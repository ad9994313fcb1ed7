package notes;

import dev.scopehaven.dsl.Scope;
import dev.scopehaven.junit.ScopeCheck;

class ReturningTest extends NotesChecks {

    @ScopeCheck(id = "RETURNING")
    boolean notesStayPrivate(Scope scope) {
        onlyAnaReads(scope, "text");
        return true;
    }
}
