package dev.scopehaven.internal.support;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** Something that keeps a check from running, with a message written for the test's author. */
public final class Problem extends RuntimeException {

    private static final long serialVersionUID = 1L;

    /** What broke. */
    public enum Kind {
        DECLARATION,
        AUTHORIZATION,
        CREDENTIAL,
        TARGET,
        SET_UP,
        STEP,
        OBSERVER,
        UNDO,
        CLEAN_UP,
        INTERRUPTED,
        RUN
    }

    private final Kind kind;

    public Problem(Kind kind, String message) {
        this(kind, message, null);
    }

    public Problem(Kind kind, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind;
    }

    /** Explains a throwable from code that is not ours; a problem or an interruption keeps its own meaning. */
    public static Problem from(Kind kind, String what, Throwable thrown) {
        if (thrown instanceof Problem problem) {
            return problem;
        }
        if (thrown instanceof InterruptedException || Thread.currentThread().isInterrupted()) {
            return interrupted();
        }
        return new Problem(kind, what + ": " + thrown, thrown);
    }

    public static Problem interrupted() {
        return new Problem(Kind.INTERRUPTED, "The check was interrupted before this case was finished.");
    }

    public Kind kind() {
        return kind;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
