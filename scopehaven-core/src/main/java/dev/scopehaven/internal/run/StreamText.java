package dev.scopehaven.internal.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.scopehaven.internal.support.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Puts together text that a server-sent or line-delimited stream delivered in pieces. */
final class StreamText {

    private StreamText() {}

    /** Returns, for each place in the stream's messages, all the strings that stood there, in order. */
    static String joined(String stream) {
        Map<String, StringBuilder> places = new LinkedHashMap<>();
        stream.lines().forEach(line -> {
            boolean event = line.startsWith("data:");
            String payload = (event ? line.substring("data:".length()) : line).strip();
            Optional<JsonNode> message = looksLikeJson(payload) ? Json.tryParse(payload) : Optional.empty();
            if (message.isPresent()) {
                collect(message.get(), "", places);
            } else if (event) {
                places.computeIfAbsent("", unused -> new StringBuilder()).append(payload);
            }
        });
        return String.join("!", places.values());
    }

    private static boolean looksLikeJson(String payload) {
        return payload.length() > 1
                && List.of("{}", "[]", "\"\"").contains("" + payload.charAt(0) + payload.charAt(payload.length() - 1));
    }

    private static void collect(JsonNode node, String place, Map<String, StringBuilder> places) {
        if (node.isTextual()) {
            places.computeIfAbsent(place, unused -> new StringBuilder()).append(node.asText());
        } else if (node.isArray()) {
            node.forEach(item -> collect(item, place + "[]", places));
        } else {
            node.properties().forEach(member -> collect(member.getValue(), place + "." + member.getKey(), places));
        }
    }
}
