package notes;

import dev.scopehaven.dsl.Scope;
import dev.scopehaven.junit.ScopeCheck;
import org.junit.jupiter.api.Test;

class ReadTest extends NotesChecks {

    @ScopeCheck(id = "READ")
    void notesStayPrivate(Scope scope) {
        System.out.println("Jupiter " + Test.class.getPackage().getImplementationVersion());
        onlyAnaReads(scope, "text");
    }
}
