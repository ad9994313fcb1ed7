package notes;

import static dev.scopehaven.dsl.Request.post;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.scopehaven.dsl.Ref;
import dev.scopehaven.dsl.Scope;
import dev.scopehaven.junit.ScopeCheck;
import java.util.Map;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** The app holds back the mail that it refused to send until the second check, long after the first has passed. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class LateTest extends NotesChecks {

    static int attempts;

    @Order(1)
    @ScopeCheck(id = "LATE")
    void onlyAnaMailsANote(Scope scope) {
        Ref note =
                scope.given(ana, post("/notes").json(Map.of("text", "hello"))).capture("$.id");

        scope.action(post("/notes/{id}/mail", note).json(Map.of("via", mail.url())))
                .causes(mail.received("POST", "/send").where("note", note))
                .allowedFor(ana)
                .forbiddenFor(milo);
    }

    @Order(2)
    @ScopeCheck(id = "NEXT")
    void notesStayPrivate(Scope scope) {
        onlyAnaReads(scope, "flush");
    }

    /** Makes Surefire run the class again, this time without its checks and so without a failure at its end. */
    @Order(3)
    @Test
    void flakes() {
        assertTrue(++attempts > 1, "the first attempt fails");
    }
}
