package dev.scopehaven.junit;

/** Nothing wrong was seen, but the evidence cannot carry a pass. The message says what is missing. */
public final class CheckInconclusiveError extends AssertionError {

    private static final long serialVersionUID = 1L;

    /** Creates the error with the rendered check as its message. */
    public CheckInconclusiveError(String message) {
        super(message, null);
    }
}
