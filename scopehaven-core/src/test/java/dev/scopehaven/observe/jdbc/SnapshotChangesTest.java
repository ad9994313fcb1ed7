package dev.scopehaven.observe.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.scopehaven.evidence.Event;
import dev.scopehaven.evidence.Observation;
import dev.scopehaven.observe.Watching;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a snapshot makes of the rows that changed, on each product. */
class SnapshotChangesTest {
    @Nested
    class OnSqlite extends Changes {
        OnSqlite() {
            super("SQLite");
        }

        @Test
        void rowsWithANullKeyAreKeptApart() throws Exception {
            app.execute("CREATE TABLE t (id TEXT PRIMARY KEY, n INT)", "INSERT INTO t VALUES (NULL, 1)");

            assertThat(changes("INSERT INTO t VALUES (NULL, 1), (NULL, 2)"))
                    .containsExactly("insert t {id=null, n=1}", "insert t {id=null, n=2}");
        }

        @Test
        void eachStorageClassIsShownAsText() throws Exception {
            app.execute("CREATE TABLE t (a, b, c, d, e TIMESTAMP, f CLOB)");

            assertThat(changes("INSERT INTO t VALUES (9007199254740993, 1.5, x'00ff', NULL, '2027-01-31 10:00', 'é')"))
                    .containsExactly("insert t {a=9007199254740993, b=1.5, c=00ff, d=null, e=2027-01-31 10:00, f=é}");
        }

        @Test
        void aWriteThatWasUndoneIsNoted() throws Exception {
            app.execute("CREATE TABLE t (id INT)");

            Observation seen = app.observe("INSERT INTO t VALUES (1)", "DELETE FROM t");

            assertThat(seen.events()).isEmpty();
            assertThat(seen.notes()).containsExactly("something was committed that left no lasting change");
        }
    }

    @Nested
    class OnH2 extends Changes {
        OnH2() {
            super("H2");
        }

