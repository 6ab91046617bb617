package datax.connectors.testing.databases;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import datax.connectors.error.ConnectorException;
import datax.connectors.error.ErrorCode;
import datax.connectors.row.Row;
import datax.connectors.spi.SinkInfo;
import datax.connectors.spi.SourceInfo;
import datax.connectors.testing.harness.Jobs;
import datax.connectors.testing.harness.RecordingOutput;
import datax.connectors.testing.harness.Rows;
import datax.connectors.testing.harness.SinkRun;
import datax.connectors.testing.services.Wait;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the stand-in cannot show. */
@ParameterizedClass
@EnumSource(
        value = Database.class,
        names = {"POSTGRESQL", "MARIADB"})
class RealServersIT {
    @Parameter
    Database database;

    @TempDir
    Path folder;

    private void createCollation() {
        database.assumeCaseInsensitiveCollations();
        if (database == Database.POSTGRESQL) {
            database.server()
                    .execute(
                            "CREATE COLLATION IF NOT EXISTS utf8mb4_general_ci (provider = icu, locale = 'und-u-ks-level1', deterministic = false)");
        }
    }

    @ParameterizedTest
    @CsvSource({"at-least-once, PRIMARY KEY", "atomic, PRIMARY KEY", "at-least-once,", "atomic,"})
    void spellingsThatACollationTakesForOneKeyAreAppliedInOrder(String delivery, String constraint) {
        createCollation();
        String table = database.table(
                "k varchar(9) COLLATE utf8mb4_general_ci " + (constraint == null ? "" : constraint) + ", v int",
                "'old', 0");

        List<String> bad = database.write(
                table,
                "'writeMode': 'upsert', 'keyColumns': 'k', 'allowKeyCollisions': true, 'delivery': '" + delivery + "'",
                "a,1",
                "A,2",
                "gone,1",
                "~GÖNE,?",
                "~b,?",
                "B,1",
                "OLD,1",
                "c,1",
                "C,2",
                "c,3");

        assertThat(bad).isEmpty();
        assertThat(database.rows(table)).containsExactly("A|2", "B|1", "OLD|1", "c|3");
    }

    @Test
    void aUserWithOnlySelectReadsInParallelAndIsToldThatWritingIsDenied() {
        String table = database.table("id int PRIMARY KEY, stamp int", "1, 1", "2, 2", "3, 3");
        String partly = database.table("id int, salary int");
        String user = Database.newName();
        String account = database == Database.MARIADB ? user + "@'%'" : user;
        database.server()
                .execute(
                        "CREATE USER " + account + (database == Database.MARIADB ? " IDENTIFIED BY" : " PASSWORD")
                                + " 'Reader123'",
                        "GRANT SELECT ON " + table + " TO " + account,
                        "GRANT SELECT (id) ON " + partly + " TO " + account);
        String login = "'username': '" + user + "', 'password': 'Reader123'";

        assertThat(database.read(
                                table,
                                login + ", 'incremental': {'column': 'stamp', 'lookback': 0, 'stateFile': '"
                                        + folder.resolve("state") + "'}",
                                2)
                        .rows())
                .hasSize(3);
        assertThatThrownBy(() -> database.source(partly, login))
                .hasMessageContaining("Grant the user the missing privilege");
        assertThat(database.read(partly, login + ", 'column': 'id'", 1).rows()).isEmpty();
        assertThatThrownBy(() -> database.sink(table, login, SourceInfo.ofWidth(2), 1))
                .hasMessageContaining("Grant the user the missing privilege");
    }

    @Test
    void aRowThatCommitsAfterTheReadIsFoundWithinTheLookback() throws SQLException {
        String table = database.table("id int, stamp WALLCLOCK", "1, '2024-05-01 10:05:00'");
        String options = "'column': 'id', 'incremental': {'column': 'stamp', 'lookback': '10m', 'stateFile': '%s'}"
                .formatted(folder.resolve("state"));
        try (Connection late = database.server().connect()) {
            late.setAutoCommit(false);
            late.createStatement().execute("INSERT INTO " + table + " VALUES (2, '2024-05-01 10:00:00')");
            assertThat(database.read(table, options, 1).rows()).containsExactly("1");
            late.commit();
        }
        assertThat(database.read(table, options, 1).rows()).containsExactlyInAnyOrder("1", "2");
    }

    @Test
    void aBatchThatLosesADeadlockIsSentAgain() throws SQLException {
        String table = database.table("id int PRIMARY KEY, v int", "1, 0", "2, 0");
        String ballast = database.table("v int");
        try (Connection other = database.server().connect();
                Statement statement = other.createStatement()) {
            other.setAutoCommit(false);
            // PostgreSQL ends the transaction that looks for the deadlock first, and InnoDB the smaller one.
            statement.execute(
                    database == Database.POSTGRESQL
                            ? "SET deadlock_timeout = '1min'"
                            : "INSERT INTO " + ballast + " VALUES (0)" + ", (0)".repeat(99));
            statement.execute("UPDATE " + table + " SET v = 5 WHERE id = 2");
            String session = database == Database.POSTGRESQL ? ", 'session': 'SET deadlock_timeout = 3000'" : "";
            CompletableFuture<List<String>> job = CompletableFuture.supplyAsync(
                    () -> database.write(table, "'writeMode': 'upsert'" + session, "1,1", "2,1"));
            Wait.until("the job waited for the lock", this::someoneWaits);

            statement.execute("UPDATE " + table + " SET v = 5 WHERE id = 1");
            other.commit();

            assertThat(job.join()).isEmpty();
        }
        assertThat(database.rows(table)).containsExactly("1|1", "2|1");
    }

