package dev.scopehaven.dsl;

import dev.scopehaven.internal.support.CanIgnoreReturnValue;
import dev.scopehaven.internal.support.CheckReturnValue;

/** The stage of a check that has a control, and can be given more cases. Each call returns a new stage. */
@CheckReturnValue
public sealed interface Cases permits Chain.Casting {

    /** Names more cases in which the action must work. */
    Cases allowedFor(Case... cases);

    /** Names cases in which the action must be refused, and leave no trace of having worked. */
    @CanIgnoreReturnValue
    Cases forbiddenFor(Case... cases);

    /** Ends a check that is only about the action working. Without this, a chain with no forbidden case is an error. */
    void withNoForbiddenCase();
}
