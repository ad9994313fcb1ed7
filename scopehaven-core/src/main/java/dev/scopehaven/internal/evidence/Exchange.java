package dev.scopehaven.internal.evidence;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One step of the action as the case's actor took it.
 *
 * @param writes whether the request's method is one that changes state
 * @param carried the canaries that the request itself held
 * @param found the canaries in the answer
 * @param curl a command that repeats the request, or null for a Java call
 */
public record Exchange(
        String step,
        boolean writes,
        Answer answer,
        List<String> carried,
        List<Trace> found,
        @Nullable String curl) {

    /** Where a canary showed, such as {@code body, base64-encoded}. */
    public record Trace(String canary, String where) {}
}
