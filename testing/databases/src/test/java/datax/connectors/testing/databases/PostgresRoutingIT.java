package datax.connectors.testing.databases;

import static datax.connectors.testing.databases.Database.POSTGRESQL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import datax.connectors.row.type.Schema;
import datax.connectors.spi.SourceInfo;
import datax.connectors.testing.harness.RecordingOutput;
import datax.connectors.testing.services.Databases;
import datax.connectors.testing.services.Loopback;
import datax.connectors.testing.services.TestingDatabase;
import datax.connectors.testing.services.TestingPgBouncer;
import datax.connectors.testing.services.TestingPostgres;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sessions that reach PostgreSQL through a pooler or a list of hosts. */
class PostgresRoutingIT {
    private static final String TRANSACTION_MODE = "pool_mode = transaction";
    private static final String SESSION_STATE = "SELECT name FROM pg_settings WHERE source = 'session'"
            + " AND name NOT IN ('application_name', 'client_encoding', 'DateStyle', 'TimeZone', 'standard_conforming_strings')"
            + " UNION ALL SELECT statement FROM pg_prepared_statements";

    private static TestingPgBouncer startPooler(String... settings) throws IOException {
        Optional<TestingPgBouncer> pooler = TestingPgBouncer.start(POSTGRESQL.server(), settings);
        assumeTrue(pooler.isPresent(), "PgBouncer is not installed");
        return pooler.get();
    }

    /** Runs a query in each server process of the pool, by keeping the transactions open. */
    private static List<String> queryEachProcess(TestingPgBouncer pooler, int processCount, String sql)
            throws SQLException {
        List<String> values = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection(
                        pooler.url() + "?prepareThreshold=0", pooler.user(), pooler.password());
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            for (ResultSet row = statement.executeQuery(sql); row.next(); ) {
                values.add(row.getString(1));
            }
            if (processCount > 1) {
                values.addAll(queryEachProcess(pooler, processCount - 1, sql));
            }
            statement.execute("ROLLBACK");
        }
        return values;
    }

    @ParameterizedTest
    @ValueSource(strings = {"server_round_robin = 0", "server_round_robin = 1"})
    void settingsApplyToEachTransactionAndReachNoOtherClient(String order) throws IOException, SQLException {
        String schema = POSTGRESQL.schema();
        POSTGRESQL.execute(
                "CREATE TABLE " + schema
                        + ".source AS SELECT id, interval '90 seconds' AS v FROM generate_series(1, 100) id",
                "ALTER TABLE " + schema + ".source ADD PRIMARY KEY (id)",
                "CREATE TABLE " + schema + ".target (id int PRIMARY KEY, v text CHECK (id <> 7))");
        try (TestingPgBouncer pooler = startPooler(TRANSACTION_MODE, "default_pool_size = 4", order)) {
            assertThat(queryEachProcess(pooler, 4, SESSION_STATE)).isEmpty();
            String session = ", 'session': ['SET SESSION search_path TO " + schema + "; SET work_mem = 999'], ";

            RecordingOutput output = POSTGRESQL.read("", pooler.parameters("source") + session + "'fetchSize': 3", 2);
            List<String> rejections = POSTGRESQL.write(
                    "",
                    pooler.parameters("target") + session
                            + "'column': ['id', 'v'], 'writeMode': 'upsert', 'batchSize': 5, 'preSql': ['DELETE FROM target']",
                    SourceInfo.of(Schema.UNKNOWN),
                    output.sent);

            assertThat(rejections).hasSize(1);
            assertThat(POSTGRESQL.server().lines("SELECT v, count(*) FROM " + schema + ".target GROUP BY v"))
                    .containsExactly("PT1M30S|99");
            assertThat(queryEachProcess(pooler, 4, SESSION_STATE)).isEmpty();
        }
    }

    @Test
    void vacuumRunsOutsideATransaction() throws IOException {
        String table = POSTGRESQL.table("id int");
        try (TestingPgBouncer pooler = startPooler(TRANSACTION_MODE)) {
            POSTGRESQL.write(
                    "",
                    pooler.parameters(table) + ", 'column': ['id'], 'postSql': ['VACUUM " + table + "', 'INSERT INTO "
                            + table + " VALUES (2)']",
                    "1");
        }

        assertThat(POSTGRESQL.rows(table)).containsExactly("1", "2");
    }

    @Test
    void otherSessionStatementsNeedSessionMode() throws IOException {

        try (TestingPgBouncer pooler = startPooler(TRANSACTION_MODE)) {
            assertThatThrownBy(() -> POSTGRESQL.read("", formatTemporaryTableJob(pooler), 1))
                    .hasMessageContainingAll("session:", "transaction mode", "CREATE TEMPORARY TABLE");
        }
        try (TestingPgBouncer pooler = startPooler("pool_mode = session")) {
            assertThat(POSTGRESQL.read("", formatTemporaryTableJob(pooler), 1).rows())
                    .containsExactly("1");
        }
    }

    private static String formatTemporaryTableJob(TestingPgBouncer pooler) {
        return "'connection': {'jdbcUrl': '" + pooler.url() + "', 'querySql': 'SELECT id FROM scratch'},"
                + " 'session': ['CREATE TEMPORARY TABLE scratch AS SELECT 1 AS id']";
    }

    @Test
    void allSessionsOfARunReachOneOfTheBalancedHosts() throws IOException {
        POSTGRESQL.assumeServerProcess();
        String table = Database.newName();
        try (TestingPostgres second = Databases.postgres().orElseThrow()) {
            for (TestingDatabase host : List.of(POSTGRESQL.server(), second)) {
                host.execute(
                        "CREATE TABLE " + table + " (id int PRIMARY KEY)",
                        "INSERT INTO " + table + " SELECT generate_series(1, 100)");
            }
            String url = POSTGRESQL.server().url().replaceFirst("//", "//" + Loopback.address(second.port()) + ",")
                    + "?loadBalanceHosts=true";

            assertThat(POSTGRESQL.read("", "'connection': {'jdbcUrl': '" + url + "', 'table': '" + table + "'}", 4)
                            .sent)
                    .hasSize(100);
        }
    }
}
