package datax.connectors.testing.faults;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import datax.connectors.testing.services.ChildProcess;
import datax.connectors.testing.services.Databases;
import datax.connectors.testing.services.Job;
import datax.connectors.testing.services.Outcome;
import datax.connectors.testing.services.Scratch;
import datax.connectors.testing.services.TestingDatabase;
import datax.connectors.testing.services.TestingMariaDb;
import datax.connectors.testing.services.TestingPostgres;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The same rounds on the stand-in, PostgreSQL and MariaDB. Any one request of a job may be lost, or be its last before a kill. */
class DatabaseRoundsIT extends Rounds {
    private static final int ROWS = 1000;
    private static final int TABLES = 12;
    private static final List<String> OLD = List.of("0,old");
    private static final Optional<TestingPostgres> POSTGRES = Databases.postgres();
    private static final Optional<TestingMariaDb> MARIADB = Databases.mariaDb();
    private static final AtomicInteger DATABASES = new AtomicInteger();

    enum Server {
        STAND_IN,
        POSTGRESQL,
        MARIADB
    }

    private record Login(String url, String user, String password) implements TestingDatabase {}

    private Server server;
    private TestingDatabase database;
    private FaultyLink link;

    static {
        POSTGRES.ifPresent(Scratch::closeAtExit);
    }

    static Stream<Arguments> serversAndModes() {
        return Stream.of(Server.values())
                .flatMap(server -> Stream.of(HanaWriterRoundsIT.Mode.values()).map(mode -> Arguments.of(server, mode)));
    }

    static Stream<Arguments> serversAndAtomicity() {
        return Stream.of(Server.values())
                .flatMap(server -> Stream.of(true, false).map(atomic -> Arguments.of(server, atomic)));
    }

    @AfterEach
    void closeLink() throws IOException {
        if (link != null) {
            link.close();
        }
    }

