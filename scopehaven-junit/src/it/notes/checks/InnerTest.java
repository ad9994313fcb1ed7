package notes;

import dev.scopehaven.dsl.Scope;
import dev.scopehaven.junit.ScopeCheck;

class InnerTest extends NotesChecks {

    class Forgotten {

        @ScopeCheck(id = "INNER")
        void notesStayPrivate(Scope scope) {
            onlyAnaReads(scope, "text");
        }
    }
}
