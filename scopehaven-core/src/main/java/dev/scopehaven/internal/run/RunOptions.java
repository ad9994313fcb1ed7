package dev.scopehaven.internal.run;

import dev.scopehaven.internal.authorization.Guard;
import dev.scopehaven.internal.plan.Timing;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The settings that a check runs under. */
public record RunOptions(
        Timing timing, int maxReplyBytes, Function<String, @Nullable String> environment, Guard.Surroundings guard) {}
