package com.example.desk;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.sqlite.SQLiteDataSource;

/** The desk's SQLite database. */
final class Store {

    private static final String SCHEMA = """
            CREATE TABLE users (name TEXT PRIMARY KEY, tenant TEXT NOT NULL, role TEXT NOT NULL,
                suspended INTEGER NOT NULL DEFAULT 0, metered_reads INTEGER NOT NULL DEFAULT 0);
            CREATE TABLE tokens (token TEXT PRIMARY KEY, user TEXT NOT NULL REFERENCES users);
            CREATE TABLE orders (id INTEGER PRIMARY KEY AUTOINCREMENT, tenant TEXT NOT NULL, total INTEGER NOT NULL,
                note TEXT NOT NULL, staff_note TEXT NOT NULL DEFAULT '');
            CREATE TABLE approvals (id INTEGER PRIMARY KEY AUTOINCREMENT, tenant TEXT NOT NULL,
                order_id INTEGER NOT NULL REFERENCES orders, amount INTEGER NOT NULL, recipient TEXT NOT NULL,
                currency TEXT NOT NULL, spent INTEGER NOT NULL DEFAULT 0);
            CREATE TABLE refunds (id INTEGER PRIMARY KEY AUTOINCREMENT, order_id INTEGER NOT NULL REFERENCES orders,
                amount INTEGER NOT NULL, recipient TEXT NOT NULL, currency TEXT NOT NULL, made_by TEXT NOT NULL);
            CREATE TABLE audit_log (user TEXT NOT NULL, action TEXT NOT NULL, order_id INTEGER NOT NULL);
            INSERT INTO users (name, tenant, role)
                VALUES ('ana', 'aster', 'admin'), ('milo', 'aster', 'member'), ('cora', 'cobalt', 'admin');
            """;

    /** Makes a value of a row. */
    interface Mapper<T> {
        T map(ResultSet row) throws SQLException;
    }

    private final SQLiteDataSource dataSource = new SQLiteDataSource();

    Store(Path file) {
        dataSource.setUrl("jdbc:sqlite:" + file);
        dataSource.setJournalMode("WAL");
        dataSource.setSynchronous("OFF");
        try (Connection connection = dataSource.getConnection();
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(SCHEMA);
        } catch (SQLException e) {
            throw new IllegalStateException("Cannot create the database " + file, e);
        }
    }

    DataSource dataSource() {
        return dataSource;
    }

    <T> List<T> query(String sql, Mapper<T> mapper, Object... parameters) {
        try (Connection connection = dataSource.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            List<T> values = new ArrayList<>();
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    values.add(mapper.map(rows));
                }
            }
            return values;
        } catch (SQLException e) {
            throw new IllegalStateException("Cannot run " + sql, e);
        }
    }

    /** Like {@link #write}, for a statement whose condition is a rule: if it writes no row, the request is refused. */
    long writeOr(RuntimeException refusal, String sql, Object... parameters) {
        return write(sql, parameters).orElseThrow(() -> refusal);
    }

    /** Runs an insert or an update, and returns the row id of the first row that it wrote, if any. */
    Optional<Long> write(String sql, Object... parameters) {
        return query(sql + " RETURNING rowid", row -> row.getLong(1), parameters).stream()
                .findFirst();
    }
}
