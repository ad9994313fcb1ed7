package dev.scopehaven.junit.rules;

import static dev.scopehaven.junit.lab.Shop.ana;
import static dev.scopehaven.junit.lab.Shop.milo;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.scopehaven.dsl.Action;
import dev.scopehaven.dsl.Effect;
import dev.scopehaven.dsl.Ref;
import dev.scopehaven.junit.lab.Lab;
import dev.scopehaven.junit.lab.Run;
import dev.scopehaven.junit.lab.Shop;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;

/** Rule 5: the app's own records can fail a row and satisfy a control, but pass no prohibition. And each row's basis. */
class CustodyRuleTest extends Lab {

    private Effect entry(String action, Ref order) {
        return shop.audit.entry().where("order_id", order).where("action", action);
    }

    private Run checkRefund(BiFunction<Action, Ref, Action> clauses) {
        return check(scope -> {
            Ref order = Shop.givenOrder(scope);
            clauses.apply(scope.action(Shop.refundOf(order)), order)
                    .allowedFor(ana)
                    .forbiddenFor(milo);
        });
    }

    @Test
    void anAppThatRefundsWithoutReportingItDoesNotPassOnItsOwnWord() {
        shop.whenOthersRefund(call -> {
            shop.writeRefund(call.id(), 20, call.user());
            call.reply(403);
        });

        Run run = checkRefund((action, order) -> action.causes(entry("refund", order)))
                .assertRow("ana", "pass")
                .assertRow("milo", "inconclusive", "app-reported-only");
        assertThat(run.row("ana").get("basis").asText()).isEqualTo("app-reported");
    }

    @Test
    void everyForbiddenEffectNeedsAnOutsideObserver() {
        checkRefund((action, order) -> action.causes(shop.refundRow(order), entry("refund", order)))
                .assertRow("milo", "inconclusive", "app-reported-only");
    }

    @Test
    void theAppsOwnRecordCanFailARow() {
        shop.whenOthersRefund(call -> {
            shop.sql("INSERT INTO audit VALUES ('refund', ?)", call.id());
            call.reply(403);
        });

        checkRefund((action, order) -> action.causes(shop.refundRow(order)).logs(entry("refund", order)))
                .assertRow("milo", "fail", "forbidden-effect");
    }

    @Test
    void aRefusalThatMustBeLoggedFailsWithoutItsEntry() {
        BiFunction<Action, Ref, Action> clauses =
                (action, order) -> action.causes(shop.refundRow(order)).logsRefusal(entry("denied", order));

        checkRefund(clauses).assertRow("milo", "fail", "effect-missing");
        newRun();
        shop.whenOthersRefund(call -> {
            shop.sql("INSERT INTO audit VALUES ('denied', ?)", call.id());
            call.reply(403);
        });
        checkRefund(clauses).assertPassed();
    }

    @Test
    void aLogAloneDoesNotExcuseASuccess() {
        shop.whenOthersRefund(call -> call.reply(200));

        checkRefund((action, order) -> action.logs(entry("refund", order))).assertRow("milo", "fail", "not-refused");
    }

    @Test
    void aPassStatesTheWeakestBasisThatItRestsOn() {
        assertThat(basisOfMilo((action, order) -> action)).isEqualTo("response");
        assertThat(basisOfMilo((action, order) -> action.logs(entry("refund", order))))
                .isEqualTo("response");
        assertThat(basisOfMilo((action, order) -> action.causes(shop.payment(order), shop.refundRow(order))))
                .isEqualTo("net-state");
        assertThat(basisOfMilo((action, order) -> action.causes(shop.payment(order))))
                .isEqualTo("observed");
    }

    @Test
    void aSnapshotSaysSoWhenAWriteWasUndoneBeforeItLooked() {
        shop.whenOthersRefund(call -> {
            shop.writeRefund(call.id(), 20, call.user());
            shop.sql("DELETE FROM refunds WHERE made_by = 'milo'");
            call.reply(403);
        });

        JsonNode row = checkRefund(milo).assertPassed().row("milo");
        assertThat(row.get("basis").asText()).isEqualTo("net-state");
        assertThat(row.get("readings").toString()).contains("committed that left no lasting change");
    }

    private String basisOfMilo(BiFunction<Action, Ref, Action> clauses) {
        newRun();
        return checkRefund(clauses).assertPassed().row("milo").get("basis").asText();
    }
}
