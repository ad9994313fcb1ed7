package dev.scopehaven.internal.support;

import com.fasterxml.jackson.databind.JsonNode;
import com.jayway.jsonpath.Configuration;
import com.jayway.jsonpath.JsonPath;
import com.jayway.jsonpath.JsonPathException;
import com.jayway.jsonpath.Option;
import com.jayway.jsonpath.spi.json.JacksonJsonNodeJsonProvider;
import com.jayway.jsonpath.spi.mapper.JacksonMappingProvider;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;

/** A JSON path that is known to be well formed. */
public record JsonQuery(String path) {

    // Built in full, so that defaults which the user's tests set on JsonPath do not reach it.
    private static final Configuration CONFIGURATION = Configuration.builder()
            .jsonProvider(new JacksonJsonNodeJsonProvider(Json.MAPPER))
            .mappingProvider(new JacksonMappingProvider(Json.MAPPER))
            .options(EnumSet.noneOf(Option.class))
            .build();

    public JsonQuery {
        if (!path.startsWith("$")) {
            throw new IllegalArgumentException(
                    "The JSON path \"" + path + "\" must start with $, as in \"$." + path + "\".");
        }
        // JsonPath would read the path as if the bracket were not there.
        if (path.strip().endsWith("[")) {
            throw new IllegalArgumentException("\"" + path + "\" is not a JSON path: its last [ is not closed.");
        }
        try {
            JsonPath.compile(path);
        } catch (JsonPathException e) {
            throw new IllegalArgumentException("\"" + path + "\" is not a JSON path: " + e.getMessage(), e);
        }
    }

    /** Returns every value at this path, apart from nulls. */
    public List<JsonNode> find(JsonNode document) {
        if (path.equals("$")) {
            return document.isNull() ? List.of() : List.of(document);
        }
        JsonPath compiled = JsonPath.compile(path);
        JsonNode result;
        try {
            Object read = compiled.read(document, CONFIGURATION);
            result = read instanceof JsonNode node ? node : Json.MAPPER.valueToTree(read);
        } catch (JsonPathException | IndexOutOfBoundsException absent) {
            // The second comes from first() or last() of an empty array.
            return List.of();
        }
        List<JsonNode> found = new ArrayList<>();
        if (compiled.isDefinite() || !result.isArray()) {
            found.add(result);
        } else {
            result.forEach(found::add);
        }
        return found.stream().filter(node -> !node.isNull()).toList();
    }

    @Override
    public String toString() {
        return path;
    }
}
