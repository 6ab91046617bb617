package datax.connectors.testing.databases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import datax.connectors.spi.SinkInfo;
import datax.connectors.spi.Source;
import datax.connectors.spi.SourceInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Aliases, snapshots, rejected SQL and a changed host, on each database. */
class SourceTableIT extends SchemaJobs {
    @TempDir
    Path stateDirectory;

    @BeforeEach
    void createSource() {
        execute("CREATE TABLE FROM_t (id INT PRIMARY KEY, v STRING(9), stamp INT)");
        IntStream.rangeClosed(1, 6).forEach(id -> execute("INSERT INTO FROM_t VALUES (" + id + ", 'v', " + id + ")"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'v', 'id AS order_id'",
                "'v', 'ID order_id'",
                "'v, t.id AS order_id'",
                "'stamp AS id', 'id AS stamp'"
            })
    void aliasedKeyColumnKeepsItsKeyIndex(String entries) {
        SourceInfo source = describeTable("'column': [" + entries + "]");

        assertThat(source.schema().key()).containsExactly(1);
        assertThat(source.getDefinition().uniqueKeys).containsExactly(List.of(1));
        assertThat(source.getDefinition().omittedKeyColumns).isEmpty();
    }

    @Test
    void omittedKeyColumnIsReportedUnlessKeyColumnsIsSetOrRowsAreAggregated() {
        String columns = "'column': ['v', 'id + 1 AS next_id']";

        assertThat(describeTable(columns).getDefinition().omittedKeyColumns)
                .singleElement()
                .asString()
                .isEqualToIgnoringCase("id");
        assertThat(describeTable(columns).getDefinition().omittedColumns).hasSize(2);
        SourceInfo keyed = describeTable(columns + ", 'keyColumns': 'next_id'");
        assertThat(keyed.schema().key()).containsExactly(1);
        assertThat(keyed.getDefinition().omittedKeyColumns).isEmpty();
        assertThat(describeTable("'column': 'COUNT(*) AS n'").getDefinition().omittedKeyColumns)
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'column': '*'                                                                             | false
            'consistentSnapshot': false                                                               | true
            'consistentSnapshot': false, 'column': 'id AS order_id'                                   | true
            'splitPk': 'id'                                                                           | true
            'splitPk': 'id', 'consistentSnapshot': true                                               | false
            'incremental': {'column': 'stamp', 'lookback': 0, 'stateFile': 'STATE'}                   | true
            'incremental': {'method': 'compare', 'stateFile': 'STATE'}                                | true
            """)
    void tableIsSplitOnlyWithASharedSnapshotOrIndependentTasks(String options, boolean allowsIndependentTasks) {
        try (Source<?> source = database.source(
                inSchemas("FROM_t"), options.replace("STATE", getStateFile().toString()))) {
            if (!options.contains("incremental")) {
                source.prepare(List.of(SinkInfo.of("a test")));
            }

            assertThat(source.plan(2).splits().size() > 1)
                    .isEqualTo(allowsIndependentTasks || database == Database.POSTGRESQL);
        }
    }

    @Test
    void rejectedSqlNamesItsOption() {
        assertRefused(() -> describeTable("'where': 'stmap > 1', 'column': 'id + 1 AS n'"))
                .contains("where: ", "stmap > 1");
        assertRefused(() -> describeTable("'where': 'WHERE id > 1'")).contains("where: ");
        assertRefused(() -> describeTable("'where': 'id > 1', 'column': 'di + 1 AS n'"))
                .contains("column: ", "di + 1")
                .doesNotContain("where: ");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void previousHostKeepsTheWatermarkAndTheKeys(boolean targetMoved) throws IOException {
        copyIncrementally("");
        String host = database.server().url().replaceFirst(".*//([^/?]*).*", "$1");
        String state = Files.readString(getStateFile());
        Files.writeString(
                getStateFile(), targetMoved ? state.replace(host, "old-db:1") : state.replaceFirst(host, "old-db:1"));
        execute("UPDATE FROM_t SET v = 'unread' WHERE id = 1", "DELETE FROM FROM_t WHERE id = 2");

        assertRefused(() -> copyIncrementally("")).contains("previoushost: old-db:1");
        assertRefused(() -> copyIncrementally(", 'previousHost': 'other-db:1'")).contains("another source");
        copyIncrementally(", 'previousHost': 'old-db:1'");
        copyIncrementally("");

        assertThat(rows("TO_t")).hasSize(5).contains("1|v|1");
        assertThat(getStateFile()).content().doesNotContain("old-db");
    }

    @Test
    void previousHostDoesNotAcceptAnotherDatabase() throws IOException {
        assumeFalse(database == Database.STAND_IN, "its URL names no database");
        copyIncrementally("");
        Files.writeString(
                getStateFile(),
                Files.readString(getStateFile()).replaceFirst("\"server\":\"[^\"]*", "\"server\":\"old-db:1/other"));

        assertRefused(() -> copyIncrementally(", 'previousHost': 'old-db:1'")).contains("another source");
    }

    private void copyIncrementally(String options) {
        copy(
                "'tables': 'FROM_t', 'incremental': {'column': 'stamp', 'lookback': 0, 'deletes': true, 'stateFile': '"
                        + getStateFile() + "'" + options + "}",
                "TO_{table}",
                "'writeMode': 'upsert', 'createTable': true",
                1);
    }

    private Path getStateFile() {
        return stateDirectory.resolve("state.json");
    }

    private SourceInfo describeTable(String options) {
        try (Source<?> source = database.source(inSchemas("FROM_t"), options)) {
            return source.tables().get(0);
        }
    }
}
