package dev.scopehaven.junit.timing;

import static dev.scopehaven.dsl.Request.delete;
import static dev.scopehaven.dsl.Request.get;
import static dev.scopehaven.dsl.Request.post;
import static dev.scopehaven.junit.lab.Shop.ana;
import static dev.scopehaven.junit.lab.Shop.cora;
import static dev.scopehaven.junit.lab.Shop.milo;
import static org.assertj.core.api.Assertions.assertThat;

import dev.scopehaven.dsl.Ref;
import dev.scopehaven.junit.lab.Lab;
import dev.scopehaven.junit.lab.Run;
import dev.scopehaven.junit.lab.Shop;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Which case runs when, and how long each is watched. */
class OrderAndWaitingTest extends Lab {

    private void payAnaLater(long millis, Shop.Handler others) {
        shop.onRefund(
                call -> {
                    shop.later(millis, () -> shop.pay(Map.of("order", call.id())));
                    call.reply(202);
                },
                others);
    }

    private Run checkPayment() {
        return check(scope -> {
            Ref order = Shop.givenOrder(scope);
            scope.action(Shop.refundOf(order))
                    .causes(shop.payment(order))
                    .allowedFor(ana)
                    .forbiddenFor(milo);
        });
    }

    /** A fault that a 404 would hide, had the control already used up the record. */
    private void letAnyoneDelete() {
        shop.on(
                "DELETE /orders/*",
                call -> call.reply(
                        shop.sql("DELETE FROM orders WHERE id = ? RETURNING id", call.id()) == null ? 404 : 204));
    }

    @Test
    void aControlRunsFirstWhenEveryCaseHasItsOwnRecord() {
        checkRefund(milo).assertPassed();

        assertThat(shop.requestsTo("refund"))
                .containsExactly("POST /orders/1/refund by ana", "POST /orders/2/refund by milo");
    }

    @Test
    void forbiddenCasesRunFirstOnASeededRecord() {
        letAnyoneDelete();
        long order = shop.newOrder("");

        check(scope -> scope.action(delete("/orders/{id}", order).query("request", scope.unique()))
                        .allowedFor(ana)
                        .forbiddenFor(milo))
                .assertRow("milo", "fail", "not-refused");
    }

    @Test
    void forbiddenCasesRunFirstOnARecordMadeOnce() {
        letAnyoneDelete();

        check(scope -> {
                    Ref order = scope.givenOnce(ana, post("/orders")).capture("$.id");
                    scope.action(delete("/orders/{id}", order)).allowedFor(ana).forbiddenFor(milo);
                })
                .assertRow("milo", "fail", "not-refused");
        assertThat(shop.requestsTo("POST /orders")).hasSize(1);
    }

    @Test
    void aControlWaitsForItsEffectsAndTeachesTheLag() {
        useDefaultTiming();
        settings.put("scopehaven.tail", "0");
        payAnaLater(200, call -> {
            shop.later(900, () -> shop.pay(Map.of("order", call.id())));
            call.reply(403);
        });

        Run run = checkPayment().assertRow("ana", "pass").assertRow("milo", "fail", "forbidden-effect");
        assertThat(run.row("milo").get("watchedMs").asLong()).isGreaterThanOrEqualTo(2000);
    }

    @Test
    void aControlDoesNotWaitPastItsTimeOut() {
        payAnaLater(60_000, call -> call.reply(403));

        checkPayment().assertRow("ana", "fail", "effect-missing");
    }

    @Test
    void everyRowRecordsThatItWasWatchedForTheDefaultTime() {
        useDefaultTiming();

        assertThat(checkRefund(milo, cora).assertPassed().rows())
                .allMatch(row -> row.get("watchedMs").asLong() >= 100);
    }

    @Test
    void onceIsNotSettledWhenTheFirstOneArrives() {
        settings.put("scopehaven.settle", "1s");
        shop.onRefund(
                call -> {
                    shop.refund(call);
                    shop.later(50, () -> shop.pay(Map.of("order", call.id())));
                    call.reply(201);
                },
                call -> call.reply(403));

        checkPayment()
                .assertRow("ana", "fail", "effect-surplus")
                .assertRow("milo", "inconclusive", "control-not-passed", "unaccounted-effect");
    }

