package datax.connectors.testing.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.FILE;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.ObjectMapper;
import datax.connectors.testing.hana.HanaStandIn;
import datax.connectors.testing.services.Job;
import datax.connectors.testing.services.Message;
import datax.connectors.testing.services.Outcome;
import datax.connectors.testing.services.TestingPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HanaReaderTypesIT extends HanaEndToEnd {
    private static final String TYPES = TypeCase.filledTable();

    @ParameterizedTest
    @ValueSource(strings = {"UTC", "Asia/Shanghai", "Europe/Berlin"})
    void everyValueReachesKafkaExactly(String zone) throws IOException {
        topic.create(1);
        succeed(toKafka(TYPES).writer("format: 'json', keyColumns: ['ID']").timeZone(zone));

        Map<String, String> rows = topic.messages().stream().collect(Collectors.toMap(Message::key, Message::value));
        List<String> values = members(rows.get("1"));
        assertSoftly(softly -> {
            for (int i = 0; i < TypeCase.ALL.size(); i++) {
                TypeCase expected = TypeCase.ALL.get(i);
                softly.assertThat(values.get(i + 1)).as(expected.toString()).isEqualTo(expected.json());
            }
        });
        assertThat(members(rows.get("2")).subList(1, values.size())).containsOnly("null");
    }

    /** The values of a JSON object, numbers with the very digits that were written. */
    private static List<String> members(String json) throws IOException {
        List<String> values = new ArrayList<>();
        try (JsonParser parser = new ObjectMapper().createParser(json)) {
            parser.nextToken();
            while (parser.nextValue().isScalarValue()) {
                values.add(parser.hasToken(JsonToken.VALUE_STRING) ? '"' + parser.getText() + '"' : parser.getText());
            }
        }
        return values;
    }

    @Test
    void longLobsArriveWholeUpToTheirLimit() throws Exception {
        String table = HANA.table("(ID INT PRIMARY KEY, BODY NCLOB, DATA BLOB)");
        String shorter = "é😀x".repeat(8192);
        String longer = "0123456杭😀".repeat(210_000);
        byte[] data = new byte[1_500_000];
        new Random(1).nextBytes(data);
        bind("INSERT INTO " + table + " VALUES (1, ?, ?)", shorter, data);
        bind("INSERT INTO " + table + " VALUES (2, ?, NULL)", longer);
        topic.create(1, Map.of("max.message.bytes", "8000000"));

        succeed(toKafka(table).writer("format: 'text', fieldDelimiter: ',', nullFormat: 'NULL'"));

        assertThat(topic.values())
                .containsExactlyInAnyOrder(
                        "1," + shorter + "," + Base64.getEncoder().encodeToString(data), "2," + longer + ",NULL");
        Job limited = printing(table).reader("maxLobLength: 1000000");
        assertFails(limited.reader("where: 'ID = 1'")).contains("ID=\"1\"", "DATA", "1500000", "maxLobLength");
        assertFails(limited.reader("where: 'ID = 2'")).contains("ID=\"2\"", "BODY", "maxLobLength");
    }

    @Test
    void textThatCannotBeDecodedIsABadRecordOfWhichNothingIsSent() throws Exception {
        standIn();
        String table = table("(ID INT PRIMARY KEY, NAME NVARCHAR(5), NOTE NCLOB)", "1, 'a', 'b'", "4, 'c', 'd'");
        String latin1 = HanaStandIn.rawText(new byte[] {'a', (byte) 0xFC});
        bind("INSERT INTO " + table + " VALUES (2, ?, 'after')", latin1);
        bind("INSERT INTO " + table + " VALUES (3, 'x', ?)", latin1);
        Job job = printing(table).reader("rejectFile: 'rejects.jsonl'");

        assertFails(job).contains("ID=\"2\"", "NAME", "TO_BINARY");
        assertThat(printedRows(run(job.setting("errorLimit: {record: 2}")))).containsExactly("1~a~b", "4~c~d");
        assertThat(Files.readAllLines(folder.resolve("rejects.jsonl")))
                .satisfiesExactly(
                        reject -> assertThat(reject).contains("[\"2\",null,\"after\"]"),
                        reject -> assertThat(reject).contains("[\"3\",\"x\",null]"));
    }

    @Test
    void anArrayIsRefusedWithACastThatWorks() throws IOException {
        String table = table("(ID INT, TAGS INTEGER ARRAY)", "1, ARRAY(4, 5)");
        String cast = "CAST(MEMBER_AT(\"TAGS\", 1) AS NVARCHAR(5000)) AS \"TAGS\"";

        assertFails(printing(table)).contains("ARRAY", cast);
        assertThat(printedRows(run(printing(table).reader("column: ['ID', " + quoted(cast) + "]"))))
                .containsExactly("1~4");
    }

    @Test
    void abapDatesAndTimesBecomeRealOnes() throws IOException {
        String table = table(
                "(ID INT, D NVARCHAR(8) NOT NULL, T NVARCHAR(6), S DECIMAL(15,0), L DECIMAL(21,7))",
                "1, '20240331', '023000', 20240331023000, 20240331023000.1234567",
                "2, '00000000', '000000', 0, 0",
                "3, '', '240000', 10101000000, NULL",
                "4, '20240230', '000000', 0, 0",
                "5, '20240101', '2:30', 0, 0");
        topic.create(1);
        Job job = toKafka(table)
                .reader(
                        "abapTypes: {d: 'dats', T: 'TIMS', S: 'TIMESTAMP', L: 'TIMESTAMPL'}, rejectFile: 'rejects.jsonl'")
                .writer("format: 'text', fieldDelimiter: ',', nullFormat: 'NULL'")
                .timeZone("Europe/Berlin");

        succeed(job.setting("errorLimit: {record: 2}"));

        assertThat(topic.values())
                .containsExactlyInAnyOrder(
                        "1,2024-03-31,02:30:00,2024-03-31 02:30:00,2024-03-31 02:30:00.1234567",
                        "2,NULL,00:00:00,NULL,NULL",
                        "3,NULL,24:00:00,0001-01-01 00:00:00,NULL");
        assertThat(Files.readString(folder.resolve("rejects.jsonl"))).contains("\"20240230\"", "hhmmss");
        assertFails(job.reader("abapTypes: {ID: 'TIMESTAMP'}")).contains("abapTypes", "ID", "INTEGER");
    }

    @Test
    void aKeyDateStaysInTheKeyAndAnInitialOneIsABadRecord() throws IOException {
        topic.create(1);
        Job job = toKafka(table("(DATBI NVARCHAR(8) PRIMARY KEY)", "'99991231'", "'00000000'"))
                .reader("abapTypes: {DATBI: 'DATS'}");

        Outcome outcome = succeed(job.writer("format: 'json'").setting("errorLimit: {record: 1}"));

        assertThat(topic.messages()).map(Message::key).containsExactly("9999-12-31");
        assertThat(outcome.output()).contains("is an initial DATS");
    }

    @Test
    void stockTxtfilewriterGetsEveryDigit() throws IOException {
        assumeStockDataX();
        String table = table(
                "(N DECIMAL, B BOOLEAN, D DATE, GAP TIMESTAMP, T TIMESTAMP, EMPTY_DAY DATE)",
                "'1E-10', NULL, '1989-05-11', '1988-04-17 02:30:00', '2021-09-25 10:50:00.1234567', ''");
        Path out = Files.createDirectory(folder.resolve("out"));

        succeed(fromHana(table, "txtfilewriter")
                .writer("path: '%s', fileName: 'rows', writeMode: 'truncate', nullFormat: 'NULL'".formatted(out))
                .timeZone("Asia/Shanghai"));

        assertThat(out.toFile().listFiles())
                .singleElement(FILE)
                .hasContent("0.0000000001,NULL,1989-05-11,1988-04-17 02:30:00,2021-09-25 10:50:00.1234567,NULL");
    }

    @Test
    void stockPostgresqlwriterGetsOrdinaryColumns() throws IOException {
        try (TestingPostgres postgres = startPostgres()) {
            postgres.query("CREATE TABLE copy (id int, name text, amount numeric, day date, at timestamp, data bytea)");
            String table = table(
                    "(ID TINYINT PRIMARY KEY, NAME NVARCHAR(9), AMOUNT DECIMAL(38,2), D DATE, T TIMESTAMP, B VARBINARY(2))",
                    "200, N'杭州 😀', 12345678901234567890123456789.10, '1989-05-11', '2021-09-25 10:50:00.1234567', X'CAFE'",
                    "1, '', 0, '', '', NULL",
                    "2, NULL, NULL, NULL, NULL, NULL");

            Job job = toPostgres(table, postgres).timeZone("Asia/Shanghai");

            assertFails(job).contains("10:50:00.1234567", "allowCutTimes");
            assertThat(postgres.query("SELECT * FROM copy")).isEmpty();
            succeed(job.reader("allowCutTimes: true").channels(2));

            assertThat(postgres.query("SELECT * FROM copy ORDER BY id"))
                    .containsExactly(
                            "1||0.00|NULL|NULL|NULL",
                            "2|NULL|NULL|NULL|NULL|NULL",
                            "200|杭州 😀|12345678901234567890123456789.10|1989-05-11|2021-09-25 10:50:00.123|\\xcafe");
        }
    }
}
