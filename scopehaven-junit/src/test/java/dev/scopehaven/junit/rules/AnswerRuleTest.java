package dev.scopehaven.junit.rules;

import static dev.scopehaven.dsl.Request.get;
import static dev.scopehaven.dsl.Request.put;
import static dev.scopehaven.junit.lab.Shop.ana;
import static dev.scopehaven.junit.lab.Shop.cora;
import static dev.scopehaven.junit.lab.Shop.milo;

import dev.scopehaven.dsl.Actor;
import dev.scopehaven.dsl.Ref;
import dev.scopehaven.dsl.Refusal;
import dev.scopehaven.dsl.Step;
import dev.scopehaven.junit.lab.Lab;
import dev.scopehaven.junit.lab.Shop;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rule 3: the answer must be whole, and a refusal. */
class AnswerRuleTest extends Lab {

    @ParameterizedTest
    @ValueSource(ints = {403, 404})
    void theseAreRefusals(int status) {
        shop.whenOthersRefund(call -> call.reply(status));

        checkRefund(milo).assertPassed();
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 302, 400, 401, 409, 422, 429, 500})
    void theseAreNot(int status) {
        shop.whenOthersRefund(call -> call.reply(status));

        checkRefund(milo).assertRow("milo", "inconclusive", "answer-not-a-refusal");
    }

    @Test
    void aShapeCanBeDeclaredOnTheTargetTheCheckOrTheCase() {
        shop.whenOthersRefund(call -> {
            if (call.user() == null) {
                call.header("Location", "/login?next=x").reply(302);
            } else {
                call.reply(call.isBy("milo") ? 422 : 200, Map.of("error", "denied"));
            }
        });
        target = target.refusedWith(Refusal.status(302).withHeaderContaining("location", "/login"));

        check(scope -> scope.action(Shop.refundOf(1))
                        .refusedWith(Refusal.status(422).withBodyContaining("denied"))
                        .allowedFor(ana)
                        .forbiddenFor(
                                Actor.anonymous(),
                                milo,
                                cora.refusedWith(Refusal.status(200).withJson("$.error", "denied"))))
                .assertPassed();
    }

    @Test
    void everyPartOfAShapeMustHold() {
        shop.whenOthersRefund(call -> call.header("Location", "/orders").reply(422, Map.of("error", "malformed")));
        Refusal unprocessable = Refusal.status(422);

        checkRefund(milo.refusedWith(
                        unprocessable.withBodyContaining("denied"),
                        unprocessable.withJson("$.error", "denied"),
                        unprocessable.withHeaderContaining("Location", "/login"),
                        Refusal.status(400).withBodyContaining("malformed")))
                .assertRow("milo", "inconclusive", "answer-not-a-refusal");
    }

    @Test
    void aSuccessFailsWhereTheAnswerIsAllThereIs() {
        shop.whenOthersRefund(call -> call.reply(200));

        check(scope -> scope.action(Shop.refundOf(1)).allowedFor(ana).forbiddenFor(milo))
                .assertRow("milo", "fail", "not-refused");
    }

    @Test
    void effectsAloneDecideASuccessIfTheAuthorSaysSoButNeverACrash() {
        shop.whenOthersRefund(call -> {
            if (call.user() == null) {
                shop.refund(call);
            }
            call.reply(call.isBy("cora") ? 500 : 204);
        });

        check(scope -> {
                    Ref order = Shop.givenOrder(scope);
                    scope.action(Shop.refundOf(order))
                            .causes(shop.refundRow(order))
                            .decidedByEffects()
                            .allowedFor(ana)
                            .forbiddenFor(milo, cora, Actor.anonymous());
                })
                .assertRow("milo", "pass")
                .assertRow("cora", "inconclusive", "answer-not-a-refusal")
                .assertRow("anonymous", "fail", "forbidden-effect");
    }

    @Test
    void aRefusalThatIsCutOffIsNotWhole() {
        shop.whenOthersRefund(call -> call.replyInPart(403, "Forbid"));

        checkRefund(milo).assertRow("milo", "inconclusive", "answer-incomplete");
    }

    @Test
    void aJavaCallIsDecidedByItsEffectsOrADeclaredException() {
        check(scope -> {
                    Ref order = Shop.givenOrder(scope);
                    Step refund = Step.call("refund", values -> switch (values.actor()) {
                        case "ana" -> {
                            shop.writeRefund(values.get(order), 20, "ana");
                            yield "done";
                        }
                        case "milo" -> "not done";
                        case "cora" -> throw new SecurityException("no");
                        default -> throw new NullPointerException("a bug");
                    });
                    scope.action(refund)
                            .causes(shop.refundRow(order))
                            .refusedWith(Refusal.thrown(SecurityException.class))
                            .allowedFor(ana)
                            .forbiddenFor(milo, cora, Actor.anonymous());
                })
                .assertRow("ana", "pass")
                .assertRow("milo", "pass")
                .assertRow("cora", "pass")
                .assertRow("anonymous", "inconclusive", "answer-not-a-refusal");
    }

    @Test
    void whereAnswersAreAllThereIsALastRefusalDoesNotExcuseAnEarlierSuccess() {
        shop.on("PUT /orders/*", call -> call.reply(200));

        check(scope -> {
                    Ref order = Shop.givenOrder(scope);
                    scope.action(put("/orders/{id}", order), get("/orders/{id}", order))
                            .allowedFor(ana)
                            .forbiddenFor(cora);
                })
                .assertRow("cora", "inconclusive", "earlier-step-allowed")
                .assertMessage("200 404");
    }
}
