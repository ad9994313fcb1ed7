package dev.scopehaven.dsl;

import dev.scopehaven.internal.plan.Capture;
import dev.scopehaven.internal.plan.Draft;
import dev.scopehaven.internal.plan.EffectSpec;
import dev.scopehaven.internal.plan.StepSpec;
import dev.scopehaven.internal.plan.Value;
import dev.scopehaven.internal.support.CanIgnoreReturnValue;
import dev.scopehaven.internal.support.CheckReturnValue;
import dev.scopehaven.internal.support.JsonQuery;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A step of set-up that has been declared, and whose answer the check can use. */
@CheckReturnValue
public final class Given {

    private final Draft draft;
    private final Consumer<UnaryOperator<StepSpec>> step;

    Given(Draft draft, StepSpec step, boolean shared) {
        this.draft = draft;
        this.step = draft.given(step, shared);
    }

    /**
     * Returns the one value at this JSON path of the answer; {@code "$"} is all of it. If there is none, or more than
     * one, the row is an error. It can be called for several values of one answer.
     */
    public Ref capture(String jsonPath) {
        JsonQuery path = new JsonQuery(jsonPath);
        return capture(jsonPath.equals("$") ? "result" : jsonPath.replaceFirst("^\\$\\.*", ""), path, null);
    }

    /** Returns the value of a header of the reply. If there is none, the row is an error. */
    public Ref captureHeader(String name) {
        return capture(name, null, Inputs.token(name, "header name"));
    }

    /** Makes the set-up wait for effects that this step causes later, so that they are not taken for the action's. */
    @CanIgnoreReturnValue
    public Given awaiting(Effect... effects) {
        List<EffectSpec> awaited = Inputs.each(effects, effect -> effect.spec, "effect");
        step.accept(declared -> declared.awaiting(awaited));
        return this;
    }

    private Ref capture(String name, @Nullable JsonQuery path, @Nullable String header) {
        Value.Slot slot = draft.slot(Value.Slot.Kind.CAPTURED, name, "", null);
        step.accept(declared -> declared.capturing(new Capture(slot, path, header)));
        return new Ref(slot);
    }
}
