package notes;

import dev.scopehaven.dsl.Scope;
import dev.scopehaven.junit.ScopeCheck;

class FirstForkTest extends JournaledChecks {

    @ScopeCheck(id = "FIRST")
    void notesStayPrivate(Scope scope) {
        onlyAnaReads(scope, "text");
    }
}
