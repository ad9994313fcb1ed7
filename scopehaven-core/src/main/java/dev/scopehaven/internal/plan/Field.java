package dev.scopehaven.internal.plan;

/** A named value: a header, a query parameter or a form field. */
public record Field(String name, Value value) {

    @Override
    public String toString() {
        return name + "=" + value;
    }
}
