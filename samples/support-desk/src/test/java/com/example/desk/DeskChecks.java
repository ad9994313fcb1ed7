package com.example.desk;

import static dev.scopehaven.dsl.Request.get;

import dev.scopehaven.dsl.Actor;
import dev.scopehaven.dsl.Effect;
import dev.scopehaven.dsl.Ref;
import dev.scopehaven.dsl.Secret;
import dev.scopehaven.dsl.Target;
import dev.scopehaven.junit.ScopeTarget;
import dev.scopehaven.observe.http.Egress;
import dev.scopehaven.observe.http.Reply;
import dev.scopehaven.observe.jdbc.AuditTable;
import dev.scopehaven.observe.jdbc.Database;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** What all checks of the desk share: the running app, who acts on it, and who watches. */
abstract class DeskChecks {

    static Desk app;

    static final Actor ana = Actor.named("ana").tenant("aster").role("admin").bearer(tokenOf("ana"));
    static final Actor milo = Actor.named("milo").tenant("aster").role("member").bearer(tokenOf("milo"));
    static final Actor cora = Actor.named("cora").tenant("cobalt").role("admin").basic("cora", tokenOf("cora"));

    static final Database db = Database.snapshot(() -> app.dataSource());
    static final AuditTable audit = db.auditTable("audit_log");
    static final Egress payments = Egress.named("payments").replying("POST", "/v1/refunds", Reply.status(201));

    @ScopeTarget
    static final Target desk = Target.named("desk")
            .at(() -> app.url())
            .actors(ana, milo, cora)
            .identity(get("/me"), "$.name")
            .observers(db, audit, payments);

    @BeforeAll
    static void startDesk(@TempDir Path folder) {
        app = Desk.start(folder.resolve("desk.db"), payments.url(), Fault.fromSystemProperties());
    }

    @AfterAll
    static void stopDesk() {
        if (app != null) {
            app.close();
        }
    }

    /** What a refund leaves behind: a row in the database, and a call to the payment provider. */
    static Effect[] refundOf(Ref order) {
        return new Effect[] {
            db.table("refunds").inserted().where("order_id", order),
            payments.received("POST", "/v1/refunds").where("order", order)
        };
    }

    private static Secret tokenOf(String user) {
        return Secret.lazy(() -> app.issueToken(user));
    }
}
