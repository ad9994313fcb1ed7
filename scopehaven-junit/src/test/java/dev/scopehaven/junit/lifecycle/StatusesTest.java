package dev.scopehaven.junit.lifecycle;

import static dev.scopehaven.dsl.Request.get;
import static dev.scopehaven.junit.lab.Shop.cora;
import static dev.scopehaven.junit.lab.Shop.milo;
import static org.assertj.core.api.Assertions.assertThat;

import dev.scopehaven.dsl.Actor;
import dev.scopehaven.dsl.Case;
import dev.scopehaven.dsl.Step;
import dev.scopehaven.junit.CheckException;
import dev.scopehaven.junit.CheckFailedError;
import dev.scopehaven.junit.CheckInconclusiveError;
import dev.scopehaven.junit.lab.Lab;
import dev.scopehaven.junit.lab.Run;
import org.junit.jupiter.api.Test;
import org.junit.platform.engine.TestExecutionResult;

/** The five statuses, as JUnit and the reader of its output see them. */
class StatusesTest extends Lab {

    @Test
    void aPassIsOneSuccessfulTest() {
        assertThat(checkRefund(milo, cora).assertPassed().results())
                .filteredOn(Run.Result::test)
                .hasSize(1);
    }

    @Test
    void aFailIsAnAssertionErrorThatShowsEveryRow() {
        shop.whenOthersRefund(call -> {
            if (call.isBy("milo")) {
                shop.writeRefund(call.id(), 20, "milo");
            }
            call.reply(call.isBy("milo") ? 403 : 404);
        });

        Throwable thrown = checkRefund(milo, cora).thrown().get(0);

        assertThat(thrown).isInstanceOf(CheckFailedError.class).isInstanceOf(AssertionError.class);
        assertThat(thrown.getMessage().replaceAll("\\d+ ms", "N ms")).isEqualTo("""
                        C-1 only admins refund: FAIL

                          POST /orders/{id}/refund
                          pass  ana (aster admin) may          201   refunds +1, payments +1
                          FAIL  milo (aster member) may not    403   refunds +1
                                The app answered 403, but this happened:
                                  insert refunds {id=2, order_id=2, amount=20, made_by=milo, tenant=aster}, by the time of the reply
                          pass  cora (cobalt admin) may not    404   no lasting change in N ms

                          Repeat it: curl -X POST -H "Authorization: Bearer $SCOPEHAVEN_TARGET_MILO" %s/orders/2/refund
                        """.formatted(shop.url()));
    }

    @Test
    void theStackTraceIsTheLineOfTheCheck() {
        shop.whenOthersRefund(call -> call.reply(500));

        assertThat(checkRefund(milo).thrown().get(0).getStackTrace())
                .singleElement()
                .satisfies(frame -> {
                    assertThat(frame.getMethodName()).isEqualTo("onlyAdminsRefund");
                    assertThat(frame.getFileName()).isEqualTo("Lab.java");
                    assertThat(frame.getLineNumber()).isPositive();
                });
    }

    @Test
    void anInconclusiveCheckIsAFailureOfItsOwnTypeThatShowsTheWayOut() {
        shop.whenOthersRefund(call -> call.reply(422, "over the limit"));

        assertThat(checkRefund(milo).thrown().get(0))
                .isInstanceOf(CheckInconclusiveError.class)
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll(
                        "INCONCLUSIVE  milo", "gave 422 (over the limit)", ".refusedWith(Refusal.status(422))");
    }

    @Test
    void anErrorIsNoAssertionErrorAndKeepsItsCause() {
        Run run = check(scope -> {
            scope.given(Step.run("seed", values -> shop.sql("INSERT INTO nowhere VALUES (1)")));
            anaMayRefund(scope).withNoForbiddenCase();
        });

        assertThat(run.thrown().get(0))
                .isInstanceOf(CheckException.class)
                .rootCause()
                .hasMessageContaining("no such table");
    }

    @Test
    void aCheckThatDoesNotApplyIsSkippedAndSendsNothing() {
        Run run = check(scope -> {
                    scope.notApplicable("this edition has no refunds");
                    anaMayRefund(scope).forbiddenFor(milo);
                })
                .assertRow("(whole check)", "not_applicable", "not-applicable")
                .assertMessage("this edition has no refunds");

        assertThat(run.results())
                .filteredOn(Run.Result::test)
                .extracting(test -> test.result().getStatus())
                .containsExactly(TestExecutionResult.Status.ABORTED);
        assertThat(run.breaksTheBuild()).isFalse();
        assertThat(shop.requests).isEmpty();
    }

    @Test
    void aCheckHasTheWorstStatusOfItsRows() {
        shop.whenOthersRefund(call -> {
            if (call.isBy("cora")) {
                shop.refund(call);
            }
            call.reply(500);
        });
        Case broken = Actor.anonymous().after(get("/nowhere"));

        assertThat(checkRefund(milo, broken).thrown()).singleElement().isInstanceOf(CheckException.class);
        newRun();
        assertThat(checkRefund(milo, broken, cora).thrown()).singleElement().isInstanceOf(CheckFailedError.class);
    }

    @Test
    void textFromTheAppCannotSteerTheTerminalOrAddALine() {
        shop.whenOthersRefund(call -> {
            shop.writeRefund(call.id(), 20, "\u001b[2J\n  pass  milo");
            call.reply(403);
        });

        assertThat(checkRefund(milo).message())
                .contains("\\u001b[2J\\u000a  pass  milo")
                .doesNotContain("\u001b");
    }

    @Test
    void theSummaryCountsPassesByBasisAndNamesTheExports() {
        shop.whenOthersRefund(call -> call.reply(call.isBy("milo") ? 403 : 500));

        Run run = checkRefund(milo, cora);

        assertThat(run.console().lines())
                .containsExactly(
                        "ScopeHaven: 2 of 3 rows passed on shop: 2 net-state (1 inconclusive)",
                        "  INCONCLUSIVE: C-1",
                        "  Signed exports: " + run.output());
    }
}
