package dev.scopehaven.junit.rules;

import static dev.scopehaven.junit.lab.Shop.ana;
import static dev.scopehaven.junit.lab.Shop.cora;
import static dev.scopehaven.junit.lab.Shop.milo;
import static org.assertj.core.api.Assertions.assertThat;

import dev.scopehaven.dsl.Case;
import dev.scopehaven.dsl.Effect;
import dev.scopehaven.dsl.Ref;
import dev.scopehaven.dsl.Scope;
import dev.scopehaven.junit.ScopeCheck;
import dev.scopehaven.junit.lab.Lab;
import dev.scopehaven.junit.lab.Run;
import dev.scopehaven.junit.lab.Shop;
import java.time.Duration;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rule 7: an effect in the window is the actor's, and what the observer did not get is unknown. */
class AttributionRuleTest extends Lab {

    private Run checkAttributed(UnaryOperator<Effect> mapping, Case forbidden) {
        return check(scope -> {
            Ref order = Shop.givenOrder(scope);
            scope.action(Shop.refundOf(order))
                    .causes(mapping.apply(shop.refundRow(order)))
                    .allowedFor(ana)
                    .forbiddenFor(forbidden);
        });
    }

    @ParameterizedTest
    @CsvSource({
        "milo, fail, forbidden-effect",
        "nightly-job, inconclusive, unattributed",
        ", inconclusive, unattributed"
    })
    void aMatchUnderAnotherNameOrNoneIsNobodysFault(String writer, String status, String reason) {
        shop.whenOthersRefund(call -> {
            shop.writeRefund(call.id(), 20, writer);
            call.reply(403);
        });

        checkAttributed(effect -> effect.actorIn("made_by"), milo).assertRow("milo", status, reason);
    }

    @Test
    void aMatchInAnotherTenantIsInconclusive() {
        shop.whenOthersRefund(call -> {
            shop.refund(call);
            call.reply(403);
        });

        checkAttributed(effect -> effect.tenantIn("tenant"), cora)
                .assertRow("ana", "pass")
                .assertRow("cora", "inconclusive", "unattributed");
    }

    @Test
    void aControlGetsNoCreditForSomeoneElsesEffect() {
        shop.onRefund(
                call -> {
                    shop.writeRefund(call.id(), 20, "nightly-job");
                    call.reply(201);
                },
                call -> call.reply(403));

        checkAttributed(effect -> effect.actorIn("made_by"), milo).assertRow("ana", "inconclusive", "unattributed");
    }

    @Test
    void aFieldThatTheObserverDidNotGetIsUnknownAndNotNo() {
        shop.whenOthersRefund(call -> {
            shop.pay(Map.of("orderId", call.id()));
            call.reply(403);
        });

        check(scope -> {
                    Ref order = Shop.givenOrder(scope);
                    scope.action(Shop.refundOf(order))
                            .causes(shop.payment(order))
                            .allowedFor(ana)
                            .forbiddenFor(milo);
                })
                .assertRow("milo", "inconclusive", "match-unknown");
    }

    abstract static class Unpinned extends OnShop {
        void declare(Scope scope) {
            scope.action(Shop.refundOf(Shop.givenOrder(scope)))
                    .causes(shop.db.table("refunds").inserted())
                    .settle(Duration.ofMillis(60))
                    .allowedFor(ana)
                    .forbiddenFor(milo);
        }
    }

    static class TwoChecks extends Unpinned {
        @ScopeCheck
        void one(Scope scope) {
            declare(scope);
        }

        @ScopeCheck
        void two(Scope scope) {
            declare(scope);
        }
    }

    static class MoreChecks extends TwoChecks {}

    static class OrdinaryRefunds {
        @Test
        void keepsRefunding() throws InterruptedException {
            for (int i = 0; i < 40; i++) {
                shop.writeRefund(0, 20, "ana");
                Thread.sleep(10);
            }
            assertThat(shop.sql("SELECT count(*) FROM refunds WHERE order_id = 0"))
                    .isEqualTo("40");
        }
    }

    static class Parameterized extends Unpinned {
        @ParameterizedTest
        @ValueSource(ints = {1, 2})
        void check(int unused, Scope scope) {
            declare(scope);
        }
    }

    @Isolated
    static class IsolatedParameterized extends Parameterized {}

    private void runInParallel() {
        String prefix = "junit.jupiter.execution.parallel.";
        settings.putAll(Map.of(
                prefix + "enabled", "true",
                prefix + "mode.default", "concurrent",
                prefix + "config.strategy", "fixed",
                prefix + "config.fixed.parallelism", "4"));
    }

    @Test
    void underParallelExecutionNothingRunsBesideACheck() {
        runInParallel();

        Run run = run(OrdinaryRefunds.class, TwoChecks.class, MoreChecks.class, IsolatedParameterized.class)
                .assertPassed();
        assertThat(run.rows()).hasSize(12);
    }

    @Test
    void aCheckThatJUnitWouldRunInParallelIsRefused() {
        runInParallel();

        run(Parameterized.class).assertError("invalid-check", "Add @Isolated");
        assertThat(shop.requests).isEmpty();
    }
}
