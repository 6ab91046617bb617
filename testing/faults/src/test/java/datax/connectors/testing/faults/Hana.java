package datax.connectors.testing.faults;

import datax.connectors.testing.hana.HanaStandIn;
import datax.connectors.testing.hana.fault.Fault;
import datax.connectors.testing.hana.fault.Step;
import datax.connectors.testing.services.Job;
import datax.connectors.testing.services.TestingDatabase;
import datax.connectors.testing.services.TestingHana;
import datax.connectors.testing.services.Wait;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/** One round's stand-in, with a table to read and one to write. */
final class Hana implements AutoCloseable {
    static final int BATCH_ROWS = 50;

    /** Patterns for the plugins' statements. */
    static final String READ = "^SELECT \"ID\", \"K\" FROM .*ORIGIN";

    static final String BATCH = "^(INSERT|UPSERT|MERGE) .*\\?";
    static final String PUBLICATION = "^(INSERT|MERGE) INTO \\S*TARGET.*DATAX_STAGE";
    static final String POST_SQL = "^DELETE FROM ORIGIN WHERE ID < 0";

    /** Longer than any job may take to fail. */
    static final Duration FOR_EVER = Duration.ofMinutes(10);

    private final TestingHana server = TestingHana.startStandIn();
    private final HanaStandIn standIn = server.standIn().orElseThrow();

    Hana() throws IOException {
        server.execute("CREATE COLUMN TABLE ORIGIN (ID INT PRIMARY KEY, K NVARCHAR(9))");
    }

    /** Without a primary key, the table shows a row that is written twice. */
    void createTarget(boolean withKey) {
        server.execute("CREATE COLUMN TABLE TARGET (ID INT %s, K NVARCHAR(9))".formatted(withKey ? "PRIMARY KEY" : ""));
    }

    void insert(String table, List<String> rows) throws SQLException {
        try (Connection connection = server.connect();
                PreparedStatement insert = connection.prepareStatement("INSERT INTO " + table + " VALUES (?, ?)")) {
            for (String row : rows) {
                insert.setInt(1, Rows.numberOf(row));
                insert.setString(2, row.substring(row.indexOf(',') + 1));
                insert.addBatch();
            }
            insert.executeBatch();
        }
    }

    TestingDatabase database() {
        return server;
    }

    void execute(String sql) {
        server.execute(sql);
    }

    /** A job that reads ORIGIN, a batch of rows with each fetch. */
    Job toWriter(String writer) {
        return Job.of("hanareader", writer)
                .reader(connection("table: 'ORIGIN'"))
                .reader("fetchSize: " + BATCH_ROWS)
                .handOverEvery(BATCH_ROWS);
    }

    /** Has the job's hanawriter write to TARGET, and end with a statement that changes nothing. */
    Job intoTarget(Job job, String mode) {
        return job.writer(connection("table: 'TARGET'"))
                .writer(mode)
                .writer("batchSize: %d, postSql: '%s'".formatted(BATCH_ROWS, POST_SQL.substring(1)));
    }

    String connection(String source) {
        return "username: '%s', password: '%s', connection: [{jdbcUrl: '%s', %s}]"
                .formatted(server.user(), server.password(), server.url(), source);
    }

    Fault.Builder on(Step step, String regex) {
        return standIn.on(step, regex);
    }

    /** What TARGET holds once the server has done all that it was asked to. */
    List<String> target() {
        awaitNoSessions();
        return server.query("SELECT ID, K FROM TARGET ORDER BY ID").stream()
                .map(row -> String.join(",", row))
                .toList();
    }

    List<List<String>> stagingTables() {
        return server.query("SELECT TABLE_NAME FROM SYS.TABLES WHERE TABLE_NAME LIKE 'DATAX%'");
    }

    /** As if enough time had passed since a run was killed. */
    void expireHeartbeats() {
        awaitNoSessions();
        stagingTables().stream()
                .map(row -> row.get(0))
                .filter(name -> name.matches("DATAX_STAGE_RUN_[0-9A-F]+"))
                .forEach(marker -> execute("UPDATE " + marker + " SET EXPIRES = '2020-01-01'"));
    }

    void awaitNoSessions() {
        Wait.until("every HANA session had ended", () -> standIn.connections() == 0);
    }

    @Override
    public void close() {
        server.close();
    }
}
