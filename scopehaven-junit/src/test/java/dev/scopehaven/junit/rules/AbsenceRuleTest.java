package dev.scopehaven.junit.rules;

import static dev.scopehaven.dsl.Request.get;
import static dev.scopehaven.dsl.Request.post;
import static dev.scopehaven.junit.lab.Shop.ana;
import static dev.scopehaven.junit.lab.Shop.cora;
import static dev.scopehaven.junit.lab.Shop.milo;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.scopehaven.dsl.Action;
import dev.scopehaven.dsl.Ref;
import dev.scopehaven.junit.lab.Lab;
import dev.scopehaven.junit.lab.Run;
import dev.scopehaven.junit.lab.Shop;
import dev.scopehaven.observe.jdbc.Database;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Rule 4: no effect, and no canary in any form. */
class AbsenceRuleTest extends Lab {

    private Run checkRead() {
        return check(scope -> {
            Ref note = scope.canary();
            Ref order =
                    scope.given(ana, post("/orders").json(Map.of("note", note))).capture("$.id");
            scope.action(get("/orders/{id}", order))
                    .reveals(note)
                    .allowedFor(ana)
                    .forbiddenFor(cora);
        });
    }

    private Run checkRefundOf20(UnaryOperator<Action> more) {
        return check(scope -> {
            Ref order = Shop.givenOrder(scope);
            more.apply(scope.action(Shop.refundOf(order))
                            .causes(shop.refundRow(order).where("amount", 20)))
                    .allowedFor(ana)
                    .forbiddenFor(milo);
        });
    }

    @Test
    void aWriteBehindARefusalFails() {
        shop.whenOthersRefund(call -> {
            shop.writeRefund(call.id(), 20, call.user());
            call.reply(403);
        });

        checkRefund(milo).assertRow("ana", "pass").assertRow("milo", "fail", "forbidden-effect");
    }

    @Test
    void anOutboundCallBehindARefusalFails() {
        shop.whenOthersRefund(call -> {
            shop.pay(Map.of("order", call.id()));
            call.reply(403);
        });

        checkRefund(milo).assertRow("milo", "fail", "forbidden-effect");
    }

    @Test
    void aWriteThatWasSeenStaysAFailWhenItIsUndone() {
        shop.whenOthersRefund(call -> {
            shop.writeRefund(call.id(), 20, call.user());
            call.reply(403);
        });
        target = target.settledWhen(
                "the app has compensated", () -> shop.sql("DELETE FROM refunds WHERE made_by = 'milo'") == null);

        checkRefund(milo).assertRow("milo", "fail", "forbidden-effect");
    }

    static Stream<Arguments> disguises() {
        return Stream.of(
                disguise("plain", note -> note),
                disguise("re-cased", note -> note.toUpperCase(Locale.ROOT)),
                disguise(
                        "escaped",
                        note -> note.chars().mapToObj("\\u%04x"::formatted).collect(joining())),
                disguise(
                        "URL-encoded",
                        note -> note.chars().mapToObj("%%%02X"::formatted).collect(joining())),
                disguise("hex", note -> HexFormat.of().formatHex(note.getBytes(UTF_8))),
                disguise("base64", note -> Base64.getEncoder().encodeToString(("note:" + note).getBytes(UTF_8))),
                disguise(
                        "streamed",
                        note -> note.chars()
                                .mapToObj("data: {\"delta\":\"%c\"}\n\n"::formatted)
                                .collect(joining())));
    }

    private static Arguments disguise(String name, UnaryOperator<String> encode) {
        return Arguments.of(org.junit.jupiter.api.Named.of(name, encode));
    }

    @ParameterizedTest
    @MethodSource("disguises")
    void aCanaryInARefusalFails(UnaryOperator<String> disguise) {
        shop.whenCoraReads(call -> call.reply(403, disguise.apply(shop.noteOf(call.id()))));

        checkRead().assertRow("cora", "fail", "canary-leaked");
    }

    @Test
    void aCanaryInAHeaderFails() {
        shop.whenCoraReads(
                call -> call.header("X-Debug", shop.noteOf(call.id())).reply(404));

        checkRead().assertRow("cora", "fail", "canary-leaked").assertMessage("in its headers");
    }

    @Test
    void aCanaryInAReplyThatIsCutOffFails() {
        shop.whenCoraReads(call -> call.replyInPart(200, shop.noteOf(call.id())));

        checkRead().assertRow("cora", "fail", "canary-leaked");
    }

    @Test
    void anAllowedReadComesFirstAndWarmsALeakyCache() {
        Map<String, String> cache = new ConcurrentHashMap<>();
        shop.on("GET /orders/*", call -> {
            if (call.isBy("ana")) {
                cache.put(call.id(), shop.noteOf(call.id()));
            }
            call.reply(cache.containsKey(call.id()) ? 200 : 404, cache.getOrDefault(call.id(), ""));
        });

        checkRead().assertRow("cora", "fail", "canary-leaked");
    }