        @ParameterizedTest
        @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                BLOB | X'00ff' | 00ff
                VARBINARY | STRINGTOUTF8('hé') | hé
                CLOB | 'long' | long
                DECIMAL(20,10) | 0.0000000001 | 0.0000000001
                BOOLEAN | TRUE | true
                DATE | '2027-01-31' | 2027-01-31
                TIME(9) | '10:00:00.000000001' | 10:00:00.000000001
                TIMESTAMP(9) | '2027-01-31 10:00:00.000000001' | 2027-01-31T10:00:00.000000001
                TIMESTAMP WITH TIME ZONE | '2027-01-31 10:00:01+02' | 2027-01-31T10:00:01+02:00
                UUID | '123e4567-e89b-12d3-a456-426614174000' | 123e4567-e89b-12d3-a456-426614174000
                JSON | JSON '{"a":1}' | {"a":1}
                INT ARRAY | ARRAY[1, 2] | [1, 2]
                ROW(a INT, b INT) | ROW(1, 2) | ROW (1, 2)
                ENUM('open', 'paid') | 'paid' | paid
                INTERVAL DAY | INTERVAL '2' DAY | INTERVAL '2' DAY
                JAVA_OBJECT | X'00ff' | 00ff
                INT INVISIBLE | 7 | 7
                """)
        void aValueIsShownWholeAndIsNoChangeWhileItStays(String type, String literal, String shown) throws Exception {
            app.execute("CREATE TABLE t (id INT PRIMARY KEY, v " + type + ")");

            assertThat(changes("INSERT INTO t (id, v) VALUES (1, " + literal + ")"))
                    .containsExactly("insert t {id=1, v=" + shown + "}");
            assertThat(changes("UPDATE t SET v = v")).isEmpty();
        }

        @Test
        void aTableOfAnotherSchemaIsNamedWithIt() throws Exception {
            app.execute("CREATE SCHEMA billing", "CREATE TABLE billing.t (id INT)", "CREATE TABLE t (n INT)");

            assertThat(changes("INSERT INTO billing.t VALUES (1)", "INSERT INTO t VALUES (2)"))
                    .containsExactlyInAnyOrder("insert billing.t {id=1}", "insert t {n=2}");
        }

        @Test
        void columnsThatDifferOnlyInCaseAreBothShown() throws Exception {
            app.execute("CREATE TABLE t (\"Note\" INT, \"NOTE\" INT)");

            assertThat(changes("INSERT INTO t VALUES (1, 2)")).containsExactly("insert t {Note=1, NOTE=2}");
        }

        @ParameterizedTest
        @ValueSource(strings = {"MODE=PostgreSQL;DATABASE_TO_LOWER=TRUE", "MODE=MySQL;DATABASE_TO_UPPER=FALSE"})
        void compatibilityModesAreRead(String settings) throws Exception {
            app = AppDatabase.at("jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1;" + settings);
            app.execute("CREATE TABLE t (id INT PRIMARY KEY, n INT)", "INSERT INTO t VALUES (1, 1)");

            assertThat(changes("UPDATE t SET n = 2")).containsExactly("update t {id=1, n=2, old.id=1, old.n=1}");
        }
    }

    abstract static class Changes {
        private final String product;
        AppDatabase app;

        Changes(String product) {
            this.product = product;
        }

        @BeforeEach
        void create(@TempDir Path folder) throws SQLException {
            app = AppDatabase.of(product, folder);
        }

        List<String> changes(String... statements) throws Exception {
            return AppDatabase.lines(app.observe(statements));
        }

        @Test
        void oneWriteAmongManyTablesIsFound() throws Exception {
            app.execute(IntStream.range(0, 120)
                    .mapToObj(i -> "CREATE TABLE t" + i + " (id INT)")
                    .toArray(String[]::new));

            assertThat(changes("INSERT INTO t119 VALUES (1)")).containsExactly("insert t119 {id=1}");
        }

        @Test
        void aCompositeKeyTellsAnUpdateFromANewRow() throws Exception {
            app.execute(
                    "CREATE TABLE t (a INT, n INT, b INT, PRIMARY KEY (b, a))",
                    "INSERT INTO t VALUES (1, 0, 1), (1, 0, 2)");

            assertThat(changes("UPDATE t SET n = 5 WHERE b = 1", "UPDATE t SET b = 3 WHERE b = 2"))
                    .containsExactlyInAnyOrder(
                            "update t {a=1, n=5, b=1, old.a=1, old.n=0, old.b=1}",
                            "insert t {a=1, n=0, b=3}",
                            "delete t {a=1, n=0, b=2}");
        }

        @Test
        void duplicateRowsWithoutAKeyAreCounted() throws Exception {
            app.execute("CREATE TABLE t (n INT)", "INSERT INTO t VALUES (1), (2), (2)");

            assertThat(changes("INSERT INTO t VALUES (1)", "DELETE FROM t WHERE n = 2"))
                    .containsExactly("insert t {n=1}", "delete t {n=2}", "delete t {n=2}");
        }

        @ParameterizedTest
        @ValueSource(strings = {"order", "two words", "a\"b", "it's", "x; DROP TABLE y --", "a%_", "a.b", "größe", "?"})
        void anyNameCanBeATableOrAColumn(String name) throws Exception {
            String quoted = '"' + name.replace("\"", "\"\"") + '"';
            app.execute("CREATE TABLE " + quoted + " (" + quoted + " INT PRIMARY KEY)");
            String folded = name.toLowerCase(Locale.ROOT);

            assertThat(changes("INSERT INTO " + quoted + " VALUES (1)"))
                    .containsExactly("insert " + folded + " {" + folded + "=1}");
        }

        @ParameterizedTest
        @ValueSource(strings = {"DROP TABLE t", "ALTER TABLE t ADD COLUMN n INT", "CREATE TABLE u (id INT)"})
        void aChangeOfSchemaIsAGap(String change) throws Exception {
            app.execute("CREATE TABLE t (id INT)");

            assertThat(app.observe(change).gaps()).containsExactly("a table was created, altered or dropped");
        }

        @ParameterizedTest
        @ValueSource(strings = {"", ", PRIMARY KEY (a, b)"})
        void theChangesTurnTheEarlierRowsIntoTheLaterOnes(String key) throws Exception {
            Random random = new Random(7);
            try (Connection connection = app.source().getConnection()) {
                AppDatabase.execute(connection, "CREATE TABLE t (a INT, b INT, n INT" + key + ")");
                List<List<String>> replayed = new ArrayList<>();
                try (Watching<?> watch = app.watch()) {
                    for (int round = 0; round < 60; round++) {
                        for (int i = random.nextInt(6); i > 0; i--) {
                            writeAtRandom(connection, random, !key.isEmpty());
                        }
                        watch.sinceLastMark().events().forEach(event -> replay(event, replayed));

                        assertThat(replayed)
                                .as("round %d", round)
                                .containsExactlyInAnyOrderElementsOf(rows(connection));
                    }
                }
            }
        }

        private static void writeAtRandom(Connection connection, Random random, boolean keyed) throws SQLException {
            int a = random.nextInt(3);
            int b = random.nextInt(3);
            String n = List.of("NULL", "0", "1").get(random.nextInt(3));
            String delete = "DELETE FROM t WHERE a = " + a + " AND b = " + b;
            String insert = "INSERT INTO t VALUES (" + a + ", " + b + ", " + n + ")";
            switch (random.nextInt(4)) {
                case 0 -> AppDatabase.execute(connection, delete);
                case 1 -> AppDatabase.execute(connection, "UPDATE t SET n = " + n + " WHERE a = " + a);
                default -> AppDatabase.execute(connection, keyed ? delete : "SELECT 1", insert);
            }
        }

        private static void replay(Event event, List<List<String>> rows) {
            Function<String, List<String>> row = prefix -> Stream.of("a", "b", "n")
                    .map(name -> event.fields().get(prefix + name))
                    .toList();
            if (!event.kind().equals(Event.INSERT)) {
                assertThat(rows.remove(row.apply(event.kind().equals(Event.UPDATE) ? Event.OLD : "")))
                        .isTrue();
            }
            if (!event.kind().equals(Event.DELETE)) {
                rows.add(row.apply(""));
            }
        }

        private static List<List<String>> rows(Connection connection) throws SQLException {
            List<List<String>> rows = new ArrayList<>();
            try (Statement query = connection.createStatement();
                    ResultSet result = query.executeQuery("SELECT a, b, n FROM t")) {
                while (result.next()) {
                    rows.add(Arrays.asList(result.getString(1), result.getString(2), result.getString(3)));
                }
            }
            return rows;
        }
    }
}
