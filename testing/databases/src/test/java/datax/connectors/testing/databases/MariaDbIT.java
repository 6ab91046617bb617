package datax.connectors.testing.databases;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import datax.connectors.testing.services.ServerVersion.Product;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is particular to MySQL's dialect. The server's own mode is the laxest, and its zone has daylight saving. */
class MariaDbIT {
    private static final Database DATABASE = Database.MARIADB;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            tinyint(1)            | 2                            | 2
            tinyint unsigned      | 255                          | 255
            mediumint             | -8388608                     | -8388608
            int(4) zerofill       | 4294967295                   | 4294967295
            bigint                | -9223372036854775808         | -9223372036854775808
            bigint unsigned       | 18446744073709551615         | 18446744073709551615
            bit(1)                | 0                            | false
            bit(8)                | 200                          | 200
            bit(63)               | 9223372036854775807          | 9223372036854775807
            bit(64)               | 18446744073709551615         | 18446744073709551615
            year                  | 2155                         | 2155
            year                  | 0                            | 0
            decimal(65,30)        | -0.000000000000000000000000000001 | -0.000000000000000000000000000001
            float                 | 16777215                     | 16777215
            float(7,2)            | 12345.67                     | 12345.67
            double                | 0.30000000000000004          | 0.30000000000000004
            double(7,2)           | 0.1                          | 0.1
            char(3)               | 'a'                          | a
            varchar(6)            | '😀\\\\''? '                 | `😀\\'? `
            varchar(2) CHARSET latin1 | 'ä'                      | ä
            longtext              | ''                           | ``
            enum('1','it''s','a\\\\b') | 'a\\\\b'                | a\\b
            enum('2','1')         | '1'                          | 1
            set('a','b','c')      | 'c,a'                        | a,c
            set('a')              | ''                           | ``
            json                  | '{"a": 1.234567890123456789012}' | {"a": 1.234567890123456789012}
            inet6                 | '::1'                        | ::1
            uuid                  | 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11' | a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11
            binary(2)             | x'00ff'                      | AP8=
            blob                  | x'275c00ff'                  | J1wA/w==
            date                  | '1582-10-10'                 | 1582-10-10
            date                  | '0000-00-00'                 | null
            date                  | '2024-02-00'                 | 2024-02-00
            date                  | '0000-01-01'                 | 0000-01-01
            time                  | '24:00:00'                   | 24:00:00
            time(1)               | '-838:59:58.5'               | -838:59:58.5
            time(1)               | '-00:00:00.5'                | -00:00:00.5
            time                  | '25:00:00'                   | 25:00:00
            datetime(6)           | '2018-11-04 00:30:00.000001' | 2018-11-04 00:30:00.000001
            datetime              | '1000-03-01 00:00:00'        | 1000-03-01 00:00:00
            datetime              | '0000-00-00'                 | null
            datetime              | '2024-00-05 01:02:03'        | 2024-00-05 01:02:03
            datetime              | '0000-01-01 01:02:03'        | 0000-01-01 01:02:03
            timestamp(6) NULL     | '2024-07-01 12:00:00.000001' | 2024-07-01 10:00:00.000001Z
            timestamp NULL        | '2038-01-19 04:14:07'        | 2038-01-19 03:14:07Z
            timestamp NULL        | '0000-00-00'                 | null
            """)
    void eachTypeIsExact(String type, String literal, String text) {
        assumeTrue(
                isMariaDb() || !Set.of("json", "inet6", "uuid").contains(type), "MySQL normalizes or lacks this type");
        if (type.startsWith("timestamp")) {
            assumeCentralEuropeanTime();
        }
        TypeContract.assertExact(DATABASE, type, literal, text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            tinyint unsigned  | -1                         | from 0 to 255
            bigint unsigned   | 18446744073709551616       | outside the range
            int               | 1.5                        | not a whole number
            bit(3)            | 8                          | from 0 to 7
            year              | 24                         | from 1901 to 2155
            decimal(4,2)      | 1.234                      | more than 2 digits after
            decimal(4,2) unsigned | -1                     | Out of range
            float             | 0.123456789                | 32-bit
            double(7,2)       | 0.125                      | more than 2 digits after
            double            | NaN                        | not a number
            varchar(2)        | `ab `                      | longer than
            varchar(2) CHARSET latin1 | 杭                 | Incorrect string value
            enum('a','b')     | 1                          | not one of the column's labels
            enum('a','b')     | A                          | not one of the column's labels
            set('a','b')      | a,c                        | not one of the column's labels
            json              | {                          | CONSTRAINT
            binary(3)         | ab                         | exactly 3
            date              | 2024-02-30                 | not a date
            date              | 2024-02-00 01:00:00        | has a time of day
            time              | 839:00:00                  | beyond the 838 hours
            time              | -25:00:00.5                | more than 0 digits
            datetime          | 2024-01-01 00:00:00.5      | more than 0 digits
            timestamp NULL    | 2038-01-19 03:14:08Z       | outside the range
            timestamp NULL    | 1970-01-01 00:00:00Z       | outside the range
            """)
    void whatTheServerWouldChangeIsABadRecord(String type, String text, String reason) {
        // MariaDB's JSON is a text with a CHECK constraint.
        TypeContract.assertRefused(DATABASE, type, text, type.equals("json") && !isMariaDb() ? "not JSON" : reason);
    }

    @Test
    void aTextIsMeasuredInBytes() {
        TypeContract.assertRefused(DATABASE, "tinytext", "ä".repeat(127) + "  ", "255 bytes");
    }

    @Test
    void whatCannotBeMovedExactlyIsRefusedByName() {
        assertThatThrownBy(() -> DATABASE.source(DATABASE.table("v point"), ""))
                .hasMessageContainingAll(isMariaDb() ? "type point" : "has the type", "ST_AsWKB(`v`)");

        String table = DATABASE.table("v int");
        DATABASE.server().execute("ALTER TABLE " + table + " ENGINE = MyISAM");
        assertThatThrownBy(() -> DATABASE.write(table, "")).hasMessageContainingAll("MyISAM", "InnoDB");
    }

    @Test
    void bothInstantsOfTheRepeatedHourSurviveAndTheSessionKeepsItsClock() {
        assumeCentralEuropeanTime();
        String table = DATABASE.table("ts timestamp NULL, loaded datetime DEFAULT NOW()");

        DATABASE.write(table, "'column': 'ts'", "2024-10-27 00:30:00Z", "2024-10-27 01:30:00Z", "2024-10-27 02:30:00Z");

        assertThat(DATABASE.query("SELECT ts FROM " + table
                        + " WHERE ts = '2024-10-27 02:30:00' AND ABS(TIMESTAMPDIFF(MINUTE, loaded, NOW())) < 9"))
                .containsExactly("2024-10-27 00:30:00Z", "2024-10-27 01:30:00Z");
        DATABASE.server().execute("CREATE VIEW " + table + "v AS SELECT ts FROM " + table);
        assertThat(DATABASE.read(table + "v", "", 1).rows())
                .containsExactly("2024-10-27 00:30:00Z", "2024-10-27 01:30:00Z", "2024-10-27 02:30:00Z");
    }

    @Test
    void aWatermarkInTheRepeatedHourLosesNoRow() {
        String table = DATABASE.table("id int, ts timestamp NULL");
        String options = "'column': 'id', 'incremental': {'column': 'ts', 'lookback': 0, 'stateFile': '%s'}"
                .formatted(folder.resolve("state"));
        DATABASE.write(table, "", "0,2024-10-26 00:00:00Z", "1,2024-10-27 00:50:00Z");
        DATABASE.read(table, options, 1);

        DATABASE.write(table, "", "2,2024-10-27 01:10:00Z");
        DATABASE.insert(table, "3, 0");

        assertThat(DATABASE.read(table, options, 1).rows()).containsExactlyInAnyOrder("1", "2", "3");
    }

    @Test
    void aZeroDateBecomesNullOnlyOnRequest() {
        String table = DATABASE.table("d date NOT NULL", "'0000-00-00'");
        String copy = Database.newName();

        assertThat(DATABASE.copyTo(Database.POSTGRESQL, table, copy, "'createTable': true"))
                .singleElement()
                .asString()
                .contains("date of zeros");
        assertThat(DATABASE.copyTo(Database.POSTGRESQL, table, copy, "'emptyAsNull': true"))
                .isEmpty();
        assertThat(Database.POSTGRESQL.rows(copy)).containsExactly("NULL");
    }

    @Test
    void noSettingOfTheSessionCutsAValueOrARow() {
        String table = DATABASE.table("id int AUTO_INCREMENT PRIMARY KEY, s varchar(9), flag tinyint(1), c char(3)");
        String session = "'session': ['SET sql_mode = \\u0027" + (isMariaDb() ? "EMPTY_STRING_IS_NULL," : "")
                + "PAD_CHAR_TO_FULL_LENGTH,ANSI,NO_BACKSLASH_ESCAPES\\u0027', 'SET NAMES utf8', 'SET sql_select_limit = 1']";

        assertThat(DATABASE.write(table, session, "0,,true,a", "5,😀\\',no,b")).isEmpty();

        assertThat(DATABASE.read(table, session, 1).rows()).containsExactly("0||1|a", "5|😀\\'|0|b");
    }

    @Test
    void anUpsertNeverChangesTheRowOfAnotherKey() {
        String table = DATABASE.table("id int PRIMARY KEY, mail varchar(9) UNIQUE, v int", "1, 'a', 1", "2, 'b', 1");

        assertThat(DATABASE.write(table, "'writeMode': 'update'", "3,a,2", "2,c,2", "4,b,2"))
                .singleElement()
                .asString()
                .startsWith("3|a")
                .contains("Duplicate entry");

        assertThat(DATABASE.rows(table)).containsExactly("1|a|1", "2|c|2", "4|b|2");
    }

    @Test
    void theOnlyUniqueKeyThatTheJobWritesIsItsKey() {
        String table = DATABASE.table("id int AUTO_INCREMENT PRIMARY KEY, mail varchar(9) UNIQUE, v int", "7, 'a', 1");

        DATABASE.write(table, "'writeMode': 'replace', 'column': ['`mail`', 'v']", "a,2", "b,2");

        assertThat(DATABASE.rows(table)).containsExactly("7|a|2", "8|b|2");
    }

    @Test
    void aUrlOfMySqlsOwnDriverWorksAsItIs() {
        String table = DATABASE.table("flag tinyint(1), y year, ts datetime", "2, NULL, '2024-01-01'");
        String url = DATABASE.server().url().replace("mariadb", "mysql")
                + "?useUnicode=true&characterEncoding=gbk&serverTimezone=GMT%2B8"
                + "&tinyInt1isBit=true&zeroDateTimeBehavior=convertToNull&autoReconnect=true&rewriteBatchedStatements=true&allowPublicKeyRetrieval=true";
        String connection = "'connection': {'table': '" + table + "', 'jdbcUrl': '" + url;

        assertThat(DATABASE.read(table, connection + "'}", 1).rows()).containsExactly("2|null|2024-01-01 00:00:00");
        assertThat(DATABASE.read(table, connection + "&useSSL=false'}", 1).rows())
                .hasSize(1);
        assumeTrue(
                DATABASE.server().lines("SHOW VARIABLES LIKE 'have_ssl'").contains("have_ssl|DISABLED"),
                "The server has TLS");
        assertThatThrownBy(() -> DATABASE.read(table, connection + "&requireSSL=true'}", 1))
                .hasMessageContaining("ssl not enabled");
    }

    @Test
    void aComputedBitIsItsNumberOrIsRefused() {
        String table = DATABASE.table("flag bit(1), bits bit(4)", "0, 14");

        DATABASE.server().execute("CREATE VIEW " + table + "v AS SELECT COALESCE(bits, bits) AS b FROM " + table);

        assertThat(DATABASE.read(table + "v", "", 1).rows()).containsExactly("14");
        assertThat(DATABASE.query("SELECT MAX(flag) + 0, MAX(COALESCE(bits, bits) + 0) FROM " + table))
                .containsExactly("0|14");
        assertThatThrownBy(() -> DATABASE.query("SELECT COALESCE(bits, bits) AS b FROM " + table))
                .hasMessageContainingAll("computed bit", "+ 0");
        assertThatThrownBy(() -> DATABASE.source(table, "'column': ['flag', '1 AS flag']"))
                .hasMessageContaining("with AS");
    }

    @Test
    void nullAsksForTheNextNumber() {
        String table = DATABASE.table("id int AUTO_INCREMENT PRIMARY KEY, v int");

        assertThat(DATABASE.write(table, "", ",5")).isEmpty();
        assertThat(DATABASE.write(table, "'delivery': 'atomic'", ",6")).isEmpty();
        assertThat(DATABASE.write(table, "'writeMode': 'update (v)'", ",5"))
                .singleElement()
                .asString()
                .contains("NULL is not allowed");
        assertThat(DATABASE.rows(table)).containsExactly("1|5", "2|6");
    }

    @Test
    void aBatchThatCannotBeUndoneIsNotSentAgain() {
        assumeFalse(DATABASE.getVersion().isBefore(Product.MYSQL, 8), "MySQL 5.7 ignores CHECK constraints");
        String table = DATABASE.table("v int CHECK (v > 0)");
        DATABASE.server()
                .execute(
                        "ALTER TABLE " + table + " ENGINE = MyISAM",
                        "CREATE VIEW " + table + "v AS SELECT * FROM " + table);

        assertThatThrownBy(() -> DATABASE.write(table + "v", "", "1", "0", "2"))
                .hasMessageContaining("cannot roll back");
        assertThat(DATABASE.rows(table)).containsExactly("1");
    }

    @Test
    void aTableWithManyWideColumnsCanBeCreated() {
        String table = Database.POSTGRESQL.table(
                IntStream.range(0, 80).mapToObj(i -> "c" + i + " varchar(255)").collect(joining(", ")));

        assertThat(DATABASE.rows(Database.POSTGRESQL.copyTo(DATABASE, table))).isEmpty();
    }

    private static boolean isMariaDb() {
        return DATABASE.getVersion().is(Product.MARIADB);
    }

    private static void assumeCentralEuropeanTime() {
        assumeTrue(
                DATABASE.server()
                        .lines(
                                "SELECT FROM_UNIXTIME(1729989000) = '2024-10-27 02:30:00' AND FROM_UNIXTIME(1729992600) = '2024-10-27 02:30:00'")
                        .contains("1"),
                "The server's time zone is not CET with daylight saving");
    }
}
