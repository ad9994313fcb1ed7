package dev.scopehaven.internal.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.scopehaven.internal.authorization.Records;
import dev.scopehaven.internal.support.CanIgnoreReturnValue;
import dev.scopehaven.internal.support.Problem;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class GuardedClientTest {
    private static final String OK = "HTTP/1.1 200 OK\r\n";
    private static final int LIMIT = 4096;

    private Records records;
    private RawServer server;
    private Duration timeout = Duration.ofSeconds(30);
    private String scheme = "http";

    @BeforeEach
    void authorize(@TempDir Path folder) throws IOException {
        records = new Records(folder);
        records.write("");
    }

    @AfterEach
    void stop() throws IOException {
        server.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"GET", "DELETE", "POST"})
    void aDroppedRequestIsNotSentAgain(String method) throws IOException {
        server = new RawServer(socket -> {});

        WireReply reply = send(method, "/orders?id=7");

        assertThat(reply.status()).isZero();
        assertThat(reply.defect()).contains("ended with no reply");
        assertThat(server.heads()).singleElement().asString().startsWith(method + " /api/orders?id=7 HTTP/1.1\r\n");
    }

    @ParameterizedTest
    @ValueSource(ints = {301, 302, 303, 307, 308, 401, 429, 503})
    void aReplyThatInvitesAnotherRequestGetsNone(int status) throws IOException {
        WireReply reply =
                replyTo("HTTP/1.1 " + status + " X\r\nLocation: /login\r\nRetry-After: 0\r\nContent-Length: 0\r\n\r\n");

        assertThat(reply.status()).isEqualTo(status);
        assertThat(reply.defect()).isNull();
        assertThat(server.heads()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "\"validUntil\": \"2027-01-02\"",
                "\"accounts\": []",
                "\"origins\": []",
                "\"routes\": [\"GET /orders\"]"
            })
    void nothingArrivesWithoutAValidRecord(String fields) throws IOException {
        server = new RawServer(RawServer.saying(OK + "\r\n"));
        records.write(fields);
        if (fields.isEmpty()) {
            Files.delete(records.file());
        }

        assertThatThrownBy(() -> send("GET", "/orders")).hasMessageContaining("authorization record");
        assertOnlyTheNextRequestArrives();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/a/../admin",
                "/a/..",
                "/./a",
                "/a/%2E%2e/admin",
                "/a/..%2Fadmin",
                "/a/..;x/admin",
                "/a%5C..%5Cb"
            })
    void aDotSegmentIsNotSent(String path) throws IOException {
        server = new RawServer(RawServer.saying(OK + "\r\n"));

        assertThatThrownBy(() -> send("GET", path)).hasMessageContaining("segment");
        assertOnlyTheNextRequestArrives();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                OK + "Content-Length: 2\r\n\r\n\303\251",
                OK + "Transfer-Encoding: chunked\r\n\r\n1\r\n\303\r\n1\r\n\251\r\n0\r\n\r\n",
                OK + "Content-Type: text/plain; charset=ISO-8859-1\r\n\r\n\351",
                OK + "Content-Type: text/plain; charset=unheard-of\r\n\r\n\303\251",
                "HTTP/1.1 103 Early Hints\r\n\r\n" + OK + "\r\n\303\251"
            })
    void aWholeReplyIsReadInAnyFraming(String bytes) throws IOException {
        assertThat(replyTo(bytes))
                .extracting(WireReply::status, WireReply::body, WireReply::defect)
                .containsExactly(200, "é", null);
    }

    @Test
    void trailersAreKeptSinceTheyCanLeakToo() throws IOException {
        assertThat(replyTo(OK + "Transfer-Encoding: chunked\r\n\r\n0\r\nX-Note: abc\r\n\r\n")
                        .headers())
                .contains(new Header("X-Note", "abc"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Content-Length: 9\r\n\r\nabc",
                "Transfer-Encoding: chunked\r\n\r\n9\r\nabc",
                "Transfer-Encoding: chunked\r\n\r\n3\r\nabc\r\n"
            })
    void aBodyThatIsCutOffIsKeptButNotWhole(String rest) throws IOException {
        WireReply reply = replyTo(OK + rest);

        assertThat(reply.body()).isEqualTo("abc");
        assertThat(reply.defect()).startsWith("the reply broke off");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "HTTP/1.1 403 Forbidden\r\n",
                "HTTP/1.1 403 Forbidden\r\nX-Note: ab",
                "SSH-2.0\r\n",
                OK + "Content-Encoding: br\r\n\r\nabc"
            })
    void aReplyThatCannotBeReadToItsEndIsNotWhole(String bytes) throws IOException {
        assertThat(replyTo(bytes).defect()).isNotNull();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aHangOrASlowDripEndsAtTheTimeOut(boolean drips) throws IOException {
        timeout = Duration.ofMillis(400);
        server = new RawServer(socket -> {
            RawServer.saying(drips ? OK + "\r\n" : "").play(socket);
            while (true) {
                RawServer.saying(drips ? "x" : "").play(socket);
                Thread.sleep(20);
            }
        });

        WireReply reply = send("GET", "/");

        assertThat(reply.defect()).contains("no whole reply within 400 ms");
        assertThat(reply.fatal()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"4096, identity, false", "4097, identity, true", "4096, gzip, false", "2000000, gzip, true"})
    void theLimitHoldsForTheDecodedBody(int size, String coding, boolean past) throws IOException {
        String text = "x".repeat(size);
        String body = coding.equals("gzip") ? new String(Gzip.of(text), ISO_8859_1) : text;

        WireReply reply = replyTo(OK + "Content-Encoding: " + coding + "\r\n\r\n" + body);

        assertThat(reply.fatal()).isEqualTo(past);
        assertThat(reply.defect())
                .isEqualTo(
                        past
                                ? "the reply is larger than the limit of 4096 bytes; raise scopehaven.maxReplyBytes"
                                : null);
        assertThat(reply.body()).hasSizeBetween(LIMIT, LIMIT + 1);
    }

    @Test
    void theLargestLimitIsNoLimit() throws IOException {
        server = new RawServer(RawServer.saying(OK + "Content-Encoding: identity\r\n\r\nabc"));
        GuardedClient client = new GuardedClient(base(), records.guard(), timeout, Integer.MAX_VALUE);

        assertThat(client.send(new WireRequest("GET", "/", List.of(), null), "ana")
                        .body())
                .isEqualTo("abc");
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "A reset discards what was received there")
    void aRefusalThatComesBeforeTheUploadIsReadCounts() throws IOException {
        server = new RawServer(RawServer.saying("HTTP/1.1 403 Forbidden\r\nContent-Length: 2\r\n\r\nno"));

        WireReply reply = send(new WireRequest("POST", "/files", List.of(), ByteBuffer.allocate(16_000_000)));

        assertThat(reply)
                .extracting(WireReply::status, WireReply::body, WireReply::defect)
                .containsExactly(403, "no", null);
    }

    @Test
    void anUntrustedCertificateIsNamedAndGetsNoRequest(@TempDir Path folder) throws Exception {
        scheme = "https";
        server = new RawServer(selfSigned(folder).getServerSocketFactory().createServerSocket(), socket -> {});

        assertThatThrownBy(() -> send("GET", "/"))
                .isInstanceOf(Problem.class)
                .hasMessageContainingAll("certificate", "javax.net.ssl.trustStore")
                .hasMessageNotContaining("Is it running?");
        assertThat(server.heads()).isEmpty();
    }

    @Test
    void aTrustedCertificateGetsItsRequest(@TempDir Path folder) throws Exception {
        scheme = "https";
        SSLContext trusting = selfSigned(folder);
        server = new RawServer(
                trusting.getServerSocketFactory().createServerSocket(),
                RawServer.saying(OK + "Content-Length: 2\r\n\r\nhi"));
        SSLContext usual = SSLContext.getDefault();
        SSLContext.setDefault(trusting);
        try {
            assertThat(send("GET", "/").body()).isEqualTo("hi");
        } finally {
            SSLContext.setDefault(usual);
        }
    }

    @Test
    void anInterruptEndsTheWait() throws IOException {
        Thread caller = Thread.currentThread();
        server = new RawServer(socket -> {
            caller.interrupt();
            Thread.sleep(Long.MAX_VALUE);
        });
        timeout = Duration.ofHours(1);

        Throwable thrown = catchThrowable(() -> send("GET", "/"));

        assertThat(Thread.interrupted()).isTrue();
        assertThat(thrown)
                .isInstanceOfSatisfying(
                        Problem.class, problem -> assertThat(problem.kind()).isEqualTo(Problem.Kind.INTERRUPTED));
    }

    /** The server takes connections in turn, so any earlier one would be counted by now. */
    private void assertOnlyTheNextRequestArrives() throws IOException {
        records.write("");
        send("GET", "/.well-known/a..b?up=../");
        assertThat(server.heads()).singleElement().asString().contains(".well-known");
    }

    private WireReply replyTo(String bytes) throws IOException {
        server = new RawServer(RawServer.saying(bytes));
        return send("GET", "/");
    }

    @CanIgnoreReturnValue
    private WireReply send(String method, String target) {
        return send(new WireRequest(method, target, List.of(), null));
    }

    private WireReply send(WireRequest request) {
        return new GuardedClient(base(), records.guard(), timeout, LIMIT).send(request, "ana");
    }

    private BaseUrl base() {
        return BaseUrl.parse(scheme + "://127.0.0.1:" + server.port() + "/api/");
    }

    private static SSLContext selfSigned(Path folder) throws Exception {
        Path store = folder.resolve("server.p12");
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=desk",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-storepass",
                        "password",
                        "-keystore",
                        store.toString())
                .start();
        assertThat(keytool.waitFor()).isZero();
        char[] password = "password".toCharArray();
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(KeyStore.getInstance(store.toFile(), password), password);
        SSLContext context = SSLContext.getInstance("TLS");
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(KeyStore.getInstance(store.toFile(), password));
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        return context;
    }
}
