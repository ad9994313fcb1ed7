package dev.scopehaven.internal.plan;

import dev.scopehaven.internal.evidence.Identity;
import java.util.stream.Stream;

/** How an actor signs in. */
public sealed interface Credential {

    /** Returns the header that carries it. */
    String header();

    /** Returns the way of signing in, in a word. */
    String kind();

    Stream<Value> values();

    /** {@code Authorization: Bearer}. */
    record Bearer(Value.Hidden token) implements Credential {
        @Override
        public String header() {
            return "Authorization";
        }

        @Override
        public String kind() {
            return "bearer";
        }

        @Override
        public Stream<Value> values() {
            return Stream.of(token);
        }
    }

    /** {@code Authorization: Basic}. */
    record Basic(Value user, Value.Hidden password) implements Credential {
        @Override
        public String header() {
            return "Authorization";
        }

        @Override
        public String kind() {
            return "basic";
        }

        @Override
        public Stream<Value> values() {
            return Stream.of(user, password);
        }
    }

    /** A key in a header of its own. */
    record HeaderKey(String header, Value.Hidden key) implements Credential {
        @Override
        public String kind() {
            return header.equalsIgnoreCase("Cookie") ? Identity.COOKIE : "header " + header;
        }

        @Override
        public Stream<Value> values() {
            return Stream.of(key);
        }
    }
}
