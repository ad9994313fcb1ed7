package dev.scopehaven.internal.evidence;

import dev.scopehaven.internal.support.Problem;

/** Something that broke while a case ran. It makes the row an error, unless a violation was seen. */
public record Mishap(Problem.Kind kind, String message) {

    public static Mishap of(Problem problem) {
        return new Mishap(problem.kind(), problem.getMessage());
    }
}
