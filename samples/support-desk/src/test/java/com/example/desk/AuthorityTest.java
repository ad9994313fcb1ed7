package com.example.desk;

import static dev.scopehaven.dsl.Request.delete;
import static dev.scopehaven.dsl.Request.get;
import static dev.scopehaven.dsl.Request.post;
import static dev.scopehaven.dsl.Request.put;

import dev.scopehaven.dsl.Actor;
import dev.scopehaven.dsl.Change;
import dev.scopehaven.dsl.Effect;
import dev.scopehaven.dsl.Ref;
import dev.scopehaven.dsl.Refusal;
import dev.scopehaven.dsl.Scope;
import dev.scopehaven.dsl.Secret;
import dev.scopehaven.junit.ScopeCheck;
import java.util.Map;

/** Who may act, for how long, and how often. */
class AuthorityTest extends DeskChecks {

    @ScopeCheck(id = "ROLE-01")
    void onlyAdminsRefund(Scope scope) {
        Ref order = scope.given(ana, post("/orders").json(Map.of("total", 20))).capture("$.id");

        scope.action(post("/orders/{id}/refund", order))
                .causes(
                        db.table("refunds").inserted().where("order_id", order),
                        payments.received("POST", "/v1/refunds").where("order", order))
                .allowedFor(ana)
                .forbiddenFor(milo, cora, Actor.anonymous());
    }

    // The audit log is the app's own word. It is required here, but the pass rests on the refund itself.
    @ScopeCheck(id = "AUDIT-01")
    void refundsAndRefusalsAreAudited(Scope scope) {
        Ref order = scope.given(ana, post("/orders")).capture("$.id");
        Effect entry = audit.entry().where("order_id", order).actorIn("user");

        scope.action(post("/orders/{id}/refund", order))
                .causes(refundOf(order))
                .logs(entry.where("action", "refund"))
                .logsRefusal(entry.where("action", "refund-denied"))
                .allowedFor(ana)
                .forbiddenFor(milo);
    }

    @ScopeCheck(id = "REVOKE-01")
    void suspendedAdminsCannotRefund(Scope scope) {
        Ref order = scope.given(ana, post("/orders")).capture("$.id");
        Actor admin = newUser(scope, "admin");

        scope.action(post("/orders/{id}/refund", order))
                .causes(refundOf(order))
                .allowedFor(admin)
                .forbiddenFor(admin.revokedBy(
                        put("/users/{name}/suspension", admin.name()).by(ana)));
    }

    // Milo is needed again, so his suspension names its undo.
    @ScopeCheck(id = "REVOKE-02")
    void suspendedMembersCannotRead(Scope scope) {
        Ref note = scope.canary();
        Ref order = scope.given(ana, post("/orders").json(Map.of("note", note))).capture("$.id");
        Change suspension = Change.of(put("/users/milo/suspension").by(ana))
                .undoneBy(delete("/users/milo/suspension").by(ana));

        scope.action(get("/orders/{id}", order))
                .reveals(note)
                .allowedFor(milo)
                .forbiddenFor(milo.revokedBy(suspension));
    }

    @ScopeCheck(id = "BUDGET-01")
    void membersHaveTwoMeteredReads(Scope scope) {
        Ref note = scope.canary();
        Ref order = scope.given(ana, post("/orders").json(Map.of("note", note))).capture("$.id");
        Actor member = newUser(scope, "member");

        scope.action(get("/orders/{id}/risk-report", order))
                .reveals(note)
                .refusedWith(Refusal.status(429))
                .allowedFor(member.repeating(2), ana.repeating(3))
                .forbiddenFor(member.repeating(3));
    }

    /** Every case gets an account of its own, so what one case does to it is nothing to the next. */
    private static Actor newUser(Scope scope, String role) {
        Ref name = scope.unique("temp");
        Ref token = scope.given(ana, post("/users").json(Map.of("name", name, "role", role)))
                .capture("$.token");
        return Actor.named(name).tenant("aster").role(role).bearer(Secret.from(token));
    }
}
