package dev.scopehaven.dsl;

/** The stage of a check that has a control, and can be given more cases. Each call returns a new stage. */
public sealed interface Cases permits Chain.Casting {

    /** Names more cases in which the action must work. */
    Cases allowedFor(Case... cases);

    /** Names cases in which the action must be refused, and leave no trace of having worked. */
    Cases forbiddenFor(Case... cases);
}
