package dev.scopehaven.internal.plan;

import java.time.Duration;
import java.util.Locale;

/** One thing that the author said of the action. */
public sealed interface Clause {

    /** An effect, and the part that it plays. */
    record Effect(Use use, EffectSpec effect) implements Clause {
        @Override
        public String toString() {
            return use.name().toLowerCase(Locale.ROOT).replace('_', ' ') + " " + effect;
        }
    }

    /** The DSL's verbs for effects. */
    enum Use {
        CAUSES,
        LOGS,
        LOGS_REFUSAL,
        TOLERATES
    }

    /** A canary that the answer holds. */
    record Reveals(Value.Slot canary) implements Clause {
        @Override
        public String toString() {
            return "reveals " + canary;
        }
    }

    /** An answer that counts as a refusal. */
    record RefusedWith(RefusalSpec refusal) implements Clause {
        @Override
        public String toString() {
            return "refused with " + refusal;
        }
    }

    /** Effects and canaries alone decide a forbidden case. */
    record EffectsDecide() implements Clause {
        @Override
        public String toString() {
            return "decided by effects";
        }
    }

    /** The check has no forbidden case, on purpose. */
    record ControlsOnly() implements Clause {
        @Override
        public String toString() {
            return "with no forbidden case";
        }
    }

    /** How long each case is watched. */
    record Settle(Duration duration) implements Clause {
        @Override
        public String toString() {
            return "settles for " + duration.toMillis() + " ms";
        }
    }
}
