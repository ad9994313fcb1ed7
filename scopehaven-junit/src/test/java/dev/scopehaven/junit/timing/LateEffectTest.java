package dev.scopehaven.junit.timing;

import static dev.scopehaven.dsl.Request.delete;
import static dev.scopehaven.dsl.Request.get;
import static dev.scopehaven.dsl.Request.post;
import static dev.scopehaven.junit.lab.Shop.ana;
import static dev.scopehaven.junit.lab.Shop.cora;
import static dev.scopehaven.junit.lab.Shop.milo;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.scopehaven.dsl.Ref;
import dev.scopehaven.dsl.Scope;
import dev.scopehaven.dsl.Step;
import dev.scopehaven.dsl.Target;
import dev.scopehaven.junit.CheckFailedError;
import dev.scopehaven.junit.ScopeCheck;
import dev.scopehaven.junit.ScopeTarget;
import dev.scopehaven.junit.lab.Lab;
import dev.scopehaven.junit.lab.Run;
import dev.scopehaven.junit.lab.Shop;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Observers keep watching until the class ends, without being misled by its other code. */
class LateEffectTest extends Lab {

    @BeforeEach
    void useTheDefaultTail() {
        settings.remove("scopehaven.tail");
    }

    private void refundLateForOthers() {
        shop.whenOthersRefund(call -> {
            shop.later(600, () -> shop.refund(call));
            call.reply(403);
        });
    }

    @TestMethodOrder(MethodOrderer.MethodName.class)
    static class RefundCheck extends OnShop {
        @ScopeCheck
        void a(Scope scope) {
            anaMayRefund(scope).forbiddenFor(milo);
        }
    }

    static class StoppingTheApp extends RefundCheck {
        @AfterAll
        static void stop() {
            shop.close();
        }
    }

    @Test
    void aLateEffectWithdrawsThePassBeforeTheAppIsStopped() {
        refundLateForOthers();

        Run run = run(StoppingTheApp.class).assertRow("ana", "pass").assertRow("milo", "fail", "late-effect");
        assertThat(run.thrown()).singleElement().isInstanceOf(CheckFailedError.class);
        assertThat(run.console()).contains("1 of 2 rows passed");
    }

    @Test
    void aLateDuplicateFailsItsControl() {
        shop.onRefund(
                call -> {
                    shop.refund(call);
                    shop.later(600, () -> shop.pay(Map.of("order", call.id())));
                    call.reply(201);
                },
                call -> call.reply(403));

        checkRefund(milo).assertRow("ana", "fail", "effect-surplus");
    }

    @Test
    void aLateEffectDoesNotMakeUpForOneThatWasMissing() {
        settings.put("scopehaven.effectTimeout", "0");
        shop.onRefund(
                call -> {
                    shop.later(600, () -> shop.refund(call));
                    call.reply(201);
                },
                call -> call.reply(403));

        check(scope -> anaMayRefund(scope).withNoForbiddenCase()).assertRow("ana", "fail", "effect-missing");
    }

    @Test
    void aLateEffectOfSetUpIsAnErrorAndNobodysFault() {
        shop.on("POST /orders", call -> {
            long id = shop.newOrder("");
            shop.later(600, () -> shop.pay(Map.of("order", id)));
            call.reply(201, Map.of("id", id));
        });

        checkRefund(milo).assertError("set-up-causes-effect", "Seen after the check had ended");
    }

    @Test
    void aLateEffectThatIsNotPinnedMakesProhibitionsInconclusive() {
        refundLateForOthers();

        check(scope -> scope.action(Shop.refundOf(Shop.givenOrder(scope)))
                        .causes(shop.db.table("refunds").inserted())
                        .allowedFor(ana)
                        .forbiddenFor(milo))
                .assertRow("milo", "inconclusive", "unaccounted-effect");
    }

    static class WithCleanUp extends RefundCheck {
        @AfterEach
        void wipe() {
            shop.sql("DELETE FROM refunds");
            shop.sql("DELETE FROM orders");
        }
    }

    @Test
    void cleanUpDoesNotHideALateEffect() {
        refundLateForOthers();

        run(WithCleanUp.class).assertRow("milo", "fail", "late-effect");
    }

    static class WithSlowCleanUp extends RefundCheck {
        @AfterEach
        void dawdle() throws InterruptedException {
            Thread.sleep(1000);
        }
    }

    @Test
    void slowCleanUpDoesNotHideALateEffect() {
        refundLateForOthers();

        run(WithSlowCleanUp.class).assertRow("milo", "fail", "late-effect");
    }

