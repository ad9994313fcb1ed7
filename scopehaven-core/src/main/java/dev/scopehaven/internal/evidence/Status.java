package dev.scopehaven.internal.evidence;

import java.util.Comparator;
import java.util.stream.Stream;

/** The result of a row or a check, from worst to best. */
public enum Status {
    FAIL,
    ERROR,
    INCONCLUSIVE,
    PASS,
    NOT_APPLICABLE;

    /** Returns the worst of some statuses. Nothing at all earns no pass. */
    public static Status worst(Stream<Status> statuses) {
        return statuses.min(Comparator.naturalOrder()).orElse(ERROR);
    }

    public boolean breaksTheBuild() {
        return this != PASS && this != NOT_APPLICABLE;
    }
}
