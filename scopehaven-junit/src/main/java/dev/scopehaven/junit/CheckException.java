package dev.scopehaven.junit;

import org.jspecify.annotations.Nullable;

/** A check could not be carried out: its declaration, its authorization, its set-up or an observer broke. */
public final class CheckException extends RuntimeException {

    private static final long serialVersionUID = 1L;

    /** Creates the exception with the rendered check as its message. */
    public CheckException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
