package dev.scopehaven.junit;

/** A forbidden effect or a leak was seen, or allowed work did not work. */
public final class CheckFailedError extends AssertionError {

    private static final long serialVersionUID = 1L;

    /** Creates the error with the rendered check as its message. */
    public CheckFailedError(String message) {
        super(message, null);
    }
}
