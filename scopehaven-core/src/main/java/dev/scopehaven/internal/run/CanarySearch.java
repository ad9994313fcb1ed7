package dev.scopehaven.internal.run;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds canaries in text, through the encodings that apps put on it, up to three deep. */
final class CanarySearch {

    static final int LENGTH = 20;

    /** Either end of a canary gives it away, so that a shortened preview counts. Twelve characters are 60 bits. */
    static final int TELLING = 12;

    private static final int DEPTH = 3;

    private CanarySearch() {}

    /** Returns how the text holds the canary, such as ", base64-encoded"; that is empty where it is plain. */
    static Optional<String> find(String canary, String text) {
        List<String> ends = List.of(canary.substring(0, TELLING), canary.substring(canary.length() - TELLING));
        // Shallowest first, so that the answer names no encoding that played no part.
        return IntStream.rangeClosed(0, DEPTH)
                .mapToObj(depth -> find(ends, text, depth))
                .filter(Optional::isPresent)
                .findFirst()
                .flatMap(how -> how);
    }

    private static Optional<String> find(List<String> ends, String text, int depth) {
        if (depth == 0) {
            return ends.stream().anyMatch(text.toLowerCase(Locale.ROOT)::contains) ? Optional.of("") : Optional.empty();
        }
        for (Decoding decoding : Decoding.values()) {
            String decoded = decoding.undo(text);
            if (decoded.length() >= TELLING && !decoded.equals(text)) {
                Optional<String> inner = find(ends, decoded, depth - 1);
                if (inner.isPresent()) {
                    return Optional.of(", " + decoding.wording() + inner.get());
                }
            }
        }
        return Optional.empty();
    }
}
