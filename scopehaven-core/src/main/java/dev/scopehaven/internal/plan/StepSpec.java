package dev.scopehaven.internal.plan;

import dev.scopehaven.internal.support.Immutable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One step.
 *
 * @param actor who takes it, or null for the case's actor
 * @param awaited effects that must have happened before the next step
 */
public record StepSpec(
        Operation operation,
        @Nullable String name,
        @Nullable ActorSpec actor,
        List<Capture> captures,
        List<EffectSpec> awaited) {

    public static StepSpec of(Operation operation) {
        return new StepSpec(operation, null, null, List.of(), List.of());
    }

    public StepSpec doing(Operation other) {
        return new StepSpec(other, name, actor, captures, awaited);
    }

    public StepSpec named(String newName) {
        return new StepSpec(operation, newName, actor, captures, awaited);
    }

    public StepSpec by(ActorSpec other) {
        return new StepSpec(operation, name, other, captures, awaited);
    }

    public StepSpec capturing(Capture capture) {
        return new StepSpec(operation, name, actor, Immutable.append(captures, capture), awaited);
    }

    public StepSpec awaiting(List<EffectSpec> effects) {
        return new StepSpec(operation, name, actor, captures, Immutable.concat(awaited, effects));
    }

    public String label() {
        return operation.label();
    }

    /** Returns the placeholders that it sends or fills, leaving its actor's aside. */
    public Stream<Value.Slot> slots() {
        return Stream.concat(
                operation.values().flatMap(Value::slots), captures.stream().map(Capture::slot));
    }

    @Override
    public String toString() {
        return (name == null ? "" : name + ": ")
                + operation
                + (actor == null ? "" : " by " + actor.label())
                + (captures.isEmpty() ? "" : " capturing " + captures)
                + (awaited.isEmpty() ? "" : " awaiting " + awaited);
    }
}
