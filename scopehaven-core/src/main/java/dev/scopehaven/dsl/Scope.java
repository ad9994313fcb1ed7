package dev.scopehaven.dsl;

import dev.scopehaven.internal.plan.Draft;
import dev.scopehaven.internal.plan.Field;
import dev.scopehaven.internal.plan.Value;
import dev.scopehaven.internal.support.CanIgnoreReturnValue;
import dev.scopehaven.internal.support.CheckReturnValue;
import org.jspecify.annotations.Nullable;

/**
 * Where a check is declared: its set-up, its one action, and who may and may not do it.
 *
 * <p>A check's method only declares. Nothing is sent until it returns, and from then on every call here throws.
 *
 * <pre>{@code
 * Ref order = scope.given(ana, post("/orders").json(Map.of("total", 20))).capture("$.id");
 *
 * scope.action(post("/orders/{id}/refund", order))
 *         .causes(db.table("refunds").inserted().where("order_id", order))
 *         .allowedFor(ana)       // fails if ana is refused, or no refund is written
 *         .forbiddenFor(milo);   // fails if a refund is written, whatever milo is told
 * }</pre>
 */
@CheckReturnValue
public final class Scope {

    private final Draft draft;

    Scope(Draft draft) {
        this.draft = draft;
    }

    /** Sets the id that names this check in messages and exports. It must be unique, and the same in every run. */
    public void id(String id) {
        draft.rename(Inputs.text(id, "id"));
    }

    /** Declares that this check does not apply. Nothing is sent, JUnit reports it as skipped, and the run records why. */
    public void notApplicable(String reason) {
        draft.skip(Inputs.text(reason, "reason"));
    }

    /** Returns random text, new in every case, to plant in a record and look for with {@link Action#reveals}. */
    public Ref canary() {
        return new Ref(draft.slot(Value.Slot.Kind.CANARY, "canary", "", null));
    }

    /** Returns a name of lower-case letters and digits that is new in every case. */
    public Ref unique() {
        return new Ref(draft.slot(Value.Slot.Kind.UNIQUE, "unique", "sh", null));
    }

    /** Returns a name that is new in every case: the prefix, a hyphen, and lower-case letters and digits. */
    public Ref unique(String prefix) {
        if (Inputs.text(prefix, "prefix").contains("*")) {
            throw new IllegalArgumentException("A prefix cannot hold a *, but is \"" + prefix + "\".");
        }
        return new Ref(draft.slot(Value.Slot.Kind.UNIQUE, prefix, prefix + "-", null));
    }

    /** Returns a value that a case can vary with {@link Actor#with}. The usual value may itself be a {@link Ref}. */
    public Ref input(String name, @Nullable Object usual) {
        Field input = Inputs.field(Inputs.text(name, "input name"), usual);
        return new Ref(draft.slot(Value.Slot.Kind.INPUT, name, "", input.value()));
    }

    /** Returns a placeholder for one step to fill with {@link Step#capturing}, and later ones to use. */
    public Ref placeholder(String name) {
        return new Ref(draft.slot(Value.Slot.Kind.CAPTURED, Inputs.text(name, "placeholder name"), "", null));
    }

    /** Declares a step of set-up. It runs once for each case, so that each has its own record, and must succeed. */
    @CanIgnoreReturnValue
    public Given given(Actor actor, Step step) {
        return given(step.by(actor));
    }

    /** Declares a step of set-up that the case's own actor takes, unless the step names another; a Java step, say. */
    @CanIgnoreReturnValue
    public Given given(Step step) {
        return new Given(draft, step.spec, false);
    }

    /** Declares a step of set-up that runs once, before all other set-up. Every case shares what it makes. */
    @CanIgnoreReturnValue
    public Given givenOnce(Actor actor, Step step) {
        return givenOnce(step.by(actor));
    }

    /** Declares shared set-up that is taken anonymously, unless the step names an actor; a Java step, say. */
    @CanIgnoreReturnValue
    public Given givenOnce(Step step) {
        return new Given(draft, step.spec, true);
    }

    /**
     * Declares a step that runs after each case has been watched, however it ended; or once at the end, if it is only
     * about what {@code givenOnce} made. It must succeed, or answer 404 or 410.
     */
    public void cleanup(Actor actor, Step step) {
        cleanup(step.by(actor));
    }

    /** Like {@link #cleanup(Actor, Step)}, taken by the case's own actor unless the step names another. */
    public void cleanup(Step step) {
        draft.cleanUp(step.spec);
    }

    /**
     * Starts the check's one action. Its steps run in order, and a case is judged by the last answer that its actor
     * gets. After a refusal, a step that needs a capture which was never made is left out.
     */
    public Action action(Step... steps) {
        return Chain.start(draft, Inputs.each(steps, step -> step.spec, "step"));
    }
}
