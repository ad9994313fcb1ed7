package dev.scopehaven.observe.jdbc;

import static java.util.Objects.requireNonNull;

import dev.scopehaven.dsl.Effect;
import dev.scopehaven.evidence.Basis;
import dev.scopehaven.internal.support.CheckReturnValue;
import dev.scopehaven.internal.support.Immutable;
import dev.scopehaven.observe.Observer;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.sql.DataSource;

/**
 * Watches the app's database. Databases are immutable, so finish configuring one before you pass it to a target.
 *
 * <p>Its events are rows that were inserted, updated or deleted. Their fields are the row's columns; an update also has
 * {@code old.<column>} for each. Table and column names have no letter case, and a table outside the connection's schema
 * is {@code schema.table}.
 *
 * <pre>{@code
 * Database db = Database.snapshot(() -> dataSource);
 *
 * db.table("refunds").inserted().where("order_id", order)   // matches this case's refund
 * db.table("refund").inserted()                             // an error that suggests "refunds"
 * }</pre>
 */
@CheckReturnValue
public final class Database implements Observer {

    private final String name;
    private final Supplier<? extends DataSource> dataSource;
    private final List<String> ignored;

    private Database(String name, Supplier<? extends DataSource> dataSource, List<String> ignored) {
        this.name = name;
        this.dataSource = dataSource;
        this.ignored = ignored;
    }

    /**
     * Returns an observer named {@code db} that compares the tables of a SQLite or H2 database before and after. Its
     * basis is {@link Basis#NET_STATE}: it does not see a write that was undone.
     *
     * @param dataSource asked whenever the database is read, so the app need not have started yet
     */
    public static Database snapshot(Supplier<? extends DataSource> dataSource) {
        return new Database("db", requireNonNull(dataSource, "dataSource"), List.of());
    }

    /** Like {@link #snapshot(Supplier)}, for a data source that already exists. */
    public static Database snapshot(DataSource dataSource) {
        requireNonNull(dataSource, "dataSource");
        return snapshot(() -> dataSource);
    }

    /** Returns this observer under another name, for a target with several databases. */
    public Database named(String name) {
        return new Database(requireNonNull(name, "name"), dataSource, ignored);
    }

    /**
     * Returns this observer blind to some tables and columns, such as {@code "sessions"} or {@code "users.last_seen"}.
     * No effect can select them.
     */
    public Database ignoring(String... tablesAndColumns) {
        List<String> more = Stream.of(tablesAndColumns).map(Snapshot::fold).toList();
        return new Database(name, dataSource, Immutable.concat(ignored, more));
    }

    /** Starts an effect on one table. If there is no such table, the check is an error and sends nothing. */
    public Table table(String table) {
        return new Table(Effect.on(this).about("{}", Snapshot.fold(table)));
    }

    /** Returns the effect of one or more writes to any table that is not ignored. */
    public Effect anyWrite() {
        return Effect.on(this).atLeast(1);
    }

    /** Returns an observer of its own for a table in which the app reports what it did. Pass it to the target too. */
    public AuditTable auditTable(String table) {
        return new AuditTable(Snapshot.fold(table), dataSource);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Basis basis() {
        return Basis.NET_STATE;
    }

    @Override
    public Watch<?> open(Context context) throws SQLException {
        return SnapshotWatch.open(dataSource, new Selection(null, ignored), context);
    }

    @Override
    public String toString() {
        return name;
    }
}