    @ParameterizedTest
    @MethodSource("serversAndModes")
    void aLoadIsStruck(Server chosen, HanaWriterRoundsIT.Mode mode) throws IOException {
        open(chosen, mode.writeMode.equals("upsert"));
        Job job = intoTarget(fromCsv(Rows.upTo(ROWS), 2, plugin("writer")))
                .writer("writeMode: '%s', delivery: '%s'".formatted(mode.writeMode, mode.delivery));
        start(job).await().requireSuccess();
        database.execute("DELETE FROM target", "INSERT INTO target VALUES (0, 'old')");

        boolean succeeded = strike(job);

        if (succeeded) {
            assertThat(rows()).isEqualTo(mode.complete());
        } else if (mode.isAtomic()) {
            assertThat(rows()).isIn(OLD, mode.complete());
        } else {
            assertThat(rows()).startsWith(OLD.get(0)).doesNotHaveDuplicates().isSubsetOf(mode.complete());
        }
        if (mode.writeMode.equals("insert")) {
            database.execute("DELETE FROM target WHERE id > 0");
        }
        expireHeartbeats();
        finish(startLast(job));
        assertThat(rows()).isEqualTo(mode.complete());
        assertThat(ownTables()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void anIncrementalCopyIsStruck(Server chosen) throws IOException {
        open(chosen, true);
        database.execute("CREATE TABLE source (id INT PRIMARY KEY, k VARCHAR(9))");
        Job job = intoTarget(Job.of(plugin("reader"), plugin("writer")))
                .reader(throughLink("source"))
                .reader("fetchSize: 50, splitFactor: 1, incremental: {column: 'id', lookback: 0, stateFile: '%s'}"
                        .formatted(folder.resolve("state")))
                .writer("writeMode: 'upsert'")
                .channels(2);
        addToSource("source", 1, ROWS);
        start(job).await().requireSuccess();
        addToSource("source", ROWS + 1, 2 * ROWS);

        strike(job);

        addToSource("source", 2 * ROWS + 1, 2 * ROWS + 10);
        finish(startLast(job));
        assertThat(rows()).isEqualTo(Rows.upTo(2 * ROWS + 10));
    }

    /** Before the struck run, each table gets new rows, some get a column, and a new table comes. */
    @ParameterizedTest
    @MethodSource("serversAndAtomicity")
    void aCopyOfManyTablesIsStruck(Server chosen, boolean atomic) throws IOException {
        open(chosen, true);
        IntStream.range(0, TABLES).forEach(table -> createSource("s" + table));
        Job job = Job.of(plugin("reader"), plugin("writer"))
                .reader(new Login(link.url(), database.user(), database.password()).listing("'s*'"))
                .reader("timeout: '2s', splitFactor: 2, incremental: {column: 'id', lookback: 0, stateFile: '%s'}"
                        .formatted(folder.resolve("state")))
                .writer(throughLink("copy_{table}"))
                .writer("writeMode: 'upsert', createTable: true, alterTable: true, batchSize: 25, delivery: '%s'"
                        .formatted(atomic ? "atomic" : "at-least-once"))
                .channels(2);
        start(job).await().requireSuccess();
        // The first run creates the tables, so it sends more requests than the struck run will. Count a second run.
        link.awaitIdle();
        link.resetCount();
        IntStream.range(0, TABLES).forEach(table -> addToSource("s" + table, 21, 60));
        start(job).await().requireSuccess();
        IntStream.range(0, TABLES).forEach(table -> addToSource("s" + table, 61, 100));
        database.execute(
                server == Server.STAND_IN
                        ? "ALTER TABLE s0 ADD (n INT DEFAULT 7)"
                        : "ALTER TABLE s0 ADD n INT DEFAULT 7");
        createSource("s" + TABLES);

        boolean succeeded = strike(job);

        Set<Integer> sizes = IntStream.range(0, TABLES)
                .mapToObj(table -> contentOf("copy_s" + table).size())
                .collect(toSet());
        if (succeeded || atomic) {
            assertThat(sizes).isIn(Set.of(100), Set.of(succeeded ? 100 : 60));
        }
        expireHeartbeats();
        finish(startLast(job));
        IntStream.rangeClosed(0, TABLES)
                .forEach(table -> assertThat(contentOf("copy_s" + table)).isEqualTo(contentOf("s" + table)));
    }

    /** The batch is larger than the buffers of the connection, so the driver blocks while it sends. */
    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MARIADB"})
    void theServerStopsListeningInTheMiddleOfABatch(Server chosen) throws IOException {
        open(chosen, false);
        database.execute("CREATE TABLE wide (id INT, k " + (chosen == Server.MARIADB ? "LONGTEXT" : "TEXT") + ")");
        link.goDeafAfter(1 << 18);
        Job job = fromCsv(List.of("1," + "x".repeat(12_000_000)), 1, plugin("writer"))
                .reader("maxRowLength: 20000000")
                .writer(throughLink("wide"));

        start(job).await().requireSuccess();

        assertThat(link.hasStruck()).isTrue();
        assertThat(database.lines("SELECT id, LENGTH(k) FROM wide")).containsExactly("1|12000000");
    }

    /** Gives the round a database of its own. */
    private void open(Server chosen, boolean targetHasKey) throws IOException {
        server = chosen;
        if (server == Server.STAND_IN) {
            database = hana.database();
        } else {
            Optional<? extends TestingDatabase> real = server == Server.POSTGRESQL ? POSTGRES : MARIADB;
            assumeTrue(real.isPresent(), server + " is not installed");
            String name = "round" + DATABASES.incrementAndGet();
            real.get().execute("CREATE DATABASE " + name);
            database = new Login(
                    real.get().url().replaceFirst("\\w+$", name),
                    real.get().user(),
                    real.get().password());
        }
        link = new FaultyLink(database.url());
        database.execute("CREATE TABLE target (id INT " + (targetHasKey ? "PRIMARY KEY" : "") + ", k VARCHAR(9))");
    }

    /** Runs the job into a fault, somewhere in what its last run has sent. Tells whether it succeeded all the same. */
    private boolean strike(Job job) throws IOException {
        link.awaitIdle();
        // The number of requests varies a little from run to run.
        int request = 1 + random.nextInt(link.requests() * 9 / 10);
        boolean killed = random.nextInt(3) == 0;
        link.lose(request, killed ? Loss.STALLED : anyOf(List.of(Loss.values())));
        ChildProcess run = start(job);
        if (killed) {
            run.runUntil("the stall struck", link::hasStruck);
            run.kill();
        }
        Outcome outcome = run.await();
        assertThat(link.hasStruck()).as(outcome::output).isTrue();
        if (!killed && outcome.exitCode() != 0) {
            assertThat(outcome.output()).containsAnyOf("[CONNECTION]", "[IN_DOUBT]");
        }
        link.awaitIdle();
        return outcome.exitCode() == 0;
    }

    private String plugin(String kind) {
        return (server == Server.STAND_IN ? "hana" : "jdbc") + kind;
    }

    private String throughLink(String table) {
        return new Login(link.url(), database.user(), database.password()).parameters(table) + ", timeout: '2s'";
    }

    private Job intoTarget(Job job) {
        return job.writer(throughLink("target")).writer("batchSize: 25");
    }

    private void createSource(String table) {
        database.execute("CREATE TABLE " + table + " (id INT PRIMARY KEY, k VARCHAR(9))");
        addToSource(table, 1, 20);
    }

    private List<String> contentOf(String table) {
        return database.lines("SELECT * FROM " + table + " ORDER BY id");
    }

    private void addToSource(String table, int first, int last) {
        database.execute(Rows.between(first, last).stream()
                .map(row -> "INSERT INTO " + table + " VALUES (" + row.replace(",", ", '") + "')")
                .toArray(String[]::new));
    }

    private List<String> rows() {
        return database.lines("SELECT id, k FROM target ORDER BY id").stream()
                .map(row -> row.replace('|', ','))
                .toList();
    }

    private List<String> ownTables() {
        return database.lines(
                switch (server) {
                    case STAND_IN -> "SELECT TABLE_NAME FROM SYS.TABLES WHERE TABLE_NAME LIKE 'DATAX%'";
                    case POSTGRESQL -> "SELECT tablename FROM pg_tables WHERE tablename LIKE 'datax%'";
                    case MARIADB -> "SHOW TABLES LIKE 'DATAX%'";
                });
    }

    /** As if enough time had passed since a run was killed. */
    private void expireHeartbeats() {
        for (String table : ownTables()) {
            if (table.matches("(?i)DATAX_STAGE_RUN_\\p{XDigit}+")) {
                database.execute("DELETE FROM " + table, "INSERT INTO " + table + " VALUES ('2020-01-01')");
            }
        }
    }
}
