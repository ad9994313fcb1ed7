package dev.scopehaven.observe.jdbc;

import java.util.List;

/**
 * A table as the catalog describes it.
 *
 * @param name what selectors call it
 * @param sql its name, quoted for a query
 * @param key the columns of its primary key; empty if it has none
 */
record TableShape(String name, String sql, List<String> columns, List<String> key) {

    static String quoted(String identifier) {
        return '"' + identifier.replace("\"", "\"\"") + '"';
    }
}
