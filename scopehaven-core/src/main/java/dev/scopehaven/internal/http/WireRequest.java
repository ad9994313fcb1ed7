package dev.scopehaven.internal.http;

import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A request with every value filled in and encoded.
 *
 * @param target the path and query below the base URL
 */
public record WireRequest(
        String method,
        String target,
        List<Header> headers,
        @Nullable ByteBuffer body) {

    public String path() {
        int query = target.indexOf('?');
        return query < 0 ? target : target.substring(0, query);
    }

    public byte[] content() {
        byte[] content = new byte[body == null ? 0 : body.remaining()];
        if (body != null) {
            body.duplicate().get(content);
        }
        return content;
    }

    @Override
    public String toString() {
        return method + " " + path();
    }
}
