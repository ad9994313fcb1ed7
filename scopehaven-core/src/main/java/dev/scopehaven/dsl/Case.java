package dev.scopehaven.dsl;

import dev.scopehaven.internal.plan.CaseSpec;
import dev.scopehaven.internal.plan.EffectSpec;
import dev.scopehaven.internal.plan.RefusalSpec;
import dev.scopehaven.internal.support.CheckReturnValue;
import dev.scopehaven.internal.support.Immutable;
import java.util.List;

/**
 * One row of a check: an actor, and at most one difference from the other rows. Cases are immutable.
 *
 * <p>A bare {@link Actor} is a case, and its methods make the others.
 */
@CheckReturnValue
public sealed class Case permits Actor {

    final CaseSpec spec;

    Case(CaseSpec spec) {
        this.spec = spec;
    }

    /**
     * Returns this case with more effects that it must cause; a forbidden case, along with its refusal. One that selects
     * the same events as an effect of an allowed case's check takes its place, and so gives it another count.
     *
     * <pre>{@code
     * allowedFor(ana, ana.repeating(2).expecting(refund.never()))   // a retry succeeds, and refunds nothing
     * }</pre>
     */
    public final Case expecting(Effect... effects) {
        List<EffectSpec> all = Immutable.concat(spec.effects(), Inputs.each(effects, each -> each.spec, "effect"));
        return new Case(new CaseSpec(spec.actor(), spec.difference(), all, spec.refusals(), spec.description()));
    }

    /** Returns this case counting more answers as refusals. */
    public final Case refusedWith(Refusal... refusals) {
        List<RefusalSpec> all = Immutable.concat(spec.refusals(), Inputs.each(refusals, each -> each.spec, "refusal"));
        return new Case(new CaseSpec(spec.actor(), spec.difference(), spec.effects(), all, spec.description()));
    }

    /** Returns this case with the words that follow its actor in the row's name, such as "with a spent approval". */
    public final Case describedAs(String description) {
        return new Case(new CaseSpec(
                spec.actor(),
                spec.difference(),
                spec.effects(),
                spec.refusals(),
                Inputs.text(description, "description")));
    }

    @Override
    public final String toString() {
        return spec.name();
    }
}
