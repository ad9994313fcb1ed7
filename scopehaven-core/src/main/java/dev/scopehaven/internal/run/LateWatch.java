package dev.scopehaven.internal.run;

import dev.scopehaven.evidence.Event;
import dev.scopehaven.internal.plan.Value;
import dev.scopehaven.internal.support.Problem;
import dev.scopehaven.observe.Observer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Keeps looking for the effects of closed windows until the test class ends.
 *
 * <p>An effect is put down to a case only if nothing else could have caused it. So the watch looks away while the
 * author's lifecycle methods and ordinary tests run, and gives up an id that the app has handed out again.
 */
final class LateWatch {

    /** What ran since the last look. */
    enum Period {
        /** Only cases of checks. */
        QUIET,
        /** JUnit and its other extensions, which may have reset the database. */
        BETWEEN_TESTS,
        /** The author's own set-up or clean-up. */
        OTHER_CODE,
        /** An ordinary test, whose effects may also come late. */
        ORDINARY_TEST
    }

    private final Watches watches;
    private final List<Vigil> vigils = new ArrayList<>();
    private final Map<Value.Slot, String> sources = new HashMap<>();

    LateWatch(Watches watches) {
        this.watches = watches;
    }

    void add(Vigil vigil) {
        vigils.add(vigil);
    }

    List<Observer> observers() {
        return vigils.stream().map(Vigil::observer).distinct().toList();
    }

    void retire(Predicate<Vigil> which) {
        vigils.removeIf(which);
    }

    void look(Period period) {
        if (period == Period.OTHER_CODE || period == Period.ORDINARY_TEST) {
            retire(vigil -> !vigil.pinned());
        }
        look(List.copyOf(vigils), period);
    }

    /** Runs the author's own code, looking just before it and away while it runs. */
    void lookAwayDuring(Runnable code) {
        look(Period.QUIET);
        try {
            code.run();
        } finally {
            look(Period.OTHER_CODE);
        }
    }

    /** Waits until every effect has been looked for as long as its tail. */
    void awaitTail() {
        awaitTail(List.copyOf(vigils));
    }

    /**
     * Notes an id that a step has captured.
     *
     * @param source the route and path that it came from
     */
    void captured(Value.Slot slot, String source, String value) {
        sources.put(slot, source);
        retire(vigil -> vigil.reliesOn(value) && vigil.capturedBy(other -> source.equals(sources.get(other))));
        // From another route it is most likely another table's id, unless the database was reset meanwhile.
        List<Vigil> doubtful = vigils.stream()
                .filter(vigil -> vigil.reliesOn(value) && vigil.outlivedOtherCode())
                .toList();
        look(doubtful, Period.OTHER_CODE);
        awaitTail(doubtful);
        vigils.removeAll(doubtful);
    }

    private void awaitTail(List<Vigil> some) {
        some.forEach(vigil -> Pace.sleep(vigil.tailLeftNanos()));
        look(some, Period.QUIET);
    }

    private void look(List<Vigil> some, Period period) {
        Moment now = watches.now(some.stream().map(Vigil::observer).distinct().toList());
        IdentityHashMap<Moment.Mark, List<Event>> since = new IdentityHashMap<>();
        Set<Vigil> lost = new HashSet<>();
        for (Vigil vigil : some) {
            if (period == Period.OTHER_CODE || period == Period.ORDINARY_TEST) {
                vigil.skipTo(now, period == Period.ORDINARY_TEST);
                continue;
            }
            try {
                List<Event> events = since.computeIfAbsent(
                        vigil.from().marks().get(vigil.observer()),
                        unused -> vigil.from().until(now, vigil.observer()).events());
                if (period == Period.QUIET) {
                    vigil.advance(now, events);
                } else if (events.stream().anyMatch(event -> event.kind().equals(Event.DELETE))) {
                    vigil.skipTo(now, false);
                } else {
                    vigil.advance(
                            now,
                            events.stream()
                                    .filter(event ->
                                            vigil.pinned() && !event.kind().equals(Event.UPDATE))
                                    .toList());
                }
            } catch (Problem problem) {
                vigil.lose(problem, period != Period.QUIET);
                lost.add(vigil);
            }
        }
        vigils.removeAll(lost);
    }
}
