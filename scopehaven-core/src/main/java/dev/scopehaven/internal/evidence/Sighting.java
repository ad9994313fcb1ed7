package dev.scopehaven.internal.evidence;

import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An event as it is stored.
 *
 * @param step the index of the last step that had begun; recorded only where a selector asks about order
 * @param atMs when it happened or was first seen, from the start of the action
 * @param exact whether the observer knows when it happened
 * @param late whether it came after its window had closed
 */
public record Sighting(
        String observer,
        String kind,
        String subject,
        Map<String, @Nullable String> fields,
        int step,
        long atMs,
        boolean exact,
        boolean late) {

    /** Returns the name under which a field is stored. An exact match wins over one in another letter case. */
    public Optional<String> key(String field) {
        return fields.containsKey(field)
                ? Optional.of(field)
                : fields.keySet().stream().filter(field::equalsIgnoreCase).findFirst();
    }
}
