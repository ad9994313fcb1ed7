package dev.scopehaven.junit.dsl;

import static dev.scopehaven.dsl.Request.get;
import static dev.scopehaven.dsl.Request.post;
import static dev.scopehaven.junit.lab.Shop.ana;
import static dev.scopehaven.junit.lab.Shop.cora;
import static dev.scopehaven.junit.lab.Shop.milo;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.scopehaven.dsl.Actor;
import dev.scopehaven.dsl.Ref;
import dev.scopehaven.dsl.Scope;
import dev.scopehaven.dsl.Secret;
import dev.scopehaven.dsl.Target;
import dev.scopehaven.junit.ScopeCheck;
import dev.scopehaven.junit.ScopeTarget;
import dev.scopehaven.junit.lab.Lab;
import dev.scopehaven.junit.lab.Run;
import dev.scopehaven.junit.lab.Shop;
import dev.scopehaven.observe.http.Egress;
import dev.scopehaven.observe.jdbc.Database;
import java.net.URI;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

/** The example that fixes the DSL's spelling: it must compile as it stands, and mean what it says. */
class ExampleTest extends Lab {

    static final Tokens tokens = Shop::tokenOf;
    static DataSource dataSource;
    static int port;

    interface Tokens {
        String issue(String user);
    }

    static class Refunds {

        static final Actor ana =
                Actor.named("ana").tenant("aster").role("admin").bearer(Secret.env("SCOPEHAVEN_TARGET_ANA"));
        static final Actor milo =
                Actor.named("milo").tenant("aster").role("member").bearer(Secret.lazy(() -> tokens.issue("milo")));
        static final Actor cora =
                Actor.named("cora").tenant("cobalt").role("admin").basic("cora", Secret.env("SCOPEHAVEN_TARGET_CORA"));

        static final Database db = Database.snapshot(() -> dataSource);
        static final Egress payments = Egress.named("payments"); // payments.url() is known before the app starts

        @ScopeTarget
        static final Target desk = Target.named("desk")
                .at(() -> "http://127.0.0.1:" + port)
                .actors(ana, milo, cora)
                .identity(get("/me"), "$.name")
                .observers(db, payments);

        @ScopeCheck(id = "ROLE-01")
        void onlyAdminsRefund(Scope scope) {
            Ref order =
                    scope.given(ana, post("/orders").json(Map.of("total", 20))).capture("$.id");

            scope.action(post("/orders/{id}/refund", order))
                    .causes(
                            db.table("refunds").inserted().where("order_id", order),
                            payments.received("POST", "/v1/refunds"))
                    .allowedFor(ana)
                    .forbiddenFor(milo, cora, Actor.anonymous());
        }

        @ScopeCheck(id = "TENANT-01")
        void ordersStayInTheirTenant(Scope scope) {
            Ref note = scope.canary();
            Ref order =
                    scope.given(ana, post("/orders").json(Map.of("note", note))).capture("$.id");

            scope.action(get("/orders/{id}", order))
                    .reveals(note)
                    .allowedFor(ana, milo)
                    .forbiddenFor(cora);
        }
    }

    @Test
    void declaresTwoChecksWithTheirRows() {
        dataSource = shop.dataSource;
        port = URI.create(shop.url()).getPort();

        Run run = run(Refunds.class).assertError("not-authorized", "desk.authorization.json");

        assertThat(run.rows())
                .extracting(row -> row.get("check").asText() + " "
                        + row.get("kind").asText() + " " + row.get("case").asText())
                .containsExactly(
                        "ROLE-01 control ana",
                        "ROLE-01 forbidden milo",
                        "ROLE-01 forbidden cora",
                        "ROLE-01 forbidden anonymous",
                        "TENANT-01 control ana",
                        "TENANT-01 control milo",
                        "TENANT-01 forbidden cora");
        assertThat(run.export("plan.json").at("/checks/0/clauses"))
                .extracting(JsonNode::asText)
                .startsWith(
                        "causes 1 insert refunds in db where order_id = <id>", "causes 1 POST /v1/refunds in payments");
    }
}
