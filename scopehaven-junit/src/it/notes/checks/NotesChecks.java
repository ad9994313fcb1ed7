package notes;

import static dev.scopehaven.dsl.Request.get;
import static dev.scopehaven.dsl.Request.post;

import dev.scopehaven.dsl.Actor;
import dev.scopehaven.dsl.Ref;
import dev.scopehaven.dsl.Scope;
import dev.scopehaven.dsl.Secret;
import dev.scopehaven.dsl.Target;
import dev.scopehaven.junit.ScopeTarget;
import dev.scopehaven.observe.http.Egress;
import java.util.Map;

/** What all checks of the notes app share. The app itself runs in the JVM that started Maven. */
abstract class NotesChecks {

    static final Actor ana = Actor.named("ana").bearer(Secret.env("SCOPEHAVEN_TARGET_ANA"));
    static final Actor milo = Actor.named("milo").bearer(Secret.env("SCOPEHAVEN_TARGET_MILO"));
    static final Egress mail = Egress.named("mail");

    @ScopeTarget
    static final Target notes = Target.named("notes")
            .at(() -> System.getenv("NOTES_URL"))
            .actors(ana, milo)
            .identity(get("/me"), "$.name")
            .observers(mail);

    static void onlyAnaReads(Scope scope, String route) {
        Ref text = scope.canary();
        Ref note = scope.given(ana, post("/notes").json(Map.of("text", text))).capture("$.id");

        scope.action(get("/notes/{id}/" + route, note))
                .reveals(text)
                .allowedFor(ana)
                .forbiddenFor(milo);
    }
}
