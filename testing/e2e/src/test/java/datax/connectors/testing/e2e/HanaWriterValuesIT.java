package datax.connectors.testing.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.testing.services.Job;
import datax.connectors.testing.services.TestingPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HanaWriterValuesIT extends HanaWriterEndToEnd {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "writeMode: 'insert'",
                "writeMode: 'upsert'",
                "writeMode: 'overwrite'",
                "writeMode: 'upsert', delivery: 'atomic'"
            })
    void everyTypeArrivesInATableThatTheJobCreates(String parameters) throws IOException {
        String source = TypeCase.filledTable();
        succeed(copy(source).writer("createTable: true, " + parameters).timeZone("Asia/Shanghai"));
        assertEqualTo(source);
        assertThat(declarations(schema, "T")).isEqualTo(declarations(HANA.schema(), source));
    }

    @Test
    void everyTypeArrivesThroughMerge() throws IOException {
        String source = TypeCase.filledTable();
        createTarget(TypeCase.columns().replace(" PRIMARY KEY", ""));
        HANA.execute("INSERT INTO " + target + " (ID) VALUES (1)");
        succeed(copy(source).writer("writeMode: 'upsert', keyColumns: ['ID']"));
        assertEqualTo(source);
    }

    @ParameterizedTest
    @CsvSource({"Asia/Shanghai, 1", "Europe/Berlin, 2", "Pacific/Apia, 3"})
    void randomRowsOfEveryTypeArriveEqual(String zone, long seed) throws IOException {
        String source = RandomRows.table(seed, 150);
        succeed(copy(source)
                .channels(2)
                .writer("createTable: true, batchSize: 16")
                .timeZone(zone));
        assertThat(rows()).hasSize(150);
        assertEqualTo(source);
    }

    @Test
    void longTextArrivesWhole() throws IOException {
        createTarget("(ID INT, V NCLOB)");
        List<String> lines = List.of("1," + "é😀x".repeat(8 << 10), "2," + "杭y".repeat(1 << 20));
        succeed(load(lines).reader("skipHeader: false"));
        assertThat(rows().equals(lines)).as("the rows are the lines").isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"csvreader", "txtfilereader"})
    void textConvertsAsUsersExpect(String reader) throws IOException {
        if (reader.equals("txtfilereader")) {
            assumeStockDataX();
        }
        createTarget("(ID INT, B BOOLEAN, N DECIMAL(16,2), D DATE, T TIME, AT TIMESTAMP, X VARBINARY(2))");
        Path file = Files.writeString(folder.resolve("rows.csv"), """
                1,true,99999999999999.99,2024-03-31,02:30:00,2024-03-31 02:30:00.5,CAFE
                2,1,1.5E3,1989-05-11,23:59:59,2020-08-22T14:02:00+02:00,0x00ff
                3,FALSE,-7,0001-01-01,00:00:00,2024-01-01T00:00:00.1234567Z,01
                4,,,,,,02
                """);

        succeed(loadFiles(reader, file).writer("binaryText: 'hex'").timeZone("Asia/Kathmandu"));

        assertThat(rows())
                .containsExactly(
                        "1,true,99999999999999.99,2024-03-31,02:30:00,2024-03-31 02:30:00.5,CAFE",
                        "2,true,1500.00,1989-05-11,23:59:59,2020-08-22 17:47:00,00FF",
                        "3,false,-7.00,0001-01-01,00:00:00,2024-01-01 05:45:00.1234567,01",
                        "4,null,null,null,null,null,02");
    }

    @Test
    void postgresqlreaderFeedsIt() throws IOException {
        try (TestingPostgres postgres = startPostgres()) {
            postgres.query("""
                    CREATE TABLE t (id bigint, name text, amount numeric(20,4), day date, at timestamp, raw bytea, paid boolean);
                    INSERT INTO t VALUES
                        (1, '杭州 😀', 9999999999999999.9999, '1989-05-11', '2021-09-25 10:50:00.123', '\\xcafe', true),
                        (2, NULL, NULL, NULL, NULL, NULL, false)""");
            createTarget(
                    "(ID BIGINT PRIMARY KEY, PAID BOOLEAN, NAME NVARCHAR(9), AMOUNT DECIMAL(20,4), DAY DATE, AT TIMESTAMP, RAW BLOB)");

            succeed(into(Job.of("postgresqlreader", "hanawriter"), target)
                    .reader("username: '%s', password: '%s'".formatted(TestingPostgres.USER, TestingPostgres.PASSWORD))
                    .reader(readerConnection(postgres.url(), "table", "t"))
                    .reader("column: ['id', 'name', 'amount', 'day', 'at', 'raw', 'paid']")
                    .writer("writeMode: 'upsert'"));
        }
        assertThat(rows())
                .containsExactly(
                        "1,true,杭州 😀,9999999999999999.9999,1989-05-11,2021-09-25 10:50:00.123,CAFE",
                        "2,false,null,null,null,null,null");
    }

    private void assertEqualTo(String source) {
        List<List<String>> copied = HANA.query("SELECT * FROM " + target + " ORDER BY ID");
        List<List<String>> original = HANA.query("SELECT * FROM " + source + " ORDER BY ID");
        assertThat(copied).zipSatisfy(original, (copy, row) -> assertThat(copy).containsExactlyElementsOf(row));
    }

    private static List<String> declarations(String owner, String table) {
        return rowsOf("(SELECT POSITION, COLUMN_NAME, DATA_TYPE_NAME, LENGTH, SCALE, IS_NULLABLE FROM SYS.TABLE_COLUMNS"
                + " WHERE SCHEMA_NAME = '" + owner + "' AND TABLE_NAME = '" + table + "')");
    }

    @Test
    void textFromAFileIsReadAsThatFileWritesNumbers() throws IOException {
        String table = table("(NAME NVARCHAR(9), QTY INT)");
        Path file = Files.writeString(folder.resolve("stock.csv"), "A;12.000\n");
        Job job = Job.of("csvreader", "hanawriter")
                .reader("path: '" + file + "'")
                .writer(login())
                .writer("connection: [{jdbcUrl: '%s', table: '%s'}]".formatted(HANA.url(), table));

        assertFails(job.setting("errorLimit: {record: 1}")).contains("12.000", "decimalSeparator");
        succeed(job.reader("decimalSeparator: ','"));

        assertThat(HANA.query("SELECT QTY FROM " + table)).containsExactly(List.of("12000"));
    }
}
