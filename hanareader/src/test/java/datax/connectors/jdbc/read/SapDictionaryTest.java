package datax.connectors.jdbc.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import datax.connectors.row.value.JobZone;
import datax.connectors.spi.SinkInfo;
import datax.connectors.spi.Source;
import datax.connectors.testing.harness.Jobs;
import datax.connectors.testing.harness.RecordingOutput;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Jobs that ask SAP's dictionary, and jobs that list tables of which some have no client. */
class SapDictionaryTest extends AgainstStandIn {
    @BeforeEach
    void createDictionary() throws SQLException {
        execute(
                "CREATE TABLE DD03L (TABNAME NVARCHAR(30), FIELDNAME NVARCHAR(30), AS4LOCAL NVARCHAR(1), DATATYPE NVARCHAR(10), REFTABLE NVARCHAR(30), REFFIELD NVARCHAR(30))",
                "CREATE TABLE TCURX (CURRKEY NVARCHAR(5), CURRDEC TINYINT)",
                "INSERT INTO TCURX VALUES ('JPY', 0)",
                "INSERT INTO TCURX VALUES ('KWD', 3)",
                "INSERT INTO TCURX VALUES ('US5', 5)");
    }

    @Test
    void datesAndTimesComeFromTheActiveEntries() throws SQLException {
        execute(
                "CREATE TABLE T (DATBI NVARCHAR(8) PRIMARY KEY, ERDAT NVARCHAR(8), ERZET NVARCHAR(6), CODE NVARCHAR(8), TS DECIMAL(15,0))",
                "INSERT INTO T VALUES ('00000000', '20240331', '023000', '20240401', 20240331023000)",
                "INSERT INTO DD03L VALUES ('T', 'CODE', 'N', 'DATS', '', '')",
                "CREATE TABLE Z (A INT)");
        describe("T", "DATBI DATS", "ERDAT DATS", "ERZET TIMS", "CODE CHAR", "TS DEC");

        with("abapTypes", "dictionary");
        assertThat(read("T").rejections).singleElement().asString().contains("DATBI", "\"stored\"");
        assertThatThrownBy(() -> read("T", "Z"))
                .hasMessageContaining("does not list")
                .hasMessageContaining("\"abapTypes\": {}");
        with("abapTypes", Map.of("*", "dictionary", "datbi", "stored", "TS", "TIMESTAMP"));
        assertThat(read("T", Map.of("name", "Z", "abapTypes", Map.of())).rows())
                .containsExactly("00000000|2024-03-31|02:30:00|20240401|2024-03-31 02:30:00");
        execute("DROP TABLE DD03L");
        assertThatThrownBy(() -> read("T")).hasMessageContaining("DD03L\" is missing");
    }

    @Test
    void anAmountGetsTheDecimalsOfItsCurrency() throws SQLException {
        execute("CREATE TABLE T (NETWR DECIMAL(15,2), WAERK NVARCHAR(5))");
        for (String row : List.of(
                "12.34, 'JPY'",
                "12.34, 'EUR'",
                "-12.34, 'KWD'",
                "0.01, 'US5'",
                "9999999999999.99, 'JPY'",
                "0, ''",
                "NULL, ''",
                "1, ''")) {
            execute("INSERT INTO T VALUES (" + row + ")");
        }
        describe("T", "NETWR CURR T WAERK", "WAERK CUKY");
        with("currencyAmounts", "actual");

        RecordingOutput output = read("T");

        assertThat(output.rows())
                .containsExactly(
                        "1234.00000|JPY",
                        "12.34000|EUR",
                        "-1.23400|KWD",
                        "0.00001|US5",
                        "999999999999999.00000|JPY",
                        "0.00000|",
                        "null|");
        assertThat(output.rejections).singleElement().asString().contains("NETWR", "currency is blank");
        assertThat(open("T").tables().get(0).schema()).hasToString("NETWR DECIMAL(20,5), WAERK NVARCHAR(5)");
    }

