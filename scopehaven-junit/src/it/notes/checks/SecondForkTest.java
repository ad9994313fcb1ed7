package notes;

import dev.scopehaven.dsl.Scope;
import dev.scopehaven.junit.ScopeCheck;

class SecondForkTest extends JournaledChecks {

    @ScopeCheck(id = "SECOND")
    void notesStayPrivate(Scope scope) {
        onlyAnaReads(scope, "text");
    }
}
