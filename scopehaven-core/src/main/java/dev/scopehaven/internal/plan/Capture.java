package dev.scopehaven.internal.plan;

import dev.scopehaven.internal.support.JsonQuery;
import org.jspecify.annotations.Nullable;

/** A value to take from a step's answer: from its body by a path, or else from a header. */
public record Capture(
        Value.Slot slot, @Nullable JsonQuery path, @Nullable String header) {

    public String source() {
        return path != null ? path.path() : "the header " + header;
    }

    @Override
    public String toString() {
        return slot + " from " + source();
    }
}
