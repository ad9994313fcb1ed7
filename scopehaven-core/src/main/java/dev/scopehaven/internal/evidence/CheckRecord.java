package dev.scopehaven.internal.evidence;

import org.jspecify.annotations.Nullable;

/**
 * One attempt at a check, as the run store keeps it. It holds no status: whatever reads it judges it.
 *
 * @param test JUnit's unique id of the test
 * @param source the class, method and line of the check
 * @param authorization the seal of the record that allowed it, or null if nothing was sent
 */
public record CheckRecord(
        String test,
        int attempt,
        Source source,
        @Nullable String authorization,
        boolean finished,
        CheckPlan plan,
        CheckEvidence evidence) {

    /** A place in the author's code; the line is 0 where it is not known. */
    public record Source(
            String className, String method, @Nullable String file, int line) {}

    public CheckRecord numbered(int number) {
        return new CheckRecord(test, number, source, authorization, finished, plan, evidence);
    }

    public CheckRecord with(@Nullable String seal, boolean isFinished, CheckEvidence latest) {
        return new CheckRecord(test, attempt, source, seal, isFinished, plan, latest);
    }
}
