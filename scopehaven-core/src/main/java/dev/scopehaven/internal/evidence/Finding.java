package dev.scopehaven.internal.evidence;

import java.util.List;

/** One reason for a status, with the sentence and the events that back it. */
public record Finding(Reason reason, String detail, List<Sighting> events) {

    public Finding(Reason reason, String detail) {
        this(reason, detail, List.of());
    }
}
