package datax.connectors.testing.databases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import datax.connectors.jdbc.type.ColumnType;
import datax.connectors.mysql.MySqlDialect;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.JobZone;
import datax.connectors.row.value.Numbers;
import datax.connectors.spi.SinkInfo;
import datax.connectors.testing.harness.Jobs;
import datax.connectors.testing.harness.RecordingOutput;
import datax.connectors.testing.services.ServerVersion.Product;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The values that MySQL or its driver would change when they are read or written. */
class MySqlValuesIT {
    private static final Database DATABASE = Database.MARIADB;

    @Test
    void storesEveryDoubleInJsonExactly() {
        assumeTrue(DATABASE.getVersion().is(Product.MYSQL));
        Random random = new Random(1);
        List<Double> numbers = new ArrayList<>(List.of(
                393.35362306983956,
                9088544342.689999,
                -924.1461732076461,
                Double.MAX_VALUE,
                Double.MIN_VALUE,
                Double.MIN_NORMAL,
                1e23));
        for (int i = 0; i < Integer.getInteger("json.numbers", 1000); i++) {
            numbers.add(random.nextGaussian() * Math.pow(10, random.nextInt(20) - 10));
            numbers.add((random.nextDouble() - 0.5) * Math.pow(10, random.nextInt(600) - 300));
        }
        String table = DATABASE.table("v json");

        List<String> rejections = StoredText.writeTexts(
                DATABASE, table, "", numbers.stream().map(Numbers::shortest).toList());

        // For a very few doubles, no representation survives the server's parser.
        assertThat(rejections).hasSizeLessThanOrEqualTo(numbers.size() / 10_000);
        rejections.forEach(message -> numbers.remove(Double.valueOf(message.split(",", 2)[0])));
        Set<Double> stored =
                new HashSet<>(DATABASE.rows(table).stream().map(Double::valueOf).toList());
        assertThat(numbers.stream().filter(number -> !stored.contains(number))).isEmpty();
        assertThat(DATABASE.rows(DATABASE.copyTo(DATABASE, table))).isEqualTo(DATABASE.rows(table));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"a":1,"a":2}              | allowJsonChanges
            [0.12345678901234567890123] | allowJsonChanges
            [18446744073709551616]     | allowJsonChanges
            ["\\udc00"]                | surrogate
            """)
    void refusesJsonThatTheServerWouldChange(String text, String reason) {
        assumeTrue(DATABASE.getVersion().is(Product.MYSQL));
        TypeContract.assertRefused(DATABASE, "json", text, reason);
    }

    @Test
    void acceptsJsonChangesWithTheLenientMapping() throws BadValue {
        ColumnType json = MySqlDialect.INSTANCE.types().parse("json").orElseThrow();

        Object converted = json.createLenientMapping(JobZone.UTC).convert("{\"a\":1,\"a\":0.50000000000000000000001}");

        assertThat(json.canonical((String) converted)).isEqualTo("{\"a\":0.5}");
    }

    @Test
    void verifiesJsonThatTheServerReformats() throws BadValue {
        String text = "{\"bb\":[1.0,1e2,393.35362306983956,18446744073709551615,-0.0],\"a\":\"\\u00e4\"}";
        String table = DATABASE.table("v json");

        assertThat(StoredText.writeTexts(DATABASE, table, "", List.of(text))).isEmpty();

        assertThat(StoredText.isVerified(DATABASE, table, text)).isTrue();
        assertThat(StoredText.isVerified(DATABASE, table, text.replace("956", "95")))
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            float(9,6)   | 113.250252
            float(9,6)   | -0.5
            float(12,2)  | 1234567.88
            float(40,20) | 0.1
            float(40,2)  | 1e30
            """)
    void readsTheDigitsThatTheServerShowsForAFloat(String type, String literal) {
        String table = DATABASE.table("v " + type, literal);
        BigDecimal shown = new BigDecimal(
                DATABASE.server().lines("SELECT CONCAT(v) FROM " + table).get(0));

        assertThat(new BigDecimal(DATABASE.read(table, "", 1).rows().get(0))).isEqualByComparingTo(shown);
        assertThat(new BigDecimal(DATABASE.query("SELECT v FROM " + table).get(0)))
                .isEqualByComparingTo(shown);
        assertThat(DATABASE.rows(DATABASE.copyTo(DATABASE, table))).isEqualTo(DATABASE.rows(table));
    }

    @ParameterizedTest
    @CsvSource({
        "utf8mb4, EDA0BDEDB880, EFBFBD3F, \uFFFD?",
        "cp1250, 4181, 8A3F, \u0160?",
        "tis620, FC, 3F, ?",
        "gbk, A140, D6D03F, \u4e2d?"
    })
    void rejectsBytesThatAreNotValidInTheCharacterSet(String charset, String invalid, String valid, String text)
            throws BadValue {
        String table = DATABASE.table("v varchar(9) CHARACTER SET " + charset, "x'" + invalid + "'");
        assumeTrue(
                DATABASE.server().lines("SELECT HEX(v) FROM " + table).contains(invalid),
                "The server refuses the bytes");
        assertThat(StoredText.isVerified(DATABASE, table, "?")).isFalse();
        DATABASE.insert(table, "x'" + valid + "'", "NULL");

        for (String options : List.of("", "'column': ['v', '1 AS n']")) {
            RecordingOutput output = new RecordingOutput(1);
            Jobs.read(DATABASE.source(table, options), SinkInfo.of("a test"), 1, output);
            assertThat(output.sent).map(row -> row.get(0)).containsExactly(text, null);
            assertThat(output.rejections).singleElement().asString().contains("not valid");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "date, 0000-00-00",
        "date, 2024-02-00",
        "datetime, 0000-00-00 00:00:00",
        "timestamp NULL, 0000-00-00 00:00:00"
    })
    void keepsZeroDatesUnderTheServersDefaultMode(String type, String text) {
        String table = DATABASE.table("id int PRIMARY KEY, v " + type, "1, '" + text + "'");

        for (String options :
                List.of("", ", 'writeMode': 'overwrite'", ", 'writeMode': 'upsert', 'delivery': 'atomic'")) {
            String copy = Database.newName();
            assertThat(DATABASE.copyTo(DATABASE, table, copy, "'createTable': true" + options))
                    .isEmpty();
            assertThat(DATABASE.server().lines("SELECT CONCAT(v) FROM " + copy)).containsExactly(text);
        }
    }

    @Test
    void refusesAVectorByName() {
        assumeTrue(DATABASE.getVersion().isAtLeast(Product.MYSQL, 9)
                || DATABASE.getVersion().isAtLeast(Product.MARIADB, 12));
        String table = DATABASE.table("id int, v vector(1)", "1, x'0000803F'");

        assertThatThrownBy(() -> DATABASE.source(table, ""))
                .hasMessageContainingAll("`v`", "vector(1)", "CAST(`v` AS BINARY)");
        assertThatThrownBy(() -> DATABASE.write(table, "")).hasMessageContaining("vector(1)");
        assertThat(DATABASE.read(table, "'column': ['id', 'CAST(v AS BINARY) AS v']", 1)
                        .rows())
                .containsExactly("1|AACAPw==");
    }
}
