package dev.scopehaven.observe.jdbc;

import dev.scopehaven.evidence.Observation;
import dev.scopehaven.internal.support.Problem;
import dev.scopehaven.observe.Observer;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Watches a database by comparing snapshots. */
final class SnapshotWatch implements Observer.Watch<Snapshot> {

    private final Supplier<? extends DataSource> dataSource;
    private final Selection selection;
    private final Observer.Context context;
    private @Nullable DataSource connected;
    private @Nullable Engine engine;
    private @Nullable Snapshot last;

    private SnapshotWatch(Supplier<? extends DataSource> dataSource, Selection selection, Observer.Context context) {
        this.dataSource = dataSource;
        this.selection = selection;
        this.context = context;
    }

    static SnapshotWatch open(Supplier<? extends DataSource> dataSource, Selection selection, Observer.Context context)
            throws SQLException {
        SnapshotWatch watch = new SnapshotWatch(dataSource, selection, context);
        var unused = watch.engine();
        return watch;
    }

    @Override
    public Snapshot mark() throws SQLException {
        last = Snapshot.take(engine(), selection, last);
        return last;
    }

    @Override
    public Observation between(Snapshot earlier, Snapshot later) {
        Observation seen = Observation.of(earlier.changesUntil(later));
        if (!earlier.tables().keySet().equals(later.tables().keySet())) {
            return seen.withGap("a table was created, altered or dropped");
        }
        boolean committed = !Objects.equals(earlier.version(), later.version());
        return committed && seen.events().isEmpty() && selection.isEverything()
                ? seen.withNote("something was committed that left no lasting change")
                : seen;
    }

    @Override
    public List<String> inFlight() throws SQLException {
        return engine().hasOpenWriter() ? List.of("an open writing transaction") : List.of();
    }

    @Override
    public void validate(@Nullable String kind, @Nullable String subject, Set<String> fields) throws SQLException {
        Engine current = engine();
        new Catalog(current.read(current::tables), selection).validate(kind, subject, fields);
    }

    @Override
    public void close() {
        if (engine != null) {
            engine.close();
            engine = null;
        }
    }

    /** Follows the app to a new database, which a test class may give it before every test. */
    @SuppressWarnings("ReferenceEquality") // A data source that is equal may still lead somewhere else.
    private Engine engine() throws SQLException {
        DataSource source = dataSource.get();
        if (source == null) {
            throw new Problem(
                    Problem.Kind.OBSERVER, "The DataSource of Database.snapshot is null. Has the app started?");
        }
        if (engine == null || source != connected || engine.isStale()) {
            close();
            engine = Engine.of(source, context);
            connected = source;
        }
        return engine;
    }
}
