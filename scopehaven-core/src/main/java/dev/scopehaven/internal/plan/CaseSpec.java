package dev.scopehaven.internal.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An actor and what sets their case apart.
 *
 * @param effects what this case must cause, or null if the check says that
 * @param description the author's words for the difference, if any
 */
public record CaseSpec(
        ActorSpec actor,
        Difference difference,
        @Nullable List<EffectSpec> effects,
        List<RefusalSpec> refusals,
        @Nullable String description) {

    public static CaseSpec of(ActorSpec actor, Difference difference) {
        return new CaseSpec(actor, difference, null, List.of(), null);
    }

    public String name() {
        return actor.label() + suffix();
    }

    public String suffix() {
        return description == null ? difference.label() : " " + description;
    }
}
