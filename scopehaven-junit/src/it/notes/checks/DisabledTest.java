package notes;

import dev.scopehaven.dsl.Scope;
import dev.scopehaven.junit.ScopeCheck;
import org.junit.jupiter.api.Disabled;

@Disabled("notes are being rewritten")
class DisabledTest extends NotesChecks {

    @ScopeCheck(id = "DISABLED")
    void notesStayPrivate(Scope scope) {
        onlyAnaReads(scope, "text");
    }
}
