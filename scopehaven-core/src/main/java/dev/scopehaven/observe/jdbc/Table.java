package dev.scopehaven.observe.jdbc;

import dev.scopehaven.dsl.Effect;
import dev.scopehaven.evidence.Event;
import dev.scopehaven.internal.support.CheckReturnValue;

/** The start of an effect on one table of a {@link Database}. */
@CheckReturnValue
public final class Table {

    private final Effect anyRow;

    Table(Effect anyRow) {
        this.anyRow = anyRow;
    }

    /** Returns the effect of a row being added. */
    public Effect inserted() {
        return anyRow.ofKind(Event.INSERT);
    }

    /** Returns the effect of a row being changed. A snapshot can tell that only in a table with a primary key. */
    public Effect updated() {
        return anyRow.ofKind(Event.UPDATE);
    }

    /** Returns the effect of a row being removed. */
    public Effect deleted() {
        return anyRow.ofKind(Event.DELETE);
    }

    /** Returns the effect of one or more rows being added, changed or removed. */
    public Effect written() {
        return anyRow.atLeast(1);
    }
}
