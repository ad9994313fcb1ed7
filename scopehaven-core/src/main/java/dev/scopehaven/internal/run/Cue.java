package dev.scopehaven.internal.run;

import dev.scopehaven.internal.evidence.CaseKind;
import dev.scopehaven.internal.evidence.Expectation;
import dev.scopehaven.internal.plan.ActorSpec;
import dev.scopehaven.internal.plan.Clause;
import dev.scopehaven.internal.plan.EffectSpec;
import dev.scopehaven.internal.plan.Experiment;
import dev.scopehaven.internal.plan.RefusalSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run of the action that is to be made.
 *
 * @param kind whether it is expected to work
 * @param own the case's own effects, where they apply to this run
 */
record Cue(
        String purpose,
        CaseKind kind,
        ActorSpec actor,
        boolean byCaseActor,
        @Nullable List<EffectSpec> own,
        List<RefusalSpec> refusals) {

    /** An effect, and what a match of it means in this run. */
    record Part(EffectSpec effect, Expectation.Role role) {}

    static Cue attempt(Experiment.Row row) {
        return new Cue(
                "the attempt",
                row.kind(),
                row.actor(),
                true,
                row.spec().effects(),
                row.spec().refusals());
    }

    static Cue leadUp(String purpose, ActorSpec actor, Experiment.Row row) {
        return new Cue(
                purpose,
                CaseKind.CONTROL,
                actor,
                actor.equals(row.actor()),
                null,
                row.spec().refusals());
    }

    List<Part> parts(Experiment experiment) {
        List<Part> parts = new ArrayList<>();
        experiment
                .clauses(Clause.Effect.class)
                .forEach(clause -> roleOf(clause).ifPresent(role -> parts.add(new Part(clause.effect(), role))));
        Stream.ofNullable(own)
                .flatMap(List::stream)
                .forEach(effect -> parts.add(new Part(effect, Expectation.Role.REQUIRED)));
        return parts;
    }

    private Optional<Expectation.Role> roleOf(Clause.Effect clause) {
        boolean allowed = kind == CaseKind.CONTROL;
        // With effects of its own, a control still shows whether the check's selectors match, and "never" still holds.
        Expectation.Role whenAllowed = own == null || (clause.effect().count().never() && !overridden(clause.effect()))
                ? Expectation.Role.REQUIRED
                : Expectation.Role.TOLERATED;
        return switch (clause.use()) {
            case CAUSES -> Optional.of(allowed ? whenAllowed : Expectation.Role.FORBIDDEN);
            case LOGS -> Optional.of(allowed ? whenAllowed : Expectation.Role.TELLTALE);
            case LOGS_REFUSAL -> allowed ? Optional.empty() : Optional.of(Expectation.Role.REQUIRED);
            case TOLERATES -> Optional.of(Expectation.Role.TOLERATED);
        };
    }

    private boolean overridden(EffectSpec effect) {
        return own != null
                && own.stream()
                        .anyMatch(each -> each.observer().equals(effect.observer())
                                && Objects.equals(each.subject(), effect.subject()));
    }
}
