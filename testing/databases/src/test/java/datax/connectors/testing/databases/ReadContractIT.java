package datax.connectors.testing.databases;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import datax.connectors.row.Row;
import datax.connectors.row.type.Schema;
import datax.connectors.spi.ReadPlan;
import datax.connectors.spi.Source;
import datax.connectors.spi.SourceInfo;
import datax.connectors.testing.harness.Jobs;
import datax.connectors.testing.harness.Rows;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What reading promises on every database. */
@ParameterizedClass
@EnumSource(Database.class)
class ReadContractIT {
    @Parameter
    Database database;

    @TempDir
    Path folder;

    @Test
    void aTableComesWithItsTypesAndItsKey() {
        String table = database.table(
                "id INT, n DECIMAL(20,4) NOT NULL, s STRING(9), d DATE, ts WALLCLOCK, PRIMARY KEY (id)",
                "1, 1234567890123456.7890, 'é😀', '0001-01-01', '2018-11-04 00:30:00.123456'",
                "2, 0, NULL, NULL, NULL");

        assertThat(database.read(table, "", 1).rows())
                .containsExactly(
                        "1|1234567890123456.7890|é😀|0001-01-01|2018-11-04 00:30:00.123456", "2|0.0000|null|null|null");
        Schema schema = database.source(table, "").tables().get(0).schema();
        assertThat(schema.key()).containsExactly(0);
        assertThat(schema.fields())
                .map(field -> field.type().orElseThrow().toString())
                .startsWith("int", "decimal(20,4)", "string(9)", "date");
        assertThat(schema.fields()).map(field -> field.isNullable()).containsExactly(false, false, true, true, true);
    }

    @Test
    void columnsConditionsAndQueriesAreTheUsersOwnSql() {
        String table = database.table("id INT, s STRING(9)", "1, 'a?'", "2, 'b'");

        assertThat(database.read(
                                table,
                                "'column': ['S', '`id`', 'id + 1 AS n -- next', '7'], 'where': 'id < 2 -- first'",
                                1)
                        .rows())
                .containsExactly("a?|1|2|7");
        assertThat(database.query("SELECT id, NULL AS n FROM " + table + " WHERE s <> '?' ORDER BY id DESC;"))
                .containsExactly("2|null", "1|null");
    }

    @Test
    void whatIsMissingIsNamedWithWhatMayBeMeant() {
        String table = database.table("amount INT");

        assertThatThrownBy(() -> database.source(table + "x", ""))
                .hasMessageContainingAll("there is no table", "You may mean");
        assertThatThrownBy(() -> database.source(table, "'column': 'amuont'"))
                .message()
                .containsIgnoringCase("You may mean \"amount\"");
        assertThatThrownBy(() -> database.source(table, "'password': 'Wrong12345'"))
                .hasMessageContaining("Check username and password")
                .hasMessageNotContaining("Wrong12345");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "'splitPk': 's'", "'splitPk': 'n'", "'splitPk': 'ts'"})
    void splitsHoldEachRowOnce(String splitOptions) {
        String options = splitOptions.contains("splitPk") ? splitOptions : "'consistentSnapshot': false";
        String table = database.table("c INT, id INT, s STRING(9), n DECIMAL(30,2), ts WALLCLOCK, PRIMARY KEY (c, id)");
        Random random = new Random(options.hashCode());
        String[] pieces = {"a", "A", " ", "ä", "ß", "ss", "😀", "'", "\\", "%"};
        List<Row> rows = IntStream.range(0, 600)
                .mapToObj(id -> id % 9 == 0
                        ? Rows.upsert(1L, (long) id, null, null, null)
                        : Rows.upsert(
                                1L,
                                (long) id,
                                random.ints(random.nextInt(4), 0, pieces.length)
                                        .mapToObj(i -> pieces[i])
                                        .collect(joining()),
                                "100000000000000000000" + random.nextInt(999) + ".5",
                                "2018-11-04 00:00:00.000" + random.nextInt(999)))
                .toList();
        assertThat(database.write(table, "", SourceInfo.ofWidth(5), rows)).isEmpty();

        try (Source<?> source = database.source(table, options)) {
            ReadPlan<?> plan = source.plan(2);
            assertThat(plan.splits())
                    .hasSizeBetween(8, 11)
                    .allSatisfy(split -> assertThat(Jobs.shipped(split)).hasToString(split.toString()));
            assertThat(Jobs.shipped(plan.reader())).hasSameClassAs(plan.reader());
        }
        assertThat(database.read(table, options, 2).rows())
                .hasSize(600)
                .containsExactlyInAnyOrderElementsOf(database.read(table, "", 1).rows());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            WALLCLOCK | '2024-05-01 10:00:00' | '2024-05-02 10:00:00.5' | '2024-05-03 10:00:00'
            DATE      | '2024-05-01'          | '2024-05-02'            | '2024-05-03'
            STRING(8) | '20240501'            | '20240502'              | '20240503'
            BIGINT    | 1                     | 2                       | 3
            """)
    void anIncrementalRunReadsFromItsWatermarkAndAllRowsWithNoStamp(
            String type, String first, String second, String third) {
        String table = database.table("id INT, stamp " + type, "0, NULL", "1, " + first, "2, " + second);
        String options = "'column': 'id', 'incremental': {'column': 'stamp', 'lookback': 0, 'stateFile': '%s'}"
                .formatted(folder.resolve("state"));
        assertThat(database.read(table, options, 1).rows()).containsExactly("0", "1", "2");

        database.insert(table, "3, " + third);

        assertThat(database.read(table, options, 1).rows()).containsExactlyInAnyOrder("0", "2", "3");
    }
}