    @Test
    void aCurrencyIsNeverGuessed() throws SQLException {
        execute(
                "CREATE TABLE T (DMBTR DECIMAL(13,2), WRBTR DECIMAL(13,2), WAERS NVARCHAR(5))",
                "INSERT INTO T VALUES (1, 2, 'KWD')");
        describe("T", "DMBTR CURR T001 WAERS", "WRBTR CURR T WAERS", "WAERS CUKY");
        with("currencyAmounts", "actual");

        assertThatThrownBy(() -> read("T")).hasMessageContaining("DMBTR (T001.WAERS)");
        assertThatThrownBy(() -> read(Map.of("name", "T", "column", "WRBTR"))).hasMessageContaining("WRBTR (T.WAERS)");
        assertThatThrownBy(() -> read(Map.of("name", "T", "column", List.of("wrbtr * 2 AS TOTAL", "WAERS"))))
                .hasMessageContaining("uses the amount WRBTR");
        assertThat(read(Map.of("name", "T", "currencyColumns", Map.of("DMBTR", "'jpy'")))
                        .rows())
                .containsExactly("100.00000|0.20000|KWD");
        assertThat(read(Map.of(
                                "name",
                                "T",
                                "column",
                                List.of("DMBTR", "WRBTR AS TOTAL", "WAERS"),
                                "currencyColumns",
                                Map.of("DMBTR", "__none__", "total", "waers")))
                        .rows())
                .containsExactly("1.00|0.20000|KWD");
        execute("DELETE FROM TCURX");
        assertThatThrownBy(() -> read("T")).hasMessageContaining("TCURX\", which is missing or empty");
    }

    @Test
    void aTableWithNoClientIsReadWholeAndOneThatMayHaveOneIsRefused() throws SQLException {
        for (String table : List.of(
                "USUAL (MANDT NVARCHAR(3)",
                "PLAIN (LAND NVARCHAR(5)",
                "ODD (MAND2 NVARCHAR(3)",
                "CODES (CODE NVARCHAR(3)")) {
            String name = table.split(" ", -1)[0];
            execute(
                    "CREATE TABLE " + table + " PRIMARY KEY)",
                    "INSERT INTO " + name + " VALUES ('100')",
                    "INSERT INTO " + name + " VALUES ('200')");
        }
        execute("CREATE VIEW SUMS AS SELECT COUNT(*) AS N FROM USUAL");
        with("sapClient", 100);

        assertThat(read("USUAL").rows()).containsExactly("100");
        assertThat(read("PLAIN").rows()).containsExactly("100", "200");
        assertThatThrownBy(() -> read("ODD", "CODES", "SUMS")).hasMessageContaining("3 fault(s)");
        describe("ODD", "MAND2 CLNT");
        describe("CODES", "CODE CHAR");
        assertThat(read("ODD").rows()).containsExactly("100");
        assertThat(read("CODES").rows()).containsExactly("100", "200");
        assertThat(read(Map.of("name", "ODD", "clientColumn", "__none__")).rows())
                .containsExactly("100");

        execute(
                "CREATE TABLE LATE (CODE NVARCHAR(3), MAND2 NVARCHAR(3))",
                "CREATE TABLE WIDE (ID INT, MANDT NVARCHAR(9))");
        describe("LATE", "CODE CHAR", "MAND2 CLNT");
        assertThatThrownBy(() -> read("LATE", "WIDE")).hasMessageContaining("2 fault(s)");
    }

    /** Each field is its name, its type, and for an amount the table and the field of its currency. */
    private void describe(String table, String... fields) throws SQLException {
        for (String field : fields) {
            String[] parts = (field + "  ").split(" ", -1);
            execute("INSERT INTO DD03L VALUES ('%s', '%s', 'A', '%s', '%s', '%s')"
                    .formatted(table, parts[0], parts[1], parts[2], parts[3]));
        }
    }

    private Source<?> open(Object... tables) {
        return JdbcSource.open(listing(tables), Jobs.context(JobZone.UTC));
    }

    private RecordingOutput read(Object... tables) {
        RecordingOutput output = new RecordingOutput(9);
        Jobs.read(open(tables), SinkInfo.of("a test"), 1, output);
        return output;
    }
}
