package dev.scopehaven.internal.http;

/** An HTTP header. */
public record Header(String name, String value) {

    public boolean is(String other) {
        return name.equalsIgnoreCase(other);
    }

    /** Leaves the value out, since it may be a credential. */
    @Override
    public String toString() {
        return name;
    }
}
