package dev.scopehaven.internal.plan;

import dev.scopehaven.internal.evidence.CaseKind;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** An action, what it does, and the cases that it is run in. */
public record Experiment(List<StepSpec> steps, List<Clause> clauses, List<Row> rows) {

    /** A case on one side of the experiment. */
    public record Row(CaseKind kind, CaseSpec spec) {

        public ActorSpec actor() {
            return spec.actor();
        }

        public Difference difference() {
            return spec.difference();
        }
    }

    public <T extends Clause> Stream<T> clauses(Class<T> type) {
        return clauses.stream().filter(type::isInstance).map(type::cast);
    }

    public List<EffectSpec> effects(Clause.Use use) {
        return clauses(Clause.Effect.class)
                .filter(clause -> clause.use() == use)
                .map(Clause.Effect::effect)
                .toList();
    }

    public List<Value.Slot> canaries() {
        return clauses(Clause.Reveals.class).map(Clause.Reveals::canary).toList();
    }

    public boolean effectsDecide() {
        return clauses.contains(new Clause.EffectsDecide());
    }

    /** Whether all that the action is said to do is to reveal canaries. */
    public boolean readOnly() {
        return !canaries().isEmpty()
                && effects(Clause.Use.CAUSES).stream()
                        .allMatch(effect -> effect.count().never());
    }

    public Timing timing() {
        Duration settle = clauses(Clause.Settle.class)
                .reduce((first, last) -> last)
                .map(Clause.Settle::duration)
                .orElse(null);
        return new Timing(settle, null, null, null);
    }
}
