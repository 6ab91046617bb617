package datax.connectors.jdbc.read;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.hanareader.HanaReaderOptions;
import datax.connectors.options.Json;
import datax.connectors.row.value.JobZone;
import datax.connectors.spi.SinkInfo;
import datax.connectors.spi.Source;
import datax.connectors.testing.harness.Jobs;
import datax.connectors.testing.harness.RecordingOutput;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The plan and the state of a job that lists its tables. Whole copies are tested in testing/databases. */
class SeveralTablesTest extends AgainstStandIn {
    @TempDir
    Path folder;

    @Test
    void largeTablesAreSplitAndStartFirstAndSmallOnesShareTasks() throws SQLException {
        for (int i = 0; i < 30; i++) {
            execute("CREATE TABLE A" + i + " (ID INT PRIMARY KEY)");
        }
        execute("CREATE TABLE LARGE (ID INT PRIMARY KEY)", "INSERT INTO LARGE VALUES (0)");
        for (int rows = 1; rows < 60_000; rows *= 2) {
            execute("INSERT INTO LARGE SELECT ID + " + rows + " FROM LARGE");
        }
        with("splitFactor", 3, "consistentSnapshot", false);

        List<QuerySplit> splits = ((JdbcSource) open("*")).plan(2).splits();

        assertThat(splits).hasSize(6);
        assertThat(splits.subList(0, 5))
                .allMatch(split -> split.parts.get(0).source.contains("LARGE"));
        assertThat(splits.stream().flatMap(split -> split.parts.stream())).hasSize(35);
        assertThat(read("*").sent).hasSize(65_536).allMatch(row -> row.origin().table() == 30);
    }

    @Test
    void aStateFileOfVersion1OpensAndGainsTheOtherTables() throws Exception {
        execute("CREATE TABLE A (ID INT)", "CREATE TABLE B (N INT)", "CREATE TABLE C (X INT)");
        for (String table : List.of("A", "B", "C")) {
            execute("INSERT INTO " + table + " VALUES (1)", "INSERT INTO " + table + " VALUES (2)");
        }
        Path state = folder.resolve("state.json");
        Map<String, Object> source = Json.object(
                "server",
                config("table", "A").databases.get(0).server.toString(),
                "table",
                '"' + user + "\".\"A\"",
                "column",
                "\"ID\"");
        Files.writeString(
                state, Json.write(Json.object("version", 1, "source", source, "kind", "counter", "mark", "2")));
        with("incremental", Map.of("stateFile", state.toString(), "lookback", 0));
        Map<String, Object> first = Map.of("name", "A", "incremental", Map.of("column", "ID"));
        Map<String, Object> second = Map.of("name", "B", "incremental", Map.of("column", "N"));

        assertThat(tablesOf(read(first, second, "C"))).containsExactlyInAnyOrder(0, 1, 1, 2, 2);
        assertThat(tablesOf(read(first, second, "C"))).containsExactlyInAnyOrder(0, 1, 2, 2);
        assertThat(tablesOf(read(first, second, Map.of("name", "B", "where", "N > 0"))))
                .containsExactlyInAnyOrder(0, 1, 1);
        assertThat(state).content().startsWith("{\"version\":2,").hasLineCount(4);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'tables': 'T', 'connection': {'jdbcUrl': 'jdbc:sap://h:1', 'table': 'T'}     | which has only jdbcUrl
            'column': '*'                                                              | or list the tables in the option tables
            'tables': {'name': 'T', 'incremental': {'column': 'A'}}                    | incremental: is required for the whole job if an entry
            'tables': {'name': 'T', 'incremental': true}                               | Give an object
            'tables': 'T', 'incremental': {'stateFile': 's', 'lookback': 0}            | incremental.column: is required
            'tables': {'name': 'T', 'clientColumn': 'M'}                               | has no effect without sapClient
            'tables': {'name': 'T', 'sapClient': 100}                                  | tables[0].sapClient: is not an option
            'tables': {'name': 'T', 'currencyColumns': {'A': 'B'}}                     | has no effect without
            'tables': 'T', 'abapTypes': {'A': 'dictionary'}                            | only as
            """)
    void optionsThatCannotBeMeantAreRefused(String options, String reason) {
        Map<?, ?> job = Jobs.parameters(
                "'username': 'u', 'password': 'p', 'connection': {'jdbcUrl': 'jdbc:sap://h:1'}, " + options);

        assertThat(HanaReaderOptions.TABLE.objections(job))
                .singleElement()
                .asString()
                .contains(reason);
    }

    private static List<Integer> tablesOf(RecordingOutput output) {
        return output.sent.stream().map(row -> row.origin().table()).toList();
    }

    private Source<?> open(Object... tables) {
        return JdbcSource.open(listing(tables), Jobs.context(JobZone.UTC));
    }

    private RecordingOutput read(Object... tables) {
        RecordingOutput output = new RecordingOutput(0);
        Jobs.read(open(tables), SinkInfo.of("a test"), 2, output);
        return output;
    }
}
