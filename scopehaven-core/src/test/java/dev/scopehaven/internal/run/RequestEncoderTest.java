package dev.scopehaven.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.scopehaven.internal.http.Header;
import dev.scopehaven.internal.http.WireRequest;
import dev.scopehaven.internal.plan.Body;
import dev.scopehaven.internal.plan.Credential;
import dev.scopehaven.internal.plan.Field;
import dev.scopehaven.internal.plan.Operation;
import dev.scopehaven.internal.plan.Value;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RequestEncoderTest {
    private static final Value HOSTILE = Value.of("a/b?c=d&e#f +%é{}");
    private static final String ENCODED = "a%2Fb%3Fc%3Dd%26e%23f%20%2B%25%C3%A9%7B%7D";
    private static final Value.Template ROOT = new Value.Template("/", List.of());

    private final Redactor redactor = new Redactor();
    private final Secrets secrets = new Secrets(name -> null, redactor);
    private final RequestEncoder encoder = new RequestEncoder(new Bindings(secrets), secrets);

    @Test
    void aValueStaysAValueInThePathAndTheQuery() {
        Value.Template path = new Value.Template("/my files/{id}?a={a}", List.of(HOSTILE, HOSTILE));
        Operation.Http request =
                new Operation.Http("GET", path, List.of(new Field("b&c", HOSTILE)), List.of(), null, List.of());

        assertThat(encoder.encode(request, List.of(), null).target())
                .isEqualTo("/my%20files/" + ENCODED + "?a=" + ENCODED + "&b%26c=" + ENCODED);
    }

    @Test
    void aValueStaysAValueInAFormAndInJson() {
        assertThat(text(with(new Body.Form(List.of(new Field("a=b", HOSTILE))))))
                .isEqualTo("a%3Db=" + ENCODED);
        assertThat(text(with(new Body.JsonDocument(new Value.Members(Map.of("a", Value.of("\",\"admin\":\"1")))))))
                .isEqualTo("{\"a\":\"\\\",\\\"admin\\\":\\\"1\"}");
    }

    @Test
    void aPartCannotOpenAnother() {
        WireRequest request = with(new Body.Multipart(List.of(new Body.Part(
                "a\"\r\n", "b\".txt", new Body.Raw("text/plain", Value.of("\r\n--scopehaven-\r\n"), false)))));
        String boundary = request.headers().get(0).value().replace("multipart/form-data; boundary=", "--");

        assertThat(text(request))
                .isEqualTo(boundary + "\r\nContent-Disposition: form-data; name=\"a%22%0D%0A\"; filename=\"b%22.txt\""
                        + "\r\nContent-Type: text/plain\r\n\r\n\r\n--scopehaven-\r\n\r\n" + boundary + "--\r\n");
    }

    @Test
    void bytesAreSentAsTheyAre() {
        assertThat(with(new Body.Raw("image/png", Value.of("AP8="), true)).content())
                .containsExactly(0, -1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"hidden\r\nX-Admin: 1", "hidden\n", "hidden\0"})
    void aHeaderCannotOpenAnother(String value) {
        assertThatThrownBy(() -> encoder.encode(with(new Field("X-Note", Value.of(value))), List.of(), null))
                .hasMessageContaining("X-Note")
                .hasMessageNotContaining("hidden");
    }

    @Test
    void aRequestsOwnHeaderWinsOverTheTargets() {
        List<Field> everyones = List.of(new Field("Accept", Value.of("text/html")), new Field("X-App", Value.of("1")));

        assertThat(encoder.encode(with(new Field("accept", Value.of("text/csv"))), everyones, null)
                        .headers())
                .containsExactly(
                        new Header("accept", "text/csv"),
                        new Header("X-App", "1"),
                        new Header("User-Agent", "ScopeHaven"));
    }

    @Test
    void aCredentialWinsOverTheTargetsHeaderAndIsKnownToTheRedactor() {
        Credential basic = new Credential.Basic(Value.of("ana"), new Value.Hidden(Value.of("pässword")));

        List<Header> headers = encoder.encode(with(), List.of(new Field("Authorization", Value.of("guest"))), basic)
                .headers();

        assertThat(headers)
                .filteredOn(header -> header.is("Authorization"))
                .extracting(Header::value)
                .containsExactly("Basic YW5hOnDDpHNzd29yZA==");
        assertThat(redactor.redact(headers.get(0).value())).isEqualTo("Basic [REDACTED:2]");
    }

    private static Operation.Http with(Field... headers) {
        return new Operation.Http("GET", ROOT, List.of(), List.of(headers), null, List.of());
    }

    private WireRequest with(Body body) {
        return encoder.encode(new Operation.Http("POST", ROOT, List.of(), List.of(), body, List.of()), List.of(), null);
    }

    private static String text(WireRequest request) {
        return new String(request.content(), UTF_8);
    }
}