    static class WithReusedIds extends WithCleanUp {
        /** After the wipe, Ana's order has the id that Milo's had. */
        @ScopeCheck
        void b(Scope scope) {
            scope.givenOnce(ana, post("/orders"));
            anaMayRefund(scope).withNoForbiddenCase();
        }
    }

    @Test
    void anIdThatALaterCheckIsGivenAgainDoesNotTripAnEarlierOne() {
        run(WithReusedIds.class).assertPassed();

        assertThat(shop.requestsTo("/orders/2/refund"))
                .containsExactly("POST /orders/2/refund by milo", "POST /orders/2/refund by ana");
    }

    static class WithCleanUpThatRefunds extends RefundCheck {
        @AfterEach
        void settleAllOrders() {
            shop.writeRefund(2, 20, "ana");
            shop.later(100, () -> shop.pay(Map.of("order", 2)));
        }

        @ScopeCheck
        void b(Scope scope) {
            scope.action(get("/me"), Step.pause(Duration.ofMillis(300)))
                    .allowedFor(ana)
                    .withNoForbiddenCase();
        }
    }

    @Test
    void cleanUpThatCausesTheVeryEffectDoesNotTripIt() {
        run(WithCleanUpThatRefunds.class).assertPassed();
    }

    static class WithAnOrdinaryOne extends RefundCheck {
        @Test
        void b() {
            shop.writeRefund(2, 20, "ana");
            shop.later(100, () -> shop.pay(Map.of("order", 2)));
            assertThat(shop.noteOf("2")).isNotNull();
        }

        @ScopeCheck
        void c(Scope scope) {
            anaMayRefund(scope).withNoForbiddenCase();
        }
    }

    @Test
    void anOrdinaryTestAndItsAftermathDoNotTripIt() {
        run(WithAnOrdinaryOne.class).assertPassed();
    }

    @Test
    void anOrdinaryTestDoesNotHideALateEffect() {
        refundLateForOthers();

        run(WithAnOrdinaryOne.class).assertRow("milo", "fail", "late-effect");
    }

    static class WithSlowCheck extends RefundCheck {
        @ScopeCheck
        void b(Scope scope) {
            scope.action(get("/slow")).allowedFor(ana).withNoForbiddenCase();
        }
    }

    @Test
    void aLateEffectIsCaughtDuringALaterCheckLongAfterTheTail() {
        settings.put("scopehaven.tail", "0");

        shop.on("GET /slow", call -> {
            shop.writeRefund(2, 20, "milo");
            call.reply(200);
        });

        run(WithSlowCheck.class).assertRow("milo", "fail", "late-effect");
    }

    @Test
    void aChecksOwnCleanUpWaitsForTheTailAndDoesNotTripIt() {
        shop.on("DELETE /orders/*", call -> {
            shop.writeRefund(call.id(), 20, "clean-up");
            call.reply(204);
        });
        Consumer<Scope> declaration = scope -> {
            Ref order = Shop.givenOrder(scope);
            scope.cleanup(ana, delete("/orders/{id}", order));
            scope.action(Shop.refundOf(order))
                    .causes(shop.refundRow(order))
                    .allowedFor(ana)
                    .forbiddenFor(milo, cora);
        };
        shop.whenOthersRefund(call -> {
            if (call.isBy("milo")) {
                shop.later(500, () -> shop.refund(call));
            }
            call.reply(403);
        });

        check(declaration)
                .assertRow("ana", "pass")
                .assertRow("milo", "fail", "late-effect")
                .assertRow("cora", "pass");
    }

    static class WithResettingExtension extends RefundCheck {
        @RegisterExtension
        static final AfterEachCallback reseed = context -> {
            shop.sql("DELETE FROM orders");
            shop.writeRefund(2, 20, "seed");
        };
    }

    @Test
    void anotherExtensionsResetDoesNotTripIt() {
        run(WithResettingExtension.class).assertPassed();
    }

    @Test
    void anObserverThatBreaksDuringTheTailWithdrawsThePass() {
        shop.whenOthersRefund(call -> {
            shop.later(600, shop.payments::close);
            call.reply(403);
        });

        checkRefund(milo).assertError("observer-failed", "has stopped listening");
    }

    @Test
    void aGapDuringTheTailWithdrawsThePass() {
        shop.whenOthersRefund(call -> {
            shop.later(600, () -> {
                try (Socket socket = new Socket(
                        InetAddress.getLoopbackAddress(),
                        URI.create(shop.payments.url()).getPort())) {
                    socket.getOutputStream().write("not HTTP\r\n\r\n".getBytes(UTF_8));
                }
            });
            call.reply(403);
        });

        checkRefund(milo).assertError("observer-failed", "did not see all of the tail");
    }

