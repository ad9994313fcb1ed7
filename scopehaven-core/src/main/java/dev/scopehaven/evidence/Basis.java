package dev.scopehaven.evidence;

import java.util.Locale;

/**
 * The kind of evidence that a result rests on, from weakest to strongest.
 *
 * <p>Later releases may add constants, so give a {@code switch} over them a default branch.
 */
public enum Basis {
    /** The target's answers alone. */
    RESPONSE,
    /** Records that the app wrote about itself. They can satisfy a control, but cannot pass a prohibition. */
    APP_REPORTED,
    /** Snapshots taken before and after. They show lasting changes, not a write that was undone. */
    NET_STATE,
    /** A complete log that is held outside the app. */
    OBSERVED;

    /** Returns the spelling used in messages and exports, such as {@code net-state}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
