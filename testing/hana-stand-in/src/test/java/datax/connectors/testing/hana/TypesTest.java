package datax.connectors.testing.hana;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Random;
import java.util.TimeZone;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypesTest {
    private static final Calendar UTC = new GregorianCalendar(TimeZone.getTimeZone("UTC"));

    @AutoClose
    private final Client client = new Client();

    /** A literal is read, bound as a parameter of a second row, and read again. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        TINYINT | 200 | 200 | TINYINT
        SMALLINT | -32768 | -32768 | SMALLINT
        INTEGER | -2147483648 | -2147483648 | INTEGER
        BIGINT | -9223372036854775808 | -9223372036854775808 | BIGINT
        DECIMAL(10,2) | -1.999 | -1.99 | DECIMAL
        DECIMAL(21,7) | 20240331023000.1234567 | 20240331023000.1234567 | DECIMAL
        DECIMAL(38,0) | -99999999999999999999999999999999999999 | -99999999999999999999999999999999999999 | DECIMAL
        DECIMAL | -1.23456789012345678901234567890123499 | -1.234567890123456789012345678901234 | DECIMAL
        DECIMAL | '1E+40' | 10000000000000000000000000000000000000000 | DECIMAL
        SMALLDECIMAL | 1.23456789012345678 | 1.234567890123456 | DECIMAL
        REAL | 0.1 | 0.1 | REAL
        DOUBLE | -1.7976931348623157E308 | -1.7976931348623157E308 | DOUBLE
        BOOLEAN | TRUE | true | BOOLEAN
        BOOLEAN | FALSE | false | BOOLEAN
        NVARCHAR(12) | N'it''s ? 杭😀--' | it's ? 杭😀-- | NVARCHAR
        VARCHAR(3) | '' | `` | VARCHAR
        NCHAR(1) | 'X' | X | NCHAR
        CHAR(2) | 'ab' | ab | CHAR
        SHORTTEXT(5) | 'ü' | ü | SHORTTEXT
        ALPHANUM(6) | '42' | 000042 | ALPHANUM
        ALPHANUM(6) | '4a' | 4a | ALPHANUM
        VARBINARY(3) | X'00FF80' | 00FF80 | VARBINARY
        BINARY(2) | HEXTOBIN('cafe') | CAFE | BINARY
        BLOB | X'01' | 01 | BLOB
        CLOB | 'plain' | plain | CLOB
        NCLOB | '😀é' | 😀é | NCLOB
        NCLOB | '' | `` | NCLOB
        TEXT | 'é' | é | TEXT
        BINTEXT | 'é' | é | BINTEXT
        DATE | '0001-01-01' | 0001-01-01 | DATE
        DATE | DATE '1500-02-29' | 1500-02-29 | DATE
        DATE | '9999-12-31' | 9999-12-31 | DATE
        DATE | '0000-00-00' | 0000-00-00 | DATE
        TIME | '23:59:59' | 23:59:59 | TIME
        TIME | '' | 0000-00-00 | TIME
        SECONDDATE | '1988-04-17 02:30:00.9' | 1988-04-17 02:30:00 | TIMESTAMP
        TIMESTAMP | '2024-03-31 02:30:00.123456789' | 2024-03-31 02:30:00.1234567 | TIMESTAMP
        TIMESTAMP | '9999-12-31 23:59:59.9999999' | 9999-12-31 23:59:59.9999999 | TIMESTAMP
        TIMESTAMP | '' | 0000-00-00 | TIMESTAMP
        ST_POINT | NEW ST_Point(1, -2) | 0101000000000000000000F03F00000000000000C0 | ST_POINT
        ST_GEOMETRY(4326) | ST_GeomFromText('POINT (1 -2)', 4326) | 0101000000000000000000F03F00000000000000C0 | ST_GEOMETRY
        REAL_VECTOR(2) | TO_REAL_VECTOR('[1,2.5]') | [1.0,2.5] | REAL_VECTOR
        """)
    void valuesTravelBothWays(String type, String literal, String expected, String typeName) throws Exception {
        String table = client.table("(ID INT PRIMARY KEY, V " + type + ")", "1, " + literal);
        String sql = "INSERT INTO " + table + " VALUES (?, ?)";
        try (ResultSet read = client.prepare("SELECT V FROM " + table).executeQuery();
                PreparedStatement insert = client.prepare(sql, 2)) {
            read.next();
            assertThat(read.getMetaData().getColumnTypeName(1)).isEqualTo(typeName);
            assertThat(insert.getParameterMetaData().getParameterTypeName(2)).isEqualTo(typeName);
            copy(read, insert, expected);
            insert.executeUpdate();
        }
        client.run(sql, 3, null);

        assertThat(client.query("SELECT V FROM " + table + " ORDER BY ID"))
                .isEqualTo(expected + ";" + expected + ";null");
    }

    private static void copy(ResultSet read, PreparedStatement insert, String text) throws SQLException {
        switch (text.equals(TextRows.EMPTY_DATE)
                ? Types.CLOB
                : read.getMetaData().getColumnType(1)) {
            case Types.DATE -> insert.setDate(2, read.getDate(1, UTC), UTC);
            case Types.TIME -> insert.setTime(2, read.getTime(1, UTC), UTC);
            case Types.TIMESTAMP -> insert.setTimestamp(2, read.getTimestamp(1, UTC), UTC);
            case Types.CLOB, Types.NCLOB -> insert.setString(2, read.getString(1));
            case Types.BLOB, Types.OTHER -> insert.setBytes(2, read.getBytes(1));
            default -> insert.setObject(2, read.getObject(1));
        }
    }

    @Test
    void theEndOfTheDayIsATime() throws Exception {
        String table = client.table("(V TIME)", "'24:00:00'", "'00:00:00'");
        assertThat(client.query("SELECT V FROM " + table + " ORDER BY V")).isEqualTo("00:00:00;24:00:00");
    }

    @Test
    void theEmptyDateIsNotNullAndSortsFirst() throws Exception {
        String table = client.table("(V DATE)", "'0001-01-01'", "''", "NULL");
        assertThat(client.query("SELECT V FROM " + table + " WHERE V IS NOT NULL ORDER BY V"))
                .isEqualTo("0000-00-00;0001-01-01");
        assertThat(client.query(
                        "SELECT COUNT(*) FROM " + table + " WHERE (V) >= ? OR (V) IS NULL OR (V) = ?",
                        "2020-01-01",
                        ""))
                .isEqualTo("2");
    }

    @ParameterizedTest
    @CsvSource({
        "NCLOB, aé杭😀, 3000000",
        "TEXT, 😀a, 400000",
        "BINTEXT, é😀, 400000",
        "CLOB, abc, 1000000",
        "NCLOB, 😀, 513"
    })
    void longTextGoesInChunks(String type, String piece, int repeats) throws Exception {
        String table = client.table("(ID INT PRIMARY KEY, V " + type + ")");
        String text = piece.repeat(repeats);
        client.run("INSERT INTO " + table + " VALUES (1, ?)", text);

        assertThat(client.query("SELECT V FROM " + table).equals(text)).isTrue();
        assertThat(client.code("INSERT INTO " + table + " VALUES (1, ?)", text)).isEqualTo(301);
    }

    @Test
    void aBatchHoldsRowsWithSeveralLongLobs() throws Exception {
        String table = client.table("(ID INT PRIMARY KEY, B BLOB, T NCLOB)");
        byte[] bytes = new byte[2_500_000];
        new Random(1).nextBytes(bytes);
        String text = "é".repeat(700_000);
        client.batch(
                "INSERT INTO " + table + " VALUES (?, ?, ?)",
                List.of(List.of(1, new byte[] {7}, "a"), List.of(2, bytes, text), List.of(3, bytes, "b")));

        assertThat(client.query("SELECT ID, LENGTH(B), LENGTH(T) FROM " + table + " ORDER BY 1"))
                .isEqualTo("1,1,1;2,2500000,700000;3,2500000,1");
        ResultSet row =
                client.prepare("SELECT B FROM " + table + " WHERE ID = 2").executeQuery();
        row.next();
        assertThat(row.getBytes(1)).isEqualTo(bytes);
    }

    @Test
    void anArrayColumnShowsInTheCatalogAndInMetadata() throws Exception {
        String table = client.table("(V INTEGER ARRAY)", "ARRAY(4, 5)");
        assertThat(client.query("SELECT DATA_TYPE_NAME FROM SYS.TABLE_COLUMNS WHERE TABLE_NAME = ?", table))
                .isEqualTo("INTEGER ARRAY");
        assertThat(client.query("SELECT CARDINALITY(V), MEMBER_AT(V, 2), MEMBER_AT(V, 3) FROM " + table))
                .isEqualTo("2,5,null");
        ResultSetMetaData columns = client.prepare("SELECT V FROM " + table).getMetaData();
        assertThat(columns.getColumnType(1) + " " + columns.getColumnTypeName(1))
                .isEqualTo(Types.ARRAY + " ARRAY");
    }

    @Test
    void aCellCanHoldBytesThatAreNotText() throws Exception {
        String table = client.table("(V NVARCHAR(2))");
        client.run("INSERT INTO " + table + " VALUES (?)", HanaStandIn.rawText(new byte[] {'a', (byte) 0xFC}));

        assertThat(client.query("SELECT TO_BINARY(V) FROM " + table)).isEqualTo("61FC");
        assertThatThrownBy(() -> client.query("SELECT V FROM " + table))
                .extracting(thrown -> thrown.getClass().getSimpleName())
                .isEqualTo("Cesu8ConversionException");
    }
}
