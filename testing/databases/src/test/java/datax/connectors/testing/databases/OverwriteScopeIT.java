package datax.connectors.testing.databases;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.jdbc.write.JdbcSink;
import datax.connectors.row.type.Schema;
import datax.connectors.row.value.JobZone;
import datax.connectors.spi.Sink;
import datax.connectors.spi.SourceDefinition;
import datax.connectors.spi.SourceInfo;
import datax.connectors.spi.TenantScope;
import datax.connectors.testing.harness.Jobs;
import datax.connectors.testing.harness.Rows;
import datax.connectors.testing.harness.Transfer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An overwrite that replaces only some rows of its table. */
class OverwriteScopeIT extends SchemaJobs {
    private static final String OVERWRITE = "'writeMode': 'overwrite'";

    @ParameterizedTest
    @ValueSource(strings = {"id INT PRIMARY KEY", "id INT"})
    void onlyMatchingRowsAreReplacedAndVerified(String idColumn) {
        execute("CREATE TABLE TO_t (" + idColumn + ", yr INT)");
        write("", "1,2023", "2,2024", "3,");
        String options = OVERWRITE + ", 'overwriteWhere': 't.yr >= 2024 -- recent'";
        assertThat(write(options, "4,2024", "5,2022", "6,", "7,2025"))
                .hasSize(2)
                .allSatisfy(rejection -> assertThat(rejection).matches("[56]\\|.*does not match overwriteWhere.*"));
        assertThat(rows("TO_t")).containsExactly("1|2023", "3|NULL", "4|2024", "7|2025");
        assertThat(scanTarget(options, SourceInfo.of(Schema.UNKNOWN))).containsExactlyInAnyOrder("4|2024", "7|2025");
    }

    @Test
    void aConditionMustUseWrittenColumns() {
        execute("CREATE TABLE TO_t (id INT PRIMARY KEY, yr INT)");
        assertThat(write(OVERWRITE + ", 'column': ['id'], 'overwriteWhere': 'yr = 1'", "1"))
                .singleElement()
                .asString()
                .containsIgnoringCase("yr")
                .startsWith("overwriteWhere: ");
        assertThat(write(OVERWRITE + ", 'overwriteWhere': 'yeer = 1'", "1,1"))
                .singleElement()
                .asString()
                .contains("overwriteWhere");
        assertThat(write("'overwriteWhere': 'yr = 1'", "1,1"))
                .singleElement()
                .asString()
                .contains("has no effect without");
    }

    @Test
    void aRowOutsideTheScopeIsNeitherUpdatedNorDeletedByACascade() {
        execute(
                "CREATE TABLE TO_t (id INT PRIMARY KEY, yr INT, boss INT, FOREIGN KEY (boss) REFERENCES TO_t (id) ON DELETE CASCADE)");
        write("", "1,2024,", "2,2023,1", "3,2024,1");
        String options = OVERWRITE + ", 'overwriteWhere': 'yr = 2024'";
        assertThat(write(options, "4,2024,")).singleElement().asString().contains("allowCascade");
        assertThat(write(options, "1,2024,", "2,2024,1"))
                .singleElement()
                .asString()
                .contains("does not match the condition");
        assertThat(write(options, "1,2024,4", "4,2024,")).isEmpty();
        assertThat(rows("TO_t")).containsExactly("1|2024|4", "2|2023|1", "4|2024|NULL");
    }

    @Test
    void aTemporaryValueKeepsARowInTheScope() {
        execute(
                "CREATE TABLE TO_t (id INT PRIMARY KEY, yr INT, code INT, UNIQUE (yr, code))",
                "CREATE TABLE TO_child (id INT, FOREIGN KEY (id) REFERENCES TO_t (id))");
        write("", "1,2024,10", "2,2024,20");
        execute("INSERT INTO TO_child VALUES (1)");
        assertThat(write(OVERWRITE + ", 'overwriteWhere': 'yr = 2024'", "1,2024,20"))
                .isEmpty();
        assertThat(rows("TO_t")).containsExactly("1|2024|20");
    }