    static class WithStoppingExtension extends RefundCheck {
        @RegisterExtension
        static final AfterEachCallback stop = context -> shop.payments.close();
    }

    @Test
    void anObserverThatAnotherExtensionStopsIsNotedOnTheRow() {
        assertThat(run(WithStoppingExtension.class)
                        .assertPassed()
                        .row("milo")
                        .get("readings")
                        .toString())
                .contains("ended early");
    }

    static class WithUpdateBetweenTests extends OnShop {
        @RegisterExtension
        static final AfterEachCallback landing = context -> shop.sql("UPDATE orders SET status = 'closed'");

        @ScopeCheck
        void check(Scope scope) {
            Ref order = Shop.givenOrder(scope);
            scope.action(post("/orders/{id}/close", order))
                    .causes(shop.db.table("orders").updated().where("id", order))
                    .allowedFor(ana)
                    .forbiddenFor(milo);
        }
    }

    @Test
    void anUpdateThatLandsBetweenTwoTestsIsNotLost() {
        shop.on(
                "POST /orders/*/close",
                call -> call.reply(
                        call.isBy("ana") ? 200 : 403,
                        call.isBy("ana")
                                ? shop.sql("UPDATE orders SET status = 'closed' WHERE id = ? RETURNING id", call.id())
                                : ""));

        run(WithUpdateBetweenTests.class).assertRow("milo", "fail", "late-effect");
    }

    static class WithDeleteBeforeAReset extends OnShop {
        @RegisterExtension
        static final AfterEachCallback reset = context -> shop.sql("DELETE FROM orders");

        @ScopeCheck
        void check(Scope scope) {
            Ref order = Shop.givenOrder(scope);
            scope.action(delete("/orders/{id}", order))
                    .causes(shop.db.table("orders").deleted().where("id", order))
                    .allowedFor(ana)
                    .forbiddenFor(milo, cora);
        }
    }

    @Test
    void aLateDeleteIsToldFromAnotherExtensionsReset() {
        // SQLite would hand out the id of the order that the control deleted again.
        AtomicInteger ids = new AtomicInteger();
        shop.on(
                "POST /orders",
                call -> call.reply(
                        201,
                        Map.of(
                                "id",
                                shop.sql("INSERT INTO orders (id) VALUES (?) RETURNING id", ids.incrementAndGet()))));
        shop.on("DELETE /orders/*", call -> {
            Shop.Work deletion = () -> shop.sql("DELETE FROM orders WHERE id = ?", call.id());
            if (call.isBy("ana")) {
                deletion.run();
            } else if (call.isBy("milo")) {
                shop.later(600, deletion);
            }
            call.reply(call.isBy("ana") ? 204 : 403);
        });

        run(WithDeleteBeforeAReset.class)
                .assertRow("milo", "fail", "late-effect")
                .assertRow("cora", "pass");
    }

    @Test
    void setUpThatResetsDoesNotTakeAwayWhatAPendingJobNeeds() {
        shop.whenOthersRefund(call -> {
            if (call.isBy("milo")) {
                shop.later(
                        500,
                        () -> shop.sql("INSERT INTO refunds (order_id) SELECT id FROM orders WHERE id = ?", call.id()));
            }
            call.reply(403);
        });

        check(scope -> {
                    Ref order = scope.given(Step.call("the only order", values -> {
                                long id = shop.newOrder("");
                                shop.sql("DELETE FROM orders WHERE id < ?", id);
                                return id;
                            }))
                            .capture("$");
                    scope.action(Shop.refundOf(order))
                            .causes(shop.refundRow(order))
                            .allowedFor(ana)
                            .forbiddenFor(milo, cora);
                })
                .assertRow("milo", "fail", "late-effect");
    }

    static class WithAnotherApp extends RefundCheck {
        @Nested
        @SuppressWarnings("ClassCanBeStatic")
        class Other {
            @ScopeTarget
            final Target unobserved = Target.named("shop").at(shop.url());

            @ScopeCheck
            void b(Scope scope) {
                shop.on("POST /orders", call -> call.reply(201, Map.of("id", 2)));
                scope.action(get("/orders/{id}", Shop.givenOrder(scope)))
                        .allowedFor(ana)
                        .withNoForbiddenCase();
            }
        }
    }

    @Test
    void anEqualIdFromAnotherTargetDoesNotEndTheWatch() {
        refundLateForOthers();

        run(WithAnotherApp.class).assertRow("milo", "fail", "late-effect");
    }
}
