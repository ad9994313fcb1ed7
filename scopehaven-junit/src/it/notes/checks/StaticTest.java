package notes;

import dev.scopehaven.dsl.Scope;
import dev.scopehaven.junit.ScopeCheck;

class StaticTest extends NotesChecks {

    @ScopeCheck(id = "STATIC")
    static void notesStayPrivate(Scope scope) {
        onlyAnaReads(scope, "text");
    }
}
