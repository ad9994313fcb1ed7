package dev.scopehaven.junit.lifecycle;

import static dev.scopehaven.dsl.Request.get;
import static dev.scopehaven.junit.lab.Shop.ana;
import static dev.scopehaven.junit.lab.Shop.cora;
import static dev.scopehaven.junit.lab.Shop.milo;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.scopehaven.dsl.Actor;
import dev.scopehaven.dsl.Ref;
import dev.scopehaven.dsl.Secret;
import dev.scopehaven.dsl.Step;
import dev.scopehaven.internal.evidence.CheckRecord;
import dev.scopehaven.internal.evidence.Status;
import dev.scopehaven.internal.evidence.Verdict;
import dev.scopehaven.internal.report.JudgedCheck;
import dev.scopehaven.internal.signing.Sha256;
import dev.scopehaven.internal.support.Json;
import dev.scopehaven.junit.lab.Lab;
import dev.scopehaven.junit.lab.Run;
import dev.scopehaven.junit.lab.Shop;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The files that a run leaves. */
class ExportsTest extends Lab {

    @Test
    void runJsonHasTheFixedFields() {
        Run run = checkRefund(milo);
        JsonNode json = run.export("run.json");

        assertThat(json.get("format").asText()).isEqualTo("scopehaven.run/1");
        assertThat(json.get("complete").asBoolean()).isTrue();
        assertThat(json.get("planHash").asText())
                .isEqualTo("sha256:" + Sha256.ofJson(run.export("plan.json").toString()));
        assertThat(run.rows())
                .extracting(row -> ((ObjectNode) row)
                        .retain("check", "case", "kind", "status", "basis", "reasons")
                        .toString())
                .containsExactly(
                        "{\"check\":\"C-1\",\"case\":\"ana\",\"kind\":\"control\",\"status\":\"pass\",\"basis\":\"net-state\",\"reasons\":[]}",
                        "{\"check\":\"C-1\",\"case\":\"milo\",\"kind\":\"forbidden\",\"status\":\"pass\",\"basis\":\"net-state\",\"reasons\":[]}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"plan.json", "run.json"})
    void eachExportIsSignedByTheKeyBesideIt(String name) throws IOException, GeneralSecurityException {
        Run run = checkRefund(milo);
        JsonNode envelope = run.export(name + ".dsse.json");
        String payload = new String(envelope.get("payload").binaryValue(), UTF_8);
        String pem = Files.readString(run.output().resolve("public-key.pem")).replaceAll("-----.*-----", "");

        Signature verifier = Signature.getInstance("Ed25519");
        verifier.initVerify(KeyFactory.getInstance("Ed25519")
                .generatePublic(new X509EncodedKeySpec(Base64.getMimeDecoder().decode(pem))));
        verifier.update(("DSSEv1 28 application/vnd.in-toto+json " + payload.length() + " " + payload).getBytes(UTF_8));

        assertThat(verifier.verify(envelope.at("/signatures/0/sig").binaryValue()))
                .isTrue();
        assertThat(Json.MAPPER.readTree(payload).at("/subject/0/digest/sha256").asText())
                .isEqualTo(Sha256.ofFile(run.output().resolve(name)));
    }

    @Test
    void theStoredEvidenceGivesTheSameStatusesWhenJudgedAgain() throws IOException {
        shop.whenOthersRefund(call -> {
            if (call.isBy("milo")) {
                shop.refund(call);
            }
            call.reply(call.user() == null ? 401 : 500);
        });
        Run run = checkRefund(milo, cora, Actor.anonymous());

        CheckRecord stored = Json.MAPPER.treeToValue(run.export("run.json").at("/checks/0"), CheckRecord.class);

        assertThat(JudgedCheck.of(stored).verdicts())
                .extracting(Verdict::status)
                .containsExactly(Status.PASS, Status.FAIL, Status.INCONCLUSIVE, Status.PASS);
        assertThat(stored.authorization())
                .isEqualTo(Json.MAPPER
                        .readTree(folder.resolve("shop.authorization.json").toFile())
                        .get("seal")
                        .asText());
    }

    @Test
    void thePlanHashFollowsTheDeclarationAndNotTheRun() {
        String first = checkRefund(milo).export("run.json").get("planHash").asText();
        newRun();
        shop.whenOthersRefund(call -> call.reply(500));
        String second = checkRefund(milo).export("run.json").get("planHash").asText();
        newRun();
        String third = checkRefund(cora).export("run.json").get("planHash").asText();

        assertThat(first).isEqualTo(second).isNotEqualTo(third);
    }

    @Test
    void aRunIsIncompleteUntilItEndsAndHoldsEachRowAsItFinishes() {
        Run unfinished = new Run(List.of(), Path.of(settings.get("scopehaven.output")), "");
        AtomicReference<JsonNode> midway = new AtomicReference<>();
        Step peek = Step.run("wait for the first row", values -> {
            for (int tries = 0; tries < 400 && !unfinished.rows().toString().contains("\"pass\""); tries++) {
                Thread.sleep(50);
            }
            midway.set(unfinished.export("run.json"));
        });

        checkRefund(milo.after(peek)).assertPassed();

        assertThat(midway.get().get("complete").asBoolean()).isFalse();
        assertThat(midway.get().get("rows"))
                .extracting(row -> row.get("status").asText())
                .containsExactly("pass", "error");
    }

    @Test
    void noCredentialReachesAFileOrAMessage() throws IOException {
        shop.sql("ALTER TABLE refunds ADD COLUMN api_key TEXT DEFAULT 's3cret-of-the-app'");
        shop.whenOthersRefund(call -> {
            String header = call.exchange().getRequestHeaders().getFirst("Authorization");
            shop.writeRefund(call.id(), 20, header);
            call.reply(500, "Bad header: " + header + " and " + Shop.tokenOf("ana"));
        });
        String basic = Base64.getEncoder().encodeToString(("cora:" + Shop.tokenOf("cora")).getBytes(UTF_8));

        Run run = check(scope -> {
            Ref order = Shop.givenOrder(scope);
            scope.action(Shop.refundOf(order)
                            .query("key", Secret.of("s3cret/in a query"))
                            .json(Map.of("password", "s3cret-literal")))
                    .causes(shop.refundRow(order))
                    .allowedFor(ana)
                    .forbiddenFor(
                            milo,
                            cora.basic("cora", Secret.of(Shop.tokenOf("cora"))),
                            milo.after(Step.run("crash", values -> {
                                throw new IllegalStateException(Shop.tokenOf("milo"));
                            })));
        });

        StringWriter everything = new StringWriter().append(run.console());
        run.thrown().forEach(thrown -> thrown.printStackTrace(new PrintWriter(everything)));
        try (Stream<Path> files = Files.walk(run.output())) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                everything.append(Files.readString(file));
            }
        }
        assertThat(everything.toString())
                .contains("Bad header: Bearer [REDACTED")
                .doesNotContain("s3cret", basic);
    }

