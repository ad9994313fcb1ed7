package dev.scopehaven.junit.dsl;

import static dev.scopehaven.dsl.Request.get;
import static dev.scopehaven.junit.lab.Shop.ana;
import static dev.scopehaven.junit.lab.Shop.milo;
import static org.assertj.core.api.Assertions.assertThat;

import dev.scopehaven.dsl.Actor;
import dev.scopehaven.dsl.Request;
import dev.scopehaven.dsl.Step;
import dev.scopehaven.junit.lab.Lab;
import dev.scopehaven.junit.lab.Shop;
import io.restassured.RestAssured;
import io.restassured.builder.RequestSpecBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What reaches the app, by its own count: nothing without a record, nothing twice, nothing that was not declared. */
class SendingTest extends Lab {

    private Path record() {
        return folder.resolve("shop.authorization.json");
    }

    private void assertNothingIsSent(String message) {
        AtomicBoolean codeRan = new AtomicBoolean();
        check(scope -> {
                    scope.given(Step.run("the author's own set-up", values -> codeRan.set(true)));
                    anaMayRefund(scope).forbiddenFor(milo);
                })
                .assertError("not-authorized", message);

        assertThat(shop.requests).isEmpty();
        assertThat(codeRan).isFalse();
    }

    @Test
    void nothingWithoutARecord() throws IOException {
        Files.delete(record());

        assertNothingIsSent("-Dscopehaven.authorize=");
    }

    @Test
    void nothingWithAnAlteredRecord() throws IOException {
        Files.writeString(record(), Files.readString(record()).replace("cora", "root"));

        assertNothingIsSent("was changed after it was sealed");
    }

    @Test
    void nothingWithADamagedRecord() throws IOException {
        Files.writeString(record(), Files.readString(record()).substring(0, 60));

        assertNothingIsSent("is damaged");
    }

    @Test
    void nothingWhenOneAccountIsNotCovered() throws IOException {
        Files.delete(record());
        authorize("shop", "ana");

        assertNothingIsSent("does not cover the account milo");
    }

    @ParameterizedTest
    @ValueSource(strings = {"GET", "DELETE", "POST"})
    void nothingTwiceWhenTheConnectionIsDropped(String method) {
        shop.on(method + " /thing", call -> {
            if (call.isBy("milo") && shop.requestsTo("/thing by milo").size() == 1) {
                throw new IOException("dropped");
            }
            call.reply(call.isBy("ana") ? 200 : 404);
        });

        check(scope -> scope.action(Request.of(method, "/thing"))
                        .allowedFor(ana)
                        .forbiddenFor(milo))
                .assertRow("milo", "inconclusive", "answer-incomplete");
        assertThat(shop.requestsTo("/thing")).containsExactly(method + " /thing by milo", method + " /thing by ana");
    }

    @ParameterizedTest
    @ValueSource(ints = {301, 302, 303, 307, 308})
    void noRedirectIsFollowed(int status) {
        shop.on(
                "GET /thing",
                call -> call.header("Location", shop.url() + "/elsewhere").reply(call.isBy("ana") ? 200 : status));

        check(scope -> scope.action(get("/thing")).allowedFor(ana).forbiddenFor(milo))
                .assertRow("milo", "inconclusive", "answer-not-a-refusal");
        assertThat(shop.requestsTo("/elsewhere")).isEmpty();
    }

    @Test
    void noCookieThatOneActorWasGivenIsSentForAnother() {
        shop.on(
                "POST /orders",
                call -> call.header("Set-Cookie", "session=" + Shop.tokenOf("ana"))
                        .reply(201, Map.of("id", shop.newOrder(""))));

        checkRefund(Actor.anonymous()).assertPassed();
    }

    @Test
    void nothingOfTheStaticSettingsOfRestAssured() {
        RestAssured.basePath = "/elsewhere";
        RestAssured.requestSpecification = new RequestSpecBuilder()
                .addHeader("X-Api-Key", Shop.tokenOf("ana"))
                .build();
        try {
            checkRefund(milo, Actor.anonymous()).assertPassed();
        } finally {
            RestAssured.reset();
        }
    }
}
