package dev.scopehaven.internal.signing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CanonicalJsonTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            { "b": [2, 1], "a": {"z": null, "Z": true} } | {"a":{"Z":true,"z":null},"b":[2,1]}
            [20.00, 2e1, -0, 1e21, 0.00000012]           | [20,20,0,1e+21,1.2e-7]
            ["\\u00e9\\/", "\\u000A\\u001F"]             | ["é/","\\n\\u001f"]
            {"Ａ": 1, "😀": 2}                            | {"😀":2,"Ａ":1}
            """)
    void theHashIsThatOfTheCanonicalForm(String json, String canonical) {
        assertThat(Sha256.ofJson(json)).isEqualTo(Sha256.of(canonical.getBytes(UTF_8)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"a\":1,\"a\":2}", "{} x", "{", "[1e999]"})
    void whatHasNoCanonicalFormIsRejected(String json) {
        assertThatIllegalArgumentException().isThrownBy(() -> Sha256.ofJson(json));
    }

    /** The property names a folder that holds the test data of RFC 8785 as {@code jcs/input} and {@code jcs/output}. */
    @Test
    @EnabledIfSystemProperty(named = "corpus", matches = ".+")
    void agreesWithTheReferenceVectors() throws IOException {
        Path vectors = Path.of(System.getProperty("corpus"), "jcs");
        String[] names = vectors.resolve("input").toFile().list();

        assertThat(names).isNotEmpty();
        for (String name : names) {
            assertThat(Sha256.ofJson(Files.readString(vectors.resolve("input").resolve(name))))
                    .as(name)
                    .isEqualTo(Sha256.ofFile(vectors.resolve("output").resolve(name)));
        }
    }
}
