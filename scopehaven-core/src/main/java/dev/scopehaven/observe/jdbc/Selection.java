package dev.scopehaven.observe.jdbc;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of a database that an observer reads.
 *
 * @param only the one table to read, or null for all
 */
record Selection(@Nullable String only, List<String> ignored) {

    boolean reads(String table) {
        return (only == null || only.equals(table)) && !ignored.contains(table);
    }

    boolean reads(String table, String column) {
        return !ignored.contains(table + "." + column);
    }

    boolean isEverything() {
        return only == null && ignored.isEmpty();
    }
}
