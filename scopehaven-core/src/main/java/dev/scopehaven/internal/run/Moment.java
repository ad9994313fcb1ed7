package dev.scopehaven.internal.run;

import static java.util.Objects.requireNonNull;

import dev.scopehaven.evidence.Observation;
import dev.scopehaven.observe.Observer;
import java.util.Map;

/** A point in time, as each of some observers marked it. */
record Moment(long nanos, Map<Observer, Mark> marks) {

    /** One observer's mark, or the failure to make it. */
    interface Mark {

        /** Returns what happened from this mark to a later one of the same observer. */
        Observation until(Mark later);
    }

    /** @throws Problem if the observer broke at either moment */
    Observation until(Moment later, Observer observer) {
        return requireNonNull(marks.get(observer)).until(requireNonNull(later.marks.get(observer)));
    }
}