    @Test
    void redactionDoesNotMakeTwoActorsOne() {
        shop.on(
                "GET /me",
                call -> call.reply(
                        call.exchange().getRequestHeaders().containsKey("Authorization") ? 200 : 401,
                        Map.of("name", "cora")));
        shop.on("GET /thing", call -> call.reply(200));
        target = target.actors(cora.basic("cora", Secret.of("cora")));

        check(scope -> scope.action(get("/thing"))
                        .allowedFor(milo.basic("milo", Secret.of("milo")))
                        .withNoForbiddenCase())
                .assertRow("milo", "inconclusive", "identity-unproven");
    }

    @Test
    void aPasswordThatIsAlsoAWordDoesNotChangeAMatch() {
        target = target.actors(Actor.named("cora").basic("cora", Secret.of("admin")));
        shop.onRefund(
                call -> {
                    shop.writeRefund(call.id(), 20, "ROLE_ADMIN");
                    call.reply(201);
                },
                call -> call.reply(403));

        Run run = check(scope -> {
            Ref order = Shop.givenOrder(scope);
            scope.action(Shop.refundOf(order))
                    .causes(
                            shop.refundRow(order),
                            shop.refundRow(order)
                                    .whereContains("made_by", "admin")
                                    .never())
                    .allowedFor(ana)
                    .forbiddenFor(milo);
        });

        run.assertRow("ana", "fail", "forbidden-effect");
    }

    @Test
    void aSelectorOnPartOfASecretStillMatchesAndLeaksNothing() {
        shop.onRefund(
                call -> {
                    shop.writeRefund(call.id(), 20, Shop.tokenOf("ana"));
                    call.reply(201);
                },
                call -> call.reply(403));

        Function<String, Run> checkMadeBy = part -> check(scope -> scope.action(Shop.refundOf(1))
                .causes(
                        shop.refundRow(1),
                        shop.refundRow(1).whereContains("made_by", part).never())
                .allowedFor(ana)
                .withNoForbiddenCase());

        Run run = checkMadeBy.apply("-of-").assertRow("ana", "fail", "forbidden-effect");
        assertThat(run.export("run.json").toString()).doesNotContain("s3cret");
        newRun();
        checkMadeBy.apply("redacted").assertError("invalid-check", "would change what a selector matches");
    }

    @Test
    void tokensThatTheAppHandsOutAreNotStored() {
        shop.whenOthersRefund(call -> {
            if (call.user() == null) {
                call.header("Location", "https://sso:s3cret-1@login/?next=/a#access_token=s3cret-2&state=kept")
                        .reply(302);
            } else {
                call.reply(
                        call.isBy("milo") ? 403 : 500,
                        call.isBy("milo") ? "s3cret-3" : "{\"jwt\": \"Bearer s3cret-4\", \"why\": \"down\"}");
            }
        });

        Run run = checkRefund(milo, cora, Actor.anonymous());

        assertThat(run.export("run.json") + run.message())
                .contains("state=kept", "down")
                .doesNotContain("s3cret");
    }
}
