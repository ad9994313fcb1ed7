package dev.scopehaven.internal.signing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.scopehaven.internal.support.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A DSSE envelope around an in-toto Statement v1 that names one file by its hash. */
public record Envelope(String payloadType, String payload, List<Signature> signatures) {

    private static final String PAYLOAD_TYPE = "application/vnd.in-toto+json";

    /** One signature, with the field names that DSSE gives it. */
    public record Signature(String keyid, String sig) {}

    /** Signs a file. The predicate ties it to the other files of its run. */
    public static Envelope sign(Path file, Map<String, String> predicate, SigningKey key) throws IOException {
        ObjectNode statement = Json.MAPPER.createObjectNode().put("_type", "https://in-toto.io/Statement/v1");
        statement
                .putArray("subject")
                .addObject()
                .put("name", String.valueOf(file.getFileName()))
                .putObject("digest")
                .put("sha256", Sha256.ofFile(file));
        statement.put("predicateType", "urn:scopehaven:export:1");
        new TreeMap<>(predicate).forEach(statement.putObject("predicate")::put);

        String json = Json.write(statement);
        byte[] payload = json.getBytes(UTF_8);
        String signed = "DSSEv1 " + PAYLOAD_TYPE.length() + " " + PAYLOAD_TYPE + " " + payload.length + " " + json;
        Base64.Encoder base64 = Base64.getEncoder();
        return new Envelope(
                PAYLOAD_TYPE,
                base64.encodeToString(payload),
                List.of(new Signature(key.id(), base64.encodeToString(key.sign(signed.getBytes(UTF_8))))));
    }
}
