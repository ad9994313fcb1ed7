package dev.scopehaven.internal.run;

import static java.util.stream.Collectors.joining;

import dev.scopehaven.evidence.Event;
import dev.scopehaven.internal.evidence.Selector;
import dev.scopehaven.internal.evidence.Sighting;
import dev.scopehaven.internal.support.Sensitive;
import dev.scopehaven.internal.verdict.Match;
import dev.scopehaven.observe.Observer;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns events into what is stored of them: all that a verdict can depend on, and little else. */
final class Sightings {

    static final int MOST_RELEVANT = 10_000;

    private static final int MOST_UNRELATED = 5;
    private static final int LONGEST_VALUE = 500;

    private Sightings() {}

    /** @param seenAt when the event was first seen, which stands in if its observer does not know when it happened */
    static Sighting of(Observer observer, Event event, int step, long startedAt, long seenAt, boolean late) {
        long atMs = TimeUnit.NANOSECONDS.toMillis(event.nanoTime().orElse(seenAt) - startedAt);
        return new Sighting(
                observer.name(),
                event.kind(),
                event.subject(),
                event.fields(),
                step,
                atMs,
                event.nanoTime().isPresent(),
                late);
    }

    /** Adds, beside each field that holds a sought canary in some encoding, the canary in plain. */
    static Sighting decoded(Sighting event, List<Watched> effects) {
        List<String> canaries = effects.stream()
                .filter(effect -> Match.concerns(effect.expectation().selector(), event))
                .flatMap(effect -> effect.canaries().stream())
                .distinct()
                .toList();
        if (canaries.isEmpty()) {
            return event;
        }
        Map<String, @Nullable String> fields = new LinkedHashMap<>(event.fields());
        event.fields().forEach((name, value) -> {
            String found = canaries.stream()
                    .filter(canary -> !Match.contains(value, canary))
                    .filter(canary ->
                            CanarySearch.find(canary, name + "\t!" + value).isPresent())
                    .collect(joining(" "));
            if (!found.isEmpty()) {
                fields.put(name + "[decoded]", found);
            }
        });
        return event.with(fields);
    }

    static boolean isRelevant(Sighting event, List<Watched> effects) {
        return effects.stream()
                .map(effect -> effect.expectation().selector())
                .anyMatch(selector -> Match.of(selector, event) != Match.NO || Match.isNearMiss(selector, event));
    }

    /** Keeps a few events that no selector could match, with only the fields that show why. */
    static List<Sighting> sample(List<Sighting> unrelated, List<Watched> effects) {
        return unrelated.stream()
                .sorted(Comparator.comparing(event -> !concernsAny(event, effects)))
                .limit(MOST_UNRELATED)
                .map(event -> withFields(
                        event,
                        (name, value) -> value,
                        name -> concernsAny(event, effects) && isAskedFor(name, effects)))
                .toList();
    }

    /** Hides what looks like a credential and shortens long values, except where a selector depends on them. */
    static Sighting trimmed(Sighting event, List<Watched> effects) {
        return withFields(
                event,
                (name, value) -> {
                    if (isAskedFor(name, effects) || holdsSoughtText(value, effects)) {
                        return value;
                    }
                    if (Sensitive.isCredential(name)) {
                        return "[REDACTED]";
                    }
                    return value.length() > LONGEST_VALUE
                            ? "(" + value.length() + " characters)"
                            : Sensitive.scrub(value);
                },
                name -> true);
    }

    private static Sighting withFields(
            Sighting event, BiFunction<String, String, String> change, Predicate<String> keep) {
        Map<String, @Nullable String> fields = new LinkedHashMap<>();
        event.fields().forEach((name, value) -> {
            if (keep.test(name)) {
                fields.put(name, value == null ? null : change.apply(name, value));
            }
        });
        return event.with(fields);
    }

    private static boolean concernsAny(Sighting event, List<Watched> effects) {
        return effects.stream()
                .anyMatch(effect -> Match.concerns(effect.expectation().selector(), event));
    }

    private static boolean isAskedFor(String name, List<Watched> effects) {
        return effects.stream()
                .map(Watched::expectation)
                .flatMap(each -> Stream.concat(
                        each.selector().conditions().stream().map(Selector.Condition::field),
                        Stream.of(each.per(), each.actorField(), each.tenantField())))
                .anyMatch(field -> field != null
                        && (Sighting.isPartOf(name, field) || Sighting.isPartOf(name, Event.OLD + field)));
    }

    private static boolean holdsSoughtText(String value, List<Watched> effects) {
        return effects.stream()
                .flatMap(effect -> effect.expectation().selector().conditions().stream())
                .filter(condition -> condition.field() == null || condition.pin() == Selector.Pin.GENERATED)
                .anyMatch(condition -> Match.contains(value, condition.value()));
    }
}
