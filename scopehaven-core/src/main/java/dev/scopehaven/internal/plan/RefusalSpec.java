package dev.scopehaven.internal.plan;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.scopehaven.internal.support.JsonQuery;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An answer that the author declares to be a refusal. Every part must hold.
 *
 * @param status the HTTP status, or 0 for a Java call
 * @param thrown what a Java call throws, or null for a request
 */
public record RefusalSpec(int status, @Nullable Class<? extends Throwable> thrown, List<Part> parts) {

    /** One more thing that the reply must show. */
    public sealed interface Part {}

    /** The body holds this text. */
    public record BodyText(String text) implements Part {
        @Override
        public String toString() {
            return "body containing \"" + text + "\"";
        }
    }

    /** The body has this value at this path. */
    public record JsonAt(JsonQuery path, JsonNode value) implements Part {
        @Override
        public String toString() {
            return path + " = " + value;
        }
    }

    /** A header holds this text. */
    public record HeaderText(String name, String text) implements Part {
        @Override
        public String toString() {
            return name + " containing \"" + text + "\"";
        }
    }

    @Override
    public String toString() {
        String head = thrown == null ? String.valueOf(status) : thrown.getName();
        return parts.isEmpty()
                ? head
                : head + " with " + parts.stream().map(Part::toString).collect(joining(" and "));
    }
}
