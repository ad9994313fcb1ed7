package dev.scopehaven.internal.evidence;

/** Which side of the experiment a case is on. */
public enum CaseKind {
    CONTROL,
    FORBIDDEN
}