    @Test
    void aLockThatIsNeverReleasedEndsTheJob() throws SQLException {
        String table = database.table("id int PRIMARY KEY, v int", "1, 0");
        try (Connection other = database.server().connect()) {
            other.setAutoCommit(false);
            other.createStatement().execute("UPDATE " + table + " SET v = 5");

            assertThatThrownBy(() -> database.write(table, "'writeMode': 'upsert', 'lockTimeout': '10ms'", "1,1"))
                    .hasMessageContaining("Another transaction may hold a lock");
        }
    }

    @Test
    void aReadThatLosesItsServerFails() {
        database.assumeServerProcess();
        String table = database.table("id int");
        database.write(
                table, "", IntStream.range(0, 1000).mapToObj(Integer::toString).toArray(String[]::new));
        RecordingOutput output = new RecordingOutput(0) {
            @Override
            public void send(Row row) {
                if (row.position() == 1) {
                    crashAndRestart();
                }
            }
        };
        // The result is too large for the buffers of the connection.
        String options = "'column': ['id', 'REPEAT(\\u0027x\\u0027, 100000) AS filler']";

        assertThatThrownBy(() -> Jobs.read(database.source(table, options), SinkInfo.of("a test"), 1, output))
                .isInstanceOfSatisfying(
                        ConnectorException.class,
                        failure -> assertThat(failure.code()).isEqualTo(ErrorCode.CONNECTION));
    }

    @ParameterizedTest
    @ValueSource(strings = {"insert", "overwrite"})
    void aWriteGoesOnAfterItsServerHasCrashedAndLosesNoCommit(String mode) {
        database.assumeServerProcess();
        String table = database.table("id int");
        String lazy = database == Database.POSTGRESQL ? ", 'session': 'SET synchronous_commit = off'" : "";
        try (SinkRun run =
                database.sink(table, "'batchSize': 10, 'writeMode': '" + mode + "'" + lazy, SourceInfo.ofWidth(1), 1)) {
            run.write(
                    0,
                    IntStream.range(0, 100)
                            .mapToObj(id -> {
                                // After a bad row the task has no batch under way, so no commit is in doubt.
                                if (id == 56) {
                                    crashAndRestart();
                                }
                                return Rows.parse(id == 55 ? "bad" : Integer.toString(id));
                            })
                            .iterator());
            run.commit();
        }
        assertThat(database.rows(table)).hasSize(99).doesNotHaveDuplicates();
    }

    @Test
    void aReadThatFailsFetchesNoMore() {
        String table = Database.newName();
        String zeros = database.table("n int");
        // An index makes MySQL stream the join. It would buffer a hash join first.
        database.server()
                .execute(
                        "INSERT INTO " + zeros + " VALUES (0)" + ", (0)".repeat(999),
                        "CREATE INDEX " + zeros + "n ON " + zeros + " (n)");
        database.server()
                .execute("CREATE VIEW " + table + " AS SELECT "
                        + (database == Database.POSTGRESQL
                                ? "generate_series(1, 1000000000000)"
                                : "n FROM " + zeros
                                        + IntStream.range(0, 3)
                                                .mapToObj(index -> " JOIN " + zeros + " d" + index + " FORCE INDEX ("
                                                        + zeros + "n) USING (n)")
                                                .collect(joining())));
        RecordingOutput output = new RecordingOutput(0) {
            @Override
            public void send(Row row) {
                throw new IllegalStateException("The writer has failed");
            }
        };

        assertThatThrownBy(() -> Jobs.read(database.source(table, ""), SinkInfo.of("a test"), 1, output))
                .hasMessage("The writer has failed");
    }

    @Test
    void aTriggerDoesNotHideThatAnUnwrittenColumnIsRequired() {
        String table = database.table("id int PRIMARY KEY, name varchar(9) NOT NULL, price int", "1, 'a', 1");
        database.server()
                .execute("CREATE TRIGGER " + table + " BEFORE UPDATE ON " + table + " FOR EACH ROW "
                        + (database == Database.POSTGRESQL
                                ? "EXECUTE FUNCTION suppress_redundant_updates_trigger()"
                                : "SET @seen = 1"));

        assertThat(database.write(table, "'writeMode': 'upsert', 'column': ['id', 'price']", "1,2"))
                .isEmpty();
        assertThat(database.write(table, "'writeMode': 'upsert', 'column': ['id', 'price']", "1,2"))
                .isEmpty();
        assertThat(database.rows(table)).containsExactly("1|a|2");
    }

    private void crashAndRestart() {
        try {
            database.assumeServerProcess().crash();
            database.assumeServerProcess().restart();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private boolean someoneWaits() {
        return !database.server()
                .lines(
                        database == Database.POSTGRESQL
                                ? "SELECT 1 FROM pg_locks WHERE NOT granted"
                                : "SHOW GLOBAL STATUS WHERE Variable_name = 'Innodb_row_lock_current_waits' AND Value > 0")
                .isEmpty();
    }
}
