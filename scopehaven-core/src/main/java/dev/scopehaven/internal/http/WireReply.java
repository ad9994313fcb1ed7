package dev.scopehaven.internal.http;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * As much of a reply as arrived.
 *
 * @param status 0 if not even the status line came
 * @param defect why the reply is not whole, or null if it is
 * @param fatal whether the defect is one that the run cannot go on from: a hang, or a reply past the limit
 */
public record WireReply(
        int status,
        List<Header> headers,
        String body,
        @Nullable String defect,
        boolean fatal) {}
