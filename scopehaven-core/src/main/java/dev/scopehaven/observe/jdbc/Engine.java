package dev.scopehaven.observe.jdbc;

import dev.scopehaven.internal.support.Problem;
import dev.scopehaven.observe.Observer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** What differs between database products when taking snapshots. */
interface Engine {

    /** Work on a connection that the engine provides. */
    interface Work<T> {
        T apply(Connection connection) throws SQLException;
    }

    /** Connects to whatever the data source leads to. */
    static Engine of(DataSource source, Observer.Context context) throws SQLException {
        try (Connection connection = source.getConnection()) {
            String product = connection.getMetaData().getDatabaseProductName();
            return switch (product) {
                case "SQLite" -> Sqlite.of(source, connection);
                case "H2" -> H2.of(source, connection, context);
                default ->
                    throw new Problem(
                            Problem.Kind.OBSERVER,
                            "Database.snapshot reads SQLite and H2, but this is " + product + ".");
            };
        }
    }

    /** Returns the first column of every row, as text. */
    static List<String> column(Connection connection, String sql, String... parameters) throws SQLException {
        try (PreparedStatement query = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                query.setString(i + 1, parameters[i]);
            }
            try (ResultSet rows = query.executeQuery()) {
                List<String> values = new ArrayList<>();
                while (rows.next()) {
                    values.add(rows.getString(1));
                }
                return values;
            }
        }
    }

    <T> T read(Work<T> work) throws SQLException;

    List<TableShape> tables(Connection connection) throws SQLException;

    /** Returns something that stays equal until the next commit, or null if the engine cannot tell. */
    default @Nullable Object version() throws SQLException {
        return null;
    }

    boolean hasOpenWriter() throws SQLException;

    /** Whether the database has been replaced by another, so that the engine must be made anew. */
    default boolean isStale() {
        return false;
    }

    default void close() {}
}
