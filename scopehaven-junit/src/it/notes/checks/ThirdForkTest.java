package notes;

import dev.scopehaven.dsl.Scope;
import dev.scopehaven.junit.ScopeCheck;

class ThirdForkTest extends JournaledChecks {

    @ScopeCheck(id = "THIRD")
    void notesStayPrivate(Scope scope) {
        onlyAnaReads(scope, "text");
    }
}