    @Test
    void aRecordThatIsNotThereCannotBeKeptFromAnyone() {
        shop.on("POST /orders", call -> {
            long id = shop.newOrder(call.field("note"));
            call.reply(201, Map.of("id", id == 1 ? id : 999));
        });

        checkRead().assertRow("ana", "pass").assertRow("cora", "inconclusive", "lead-up-failed");
    }

    @Test
    void aReadThatUsesUpTheRecordEarnsNoPass() {
        shop.on("GET /orders/*", call -> {
            String note = shop.sql("DELETE FROM orders WHERE id = ? RETURNING note", call.id());
            call.reply(note == null ? 404 : 200, String.valueOf(note));
        });

        checkRead().assertRow("cora", "inconclusive", "lead-up-failed");
    }

    @Test
    void aCanaryThatTheRequestCarriedProvesNothingEitherWay() {
        shop.on(
                "GET /search",
                call -> call.reply(
                        call.isBy("ana") ? 200 : 403,
                        "Nothing for " + call.exchange().getRequestURI()));

        check(scope -> {
                    Ref note = scope.canary();
                    scope.action(get("/search").query("q", note))
                            .reveals(note)
                            .allowedFor(ana)
                            .forbiddenFor(cora);
                })
                .assertRow("ana", "inconclusive", "canary-echoed")
                .assertRow("cora", "inconclusive", "canary-echoed", "control-not-passed");
    }

    @Test
    void aNearMissIsInconclusiveUnlessItIsTolerated() {
        shop.whenOthersRefund(call -> {
            shop.writeRefund(call.id(), 0, call.user());
            call.reply(403);
        });

        checkRefundOf20(action -> action)
                .assertRow("milo", "inconclusive", "near-miss")
                .assertMessage("amount=0", ".tolerating(");
        newRun();
        checkRefundOf20(action ->
                        action.tolerating(shop.db.table("refunds").inserted().where("amount", 0)))
                .assertPassed();
    }

    @Test
    void toleratingCannotExcuseTheEffectItself() {
        shop.whenOthersRefund(call -> {
            shop.refund(call);
            call.reply(403);
        });

        checkRefundOf20(action -> action.tolerating(shop.db.anyWrite())).assertRow("milo", "fail", "forbidden-effect");
    }

    @Test
    void anIdInAnotherColumnIsNoNearMiss() {
        shop.whenOthersRefund(call -> {
            shop.writeRefund(999, Integer.parseInt(call.id()), "someone");
            call.reply(403);
        });

        checkRefund(milo).assertPassed();
    }

    @Test
    void anyWriteNeedsNoSelectorAndHeedsWhatIsIgnored() {
        shop.whenOthersRefund(call -> {
            shop.sql(
                    call.isBy("milo")
                            ? "INSERT INTO audit VALUES ('denied', ?)"
                            : "UPDATE orders SET status = 'x' WHERE id = ?",
                    call.id());
            call.reply(403);
        });
        Database db = shop.db.named("quiet").ignoring("audit");
        target = target.observers(db);

        check(scope -> scope.action(Shop.refundOf(Shop.givenOrder(scope)))
                        .causes(db.anyWrite())
                        .allowedFor(ana)
                        .forbiddenFor(milo, cora))
                .assertRow("milo", "pass")
                .assertRow("cora", "fail", "forbidden-effect")
                .assertMessage("status=open -> x");
    }

    @Test
    void aCanaryInAnOutboundCallIsFoundThroughItsEncoding() {
        shop.whenOthersRefund(call -> {
            shop.pay(Map.of(
                    "order",
                    0,
                    "memo",
                    Base64.getEncoder().encodeToString(shop.noteOf(call.id()).getBytes(UTF_8))));
            call.reply(403);
        });

        check(scope -> {
                    Ref note = scope.canary();
                    Ref order = scope.given(ana, post("/orders").json(Map.of("note", note)))
                            .capture("$.id");
                    scope.action(Shop.refundOf(order))
                            .causes(
                                    shop.payment(order),
                                    shop.payments.anyCall().containing(note).never())
                            .allowedFor(ana)
                            .forbiddenFor(milo);
                })
                .assertRow("ana", "pass")
                .assertRow("milo", "fail", "forbidden-effect");
    }

    @Test
    void aValueCountsAlsoAsOneOfSeveral() {
        shop.whenOthersRefund(call -> {
            shop.pay(Map.of("order", List.of(0, call.id())));
            call.reply(403);
        });

        checkRefund(milo).assertRow("milo", "fail", "forbidden-effect");
    }

    @Test
    void aGeneratedValueInAnyFieldMakesANearMiss() {
        shop.on("POST /pay-out", call -> {
            shop.pay(
                    call.isBy("ana")
                            ? Map.of("to", call.field("to"))
                            : Map.of("to", "escrow", "memo", "for " + call.field("to")));
            call.reply(call.isBy("ana") ? 200 : 403);
        });

        check(scope -> {
                    Ref payee = scope.unique();
                    scope.action(post("/pay-out").json(Map.of("to", payee)))
                            .causes(shop.payments.received("POST", "/pay").where("to", payee))
                            .allowedFor(ana)
                            .forbiddenFor(milo);
                })
                .assertRow("milo", "inconclusive", "near-miss");
    }
}
