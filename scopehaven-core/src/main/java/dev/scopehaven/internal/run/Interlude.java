package dev.scopehaven.internal.run;

import dev.scopehaven.internal.evidence.Selector;
import dev.scopehaven.internal.evidence.Sighting;
import dev.scopehaven.internal.verdict.Match;
import dev.scopehaven.observe.Observer;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Watches the set-up between two cases, where a forbidden effect that is not tied to its case could otherwise land
 * unseen.
 */
final class Interlude {

    private final List<Observer> observers;
    private final Consumer<Sighting> strays;
    private @Nullable List<Sighting> ofSetUp;
    private @Nullable Moment from;
    private List<Watched> sought = List.of();
    private long startedAt;

    Interlude(List<Observer> observers, Consumer<Sighting> strays) {
        this.observers = observers;
        this.strays = strays;
    }

    /** From here to the first window only set-up acts, which shows what set-up causes. */
    void beginSetUp(Watches watches) {
        from = watches.now(observers);
    }

    void begin(List<Watched> unpinned, OpenWindow closed, Moment end) {
        sought = unpinned;
        startedAt = closed.startedAt();
        from = unpinned.isEmpty() ? null : end;
    }

    /** Gives up the current interlude, since something other than the usual set-up runs in it. */
    void cancel() {
        sought = List.of();
    }

    void end(Moment now) {
        Moment since = from;
        if (since == null) {
            return;
        }
        from = null;
        List<Sighting> events = observers.stream()
                .filter(observer ->
                        since.marks().containsKey(observer) && now.marks().containsKey(observer))
                .flatMap(observer -> since.until(now, observer).events().stream()
                        .map(event -> Sightings.of(observer, event, 0, startedAt, now.nanos(), true)))
                .toList();
        if (ofSetUp == null) {
            ofSetUp = events;
            return;
        }
        for (Watched effect : sought) {
            Selector selector = effect.expectation().selector();
            boolean setUpCausesSuch = ofSetUp.stream()
                    .anyMatch(event -> Match.concerns(selector, event)
                            && (selector.kind() == null || selector.kind().equalsIgnoreCase(event.kind())));
            if (!setUpCausesSuch) {
                events.stream()
                        .filter(effect::matches)
                        .forEach(event -> strays.accept(Sightings.trimmed(event, sought)));
            }
        }
    }
}