    @Test
    void oneSapClientIsRefreshedAcrossTablesWithForeignKeys() {
        String source = Database.STAND_IN.schema();
        List<String> ddl = new ArrayList<>(List.of("CREATE TABLE S_COUNTRY (code INT PRIMARY KEY, rate INT)"));
        List<String> inserts = new ArrayList<>(List.of("INSERT INTO S_COUNTRY VALUES (1, RATE)"));
        for (int i = 0; i < 30; i++) {
            ddl.add("CREATE TABLE S_T" + i + " (mandt STRING(3), id INT, parent INT, PRIMARY KEY (mandt, id), "
                    + (i == 0
                            ? "FOREIGN KEY (parent) REFERENCES S_COUNTRY (code)"
                            : "FOREIGN KEY (mandt, parent) REFERENCES S_T" + (i - 1) + " (mandt, id)")
                    + " ON DELETE CASCADE)");
            inserts.add("INSERT INTO S_T" + i + " VALUES ('100', RATE, " + (i == 0 ? "1" : "RATE") + ")");
            inserts.add("INSERT INTO S_T" + i + " VALUES ('CLIENT', 1, 1)");
        }
        ddl.addAll(inserts);
        Database.STAND_IN.execute(ddl.stream()
                .map(sql -> sql.replace("S_", source + ".").replace("RATE", "8").replace("CLIENT", "200"))
                .toArray(String[]::new));
        execute(ddl.stream()
                .map(sql -> sql.replace("S_", "TO_").replace("RATE", "7").replace("CLIENT", "300"))
                .toArray(String[]::new));
        assertThat(Transfer.run(
                        job -> Database.STAND_IN.tables("'tables': '" + source + ".*', 'sapClient': '100'", job),
                        (tables, job) -> JdbcSink.open(database.writerConfig(to + ".{table}", OVERWRITE), tables, job),
                        2))
                .isEmpty();
        assertThat(rows("TO_COUNTRY")).containsExactly("1|8");
        assertThat(rows("TO_T0")).containsExactly("100|8|1", "300|1|1");
        assertThat(rows("TO_T29")).containsExactly("100|8|8", "300|1|1");
    }

    @Test
    void theClientLimitsAnOverwriteUnlessTheConditionNamesTheClient() {
        execute("CREATE TABLE TO_t (mandt STRING(3), yr INT)");
        write("", "100,1", "100,2", "300,1");
        SourceInfo client = describeClient(0, "mandt", "yr");
        assertThat(database.write(
                        to + ".t",
                        OVERWRITE + ", 'overwriteWhere': 'yr = 1'",
                        client,
                        List.of(Rows.parse("100,1"), Rows.parse("300,1"))))
                .singleElement()
                .asString()
                .contains("is not 100");
        assertThat(rows("TO_t")).containsExactly("100|1", "100|2", "300|1");
        assertThat(scanTarget(OVERWRITE, client)).containsExactlyInAnyOrder("100|1", "100|2");
        database.write(to + ".t", OVERWRITE + ", 'overwriteWhere': '1 = 1'", client, List.of(Rows.parse("100,5")));
        assertThat(rows("TO_t")).containsExactly("100|5");
        assertRefused(() -> database.write(to + ".t", OVERWRITE, describeClient(-1, "yr"), List.of()))
                .startsWith("overwritewhere: the reader has sapclient 100");
    }

    private static SourceInfo describeClient(int columnIndex, String... columns) {
        return SourceInfo.of(Rows.schema(columns))
                .withDefinition(new SourceDefinition(
                        List.of(),
                        List.of(),
                        List.of(),
                        new TenantScope("sapClient", "100", columnIndex, List.of("MANDT"))));
    }

    private List<String> scanTarget(String options, SourceInfo source) {
        List<String> rows = new ArrayList<>();
        try (Sink sink = JdbcSink.open(
                database.writerConfig(to + ".t", options),
                List.of(source),
                Jobs.context(JobZone.UTC).forVerifying())) {
            sink.stored().get(0).scan(JobZone.UTC, row -> rows.add(Rows.text(row)));
        }
        return rows;
    }
}