    @Test
    void aWindowThatALaterControlShowsWasTooShortIsInconclusive() {
        useDefaultTiming();
        settings.put("scopehaven.tail", "0");
        payAnaLater(700, call -> call.reply(403));

        check(scope -> scope.action(Shop.refundOf(1))
                        .causes(shop.payment(1))
                        .allowedFor(ana)
                        .forbiddenFor(milo))
                .assertRow("ana", "pass")
                .assertRow("milo", "inconclusive", "window-too-short")
                .assertMessage("scopehaven.settle", ".settle(");
    }

    @Test
    void theAuthorsSettleTimeIsHeldToTheLagToo() {
        settings.put("scopehaven.effectTimeout", "10s");
        payAnaLater(600, call -> call.reply(403));

        checkPayment().assertRow("milo", "inconclusive", "window-too-short");
    }

    @Test
    void aProbeKeepsTheWindowOpenUntilAJobHasRun() {
        settings.put("scopehaven.effectTimeout", "10s");
        AtomicBoolean queued = new AtomicBoolean();
        shop.whenOthersRefund(call -> {
            queued.set(true);
            shop.later(300, () -> {
                shop.refund(call);
                queued.set(false);
            });
            call.reply(403);
        });
        target = target.settledWhen("no job is queued", () -> !queued.get());

        checkRefund(milo).assertRow("milo", "fail", "forbidden-effect");
    }

    @Test
    void aProbeThatNeverHoldsLeavesEveryRowInconclusive() {
        target = target.settledWhen("no job is queued", () -> false);

        checkRefund(milo)
                .assertRow("ana", "inconclusive", "window-unsettled")
                .assertMessage("\"no job is queued\" did not hold");
    }

    @Test
    void aProbeThatThrowsIsAnError() {
        target = target.settledWhen("no job is queued", () -> {
            throw new SQLException("no such table: jobs");
        });

        checkRefund(milo).assertError("observer-failed", "no such table: jobs");
    }

    @Test
    void aRefusedCaseIsWatchedForAsLongAsTheStepsThatItMissed() {
        shop.on("POST /orders/*/refund", call -> {
            shop.later(400, () -> shop.refund(call));
            call.reply(call.isBy("ana") ? 202 : 403, Map.of("job", 1));
        });

        check(scope -> {
                    Ref order = Shop.givenOrder(scope);
                    Ref job = scope.placeholder("job");
                    shop.on("GET /jobs/*", call -> {
                        Thread.sleep(1000);
                        call.reply(200);
                    });
                    scope.action(Shop.refundOf(order).capturing(job, "$.job"), get("/jobs/{id}", job))
                            .causes(shop.refundRow(order))
                            .allowedFor(ana)
                            .forbiddenFor(milo);
                })
                .assertRow("milo", "fail", "forbidden-effect");
    }

    @Test
    void aWindowShorterThanTheStepsThatItMissedIsInconclusiveButASlowStepIsNoLag() {
        shop.on("POST /jobs", call -> call.reply(call.isBy("ana") ? 201 : 403, Map.of("id", 1)));
        shop.on("GET /jobs/*", call -> {
            if (call.isBy("ana")) {
                Thread.sleep(600);
                shop.writeRefund(1, 20, "ana");
            }
            call.reply(call.isBy("ana") ? 200 : 403);
        });
        Function<Boolean, Run> checkJob = captured -> check(scope -> {
            Ref job = scope.placeholder("job");
            scope.action(post("/jobs").capturing(job, "$.id"), get("/jobs/{id}", captured ? job : 1))
                    .causes(shop.refundRow(1))
                    .allowedFor(ana)
                    .forbiddenFor(milo);
        });

        checkJob.apply(true).assertRow("milo", "inconclusive", "window-too-short");
        newRun();
        checkJob.apply(false).assertPassed();
    }

    @Test
    void anActionsSettleTimeWinsOverTheTargetsAndThatOverTheSetting() {
        target = target.settle(Duration.ofMillis(150)).effectTimeout(Duration.ofSeconds(1));

        assertThat(checkPayment().assertPassed().rows())
                .allMatch(row -> row.get("watchedMs").asLong() >= 150);
        newRun();
        Run run = check(scope -> scope.action(Shop.refundOf(1))
                .causes(shop.payment(1))
                .settle(Duration.ofMillis(300))
                .allowedFor(ana)
                .forbiddenFor(milo));
        assertThat(run.assertPassed().rows())
                .allMatch(row -> row.get("watchedMs").asLong() >= 300);
    }
}
