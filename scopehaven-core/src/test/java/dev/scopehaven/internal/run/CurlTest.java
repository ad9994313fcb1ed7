package dev.scopehaven.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.scopehaven.internal.http.BaseUrl;
import dev.scopehaven.internal.http.Header;
import dev.scopehaven.internal.http.WireRequest;
import dev.scopehaven.internal.plan.ActorSpec;
import dev.scopehaven.internal.plan.Credential;
import dev.scopehaven.internal.plan.Value;
import java.nio.ByteBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

@DisabledOnOs(OS.WINDOWS)
class CurlTest {
    private static final String HOSTILE = "@it's \"$(echo a)\" `echo b` $HOME \\ ; * !";
    private static final String TOKEN = "to ken's$1";
    private static final Value.Hidden SECRET = new Value.Hidden(new Value.Variable("ANA"));

    private final Redactor redactor = new Redactor();

    @Test
    void aShellHandsEveryValueOverUnchanged() throws Exception {
        WireRequest request = new WireRequest(
                "POST",
                "/a'b?c=$d&e",
                List.of(new Header("Authorization", "Bearer " + TOKEN), new Header("X-Note", HOSTILE)),
                UTF_8.encode(HOSTILE));

        assertThat(words(request, new Credential.Bearer(SECRET)))
                .containsExactly(
                        "-X",
                        "POST",
                        "-H",
                        "Authorization: Bearer " + TOKEN,
                        "-H",
                        "X-Note: " + HOSTILE,
                        "--data-raw",
                        HOSTILE,
                        "http://127.0.0.1:8080/a'b?c=$d&e");
    }

    @Test
    void everyCredentialComesFromItsVariable() throws Exception {
        assertThat(words(get(new Header("Authorization", "x")), new Credential.Basic(Value.of("o'neil"), SECRET)))
                .startsWith("-u", "o'neil:" + TOKEN);
        assertThat(words(get(new Header("X-Key", "x")), new Credential.HeaderKey("X-Key", SECRET)))
                .startsWith("-H", "X-Key: " + TOKEN);
    }

    @Test
    void aSecretElsewhereInTheRequestIsLeftOut() throws Exception {
        redactor.remember(TOKEN);

        assertThat(words(get(new Header("X-Note", TOKEN)), null)).startsWith("-H", "X-Note: [REDACTED:1]");
    }

    @Test
    void aGetWithABodyStaysAGet() throws Exception {
        assertThat(words(new WireRequest("GET", "/", List.of(), UTF_8.encode("{}")), null))
                .startsWith("-X", "GET", "--data-raw", "{}");
    }

    @Test
    void onlyTheDefaultHeadersAreDropped() throws Exception {
        assertThat(words(get(new Header("Accept", "*/*"), new Header("User-Agent", "ScopeHaven")), null))
                .hasSize(1);
        assertThat(words(
                        get(new Header("User-Agent", "bot"), new Header("X-Type", "*/*"), new Header("X-Tenant", "")),
                        null))
                .startsWith("-H", "User-Agent: bot", "-H", "X-Type: */*", "-H", "X-Tenant;");
    }

    @Test
    void aBinaryBodyIsLeftToAFile() throws Exception {
        assertThat(words(new WireRequest("PUT", "/", List.of(), ByteBuffer.allocate(1)), null))
                .contains("--data-binary", "@body");
    }

    private static WireRequest get(Header... headers) {
        return new WireRequest("GET", "/", List.of(headers), null);
    }

    /** Runs the command in a shell in which curl only prints its arguments. */
    private List<String> words(WireRequest request, Credential credential) throws Exception {
        ActorSpec ana = new ActorSpec("ana", Value.of("ana"), null, null, null, credential, null);
        String command = new Curl(redactor)
                .command(
                        BaseUrl.parse("http://127.0.0.1:8080"),
                        request,
                        ana,
                        new Bindings(new Secrets(name -> null, redactor)));
        assertThat(command).doesNotContain("to ken");
        ProcessBuilder builder = new ProcessBuilder("sh", "-c", "curl() { printf '%s\\n' \"$@\"; }; " + command);
        builder.environment().put("ANA", TOKEN);
        Process shell = builder.redirectErrorStream(true).start();
        String output = new String(shell.getInputStream().readAllBytes(), UTF_8);
        assertThat(shell.waitFor()).as(output).isZero();
        return output.lines().toList();
    }
}
