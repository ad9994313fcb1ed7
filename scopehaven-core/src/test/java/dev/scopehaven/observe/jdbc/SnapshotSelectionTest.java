package dev.scopehaven.observe.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.scopehaven.evidence.Event;
import dev.scopehaven.observe.Watching;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which tables and columns are watched, and what a selector may name. */
class SnapshotSelectionTest {
    private final AppDatabase app = AppDatabase.h2();
    private final Database db = Database.snapshot(app.source());

    @BeforeEach
    void createTables() throws SQLException {
        app.execute(
                "CREATE TABLE users (id INT PRIMARY KEY, role INT, last_seen INT)",
                "CREATE TABLE sessions (user_id INT)",
                "INSERT INTO users VALUES (1, 0, 0)");
    }

    @Test
    void ignoringHidesOnlyWhatItNames() throws Exception {
        try (Watching<?> watch = Watching.open(db.ignoring("Sessions", "USERS.last_seen"))) {
            app.execute("INSERT INTO sessions VALUES (1)", "UPDATE users SET last_seen = 1");
            assertThat(watch.sinceLastMark().events()).isEmpty();

            app.execute("UPDATE users SET role = 1, last_seen = 2");
            watch.validate(Event.UPDATE, "users", "ROLE", "old.role");
            assertThat(AppDatabase.lines(watch.sinceLastMark()))
                    .containsExactly("update users {id=1, role=1, old.id=1, old.role=0}");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sessions        | insert | user     | id        | no table "user". Did you mean "users"?
            sessions        | insert | users    | rol       | column "rol". Did you mean "role"?
            sessions        |        |          | user_id   | No table has a watched column "user_id"
            sessions        | insert | sessions | user_id   | "sessions" is ignored
            users.last_seen | update | users    | last_seen | no watched column "last_seen"
            users.last_seen | update | sessions | user_id   | has no primary key
            users.lastseen  | insert | users    | id        | to ignore. Did you mean "users.last_seen"?
            """)
    void aSelectorThatCouldNeverMatchIsRejected(
            String ignored, String kind, String table, String column, String message) throws Exception {
        try (Watching<?> watch = Watching.open(db.ignoring(ignored))) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> watch.validate(kind, table, column))
                    .withMessageContaining(message);
        }
    }

    @Test
    void aDatabaseWithoutTablesCannotShowThatNothingWasWritten() throws Exception {
        // Each connection to this URL is a new, empty database.
        try (Watching<?> watch = AppDatabase.at("jdbc:sqlite::memory:").watch()) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> watch.validate(null, null))
                    .withMessageContaining("no table to watch");
        }
    }
}
