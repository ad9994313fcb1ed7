package dev.scopehaven.internal.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonQueryTest {
    private static final JsonNode DOCUMENT = Json.tryParse("""
            {"id": 9007199254740993, "total": 20.50, "none": null, "a b": "c", "empty": [],
             "items": [{"id": 1, "sku": "x"}, {"id": 2, "sku": null}]}
            """).orElseThrow();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            $.id                         | 9007199254740993
            $.total                      | 20.50
            $['a b']                     | c
            $.empty                      | []
            $.items[-1].id               | 2
            $.items[*].id                | 1 2
            $.items[*].sku               | x
            $.items[?(@.sku == 'x')].id  | 1
            $.items.length()             | 2
            """)
    void findsExactValues(String path, String values) {
        assertThat(new JsonQuery(path).find(DOCUMENT)).map(Json::text).containsExactly(values.split(" ", -1));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "$.missing",
                "$.none",
                "$.none.id",
                "$.id.id",
                "$.id[0]",
                "$.items[5]",
                "$.items[-5]",
                "$.items.id",
                "$.empty[*]",
                "$.empty.first()",
                "$.empty.max()",
                "$.id.length()"
            })
    void whatIsNotThereIsNotFound(String path) {
        assertThat(new JsonQuery(path).find(DOCUMENT)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"id", "$.", "$.a b", "$.items[", "$.items[?(@.id ==)]"})
    void aMalformedPathIsRejectedAtOnce(String path) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new JsonQuery(path))
                .withMessageContaining(path);
    }
}
