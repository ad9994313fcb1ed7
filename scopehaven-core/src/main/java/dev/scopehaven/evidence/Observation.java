package dev.scopehaven.evidence;

import dev.scopehaven.internal.support.CheckReturnValue;
import dev.scopehaven.internal.support.Immutable;
import java.util.List;

/** What an observer saw between two marks, and what it may have missed. */
@CheckReturnValue
public final class Observation {

    private final List<Event> events;
    private final List<String> gaps;
    private final List<String> notes;

    private Observation(List<Event> events, List<String> gaps, List<String> notes) {
        this.events = List.copyOf(events);
        this.gaps = List.copyOf(gaps);
        this.notes = List.copyOf(notes);
    }

    /** Returns an observation that claims to be complete: these events happened, and no others. */
    public static Observation of(List<Event> events) {
        return new Observation(events, List.of(), List.of());
    }

    /** Returns a copy that says why events may be missing. No row that depends on it can pass. */
    public Observation withGap(String cause) {
        return new Observation(events, Immutable.append(gaps, cause), notes);
    }

    /** Returns a copy with a remark that is shown beside the row and does not change its status. */
    public Observation withNote(String note) {
        return new Observation(events, gaps, Immutable.append(notes, note));
    }

    /** Returns the events, in the order they happened where the observer knows it. */
    public List<Event> events() {
        return events;
    }

    /** Returns why events may be missing; empty if none are. */
    public List<String> gaps() {
        return gaps;
    }

    /** Returns the observer's remarks. */
    public List<String> notes() {
        return notes;
    }
}
