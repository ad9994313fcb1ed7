package dev.scopehaven.dsl;

import dev.scopehaven.internal.plan.Value;
import dev.scopehaven.internal.support.CheckReturnValue;

/**
 * A placeholder for a value that is made afresh in every case, such as the id of that case's own record.
 *
 * <p>Get one from {@link Scope} or {@link Given}, and pass it wherever the DSL takes a value. A captured number stays a
 * number in a JSON body.
 *
 * <pre>{@code
 * get("/orders/{id}", order)   // works
 * get("/orders/" + order)      // throws: the Ref has no value yet
 * }</pre>
 */
@CheckReturnValue
public final class Ref {

    static final String MARK = "[unresolved Ref ";

    final Value value;

    Ref(Value value) {
        this.value = value;
    }

    /**
     * Returns text in which each {@code {}} or {@code {name}} is replaced by the next value, with no escaping.
     *
     * <pre>{@code
     * Ref.text("{}@example.test", scope.unique())
     * }</pre>
     */
    public static Ref text(String template, Object... values) {
        return new Ref(Inputs.template(template, values));
    }

    Value.Slot slot(Value.Slot.Kind kind, String origin) {
        if (value instanceof Value.Slot slot && slot.kind() == kind) {
            return slot;
        }
        throw new IllegalArgumentException("Expected a Ref from " + origin + ", but got " + value + ".");
    }

    @Override
    public String toString() {
        return MARK + value + "]";
    }
}
