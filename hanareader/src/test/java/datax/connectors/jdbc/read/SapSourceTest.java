package datax.connectors.jdbc.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import datax.connectors.row.value.JobZone;
import datax.connectors.spi.SinkInfo;
import datax.connectors.spi.SourceDefinition;
import datax.connectors.spi.SourceInfo;
import datax.connectors.spi.TenantScope;
import datax.connectors.testing.harness.Jobs;
import datax.connectors.testing.harness.RecordingOutput;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Aliases, amounts, clients and obsolete tables of an SAP system. */
class SapSourceTest extends AgainstStandIn {
    @BeforeEach
    void createTables() throws SQLException {
        execute(
                "CREATE TABLE VBAK (MANDT NVARCHAR(3), VBELN NVARCHAR(10), ERDAT NVARCHAR(8), NETWR DECIMAL(15,2), WAERK NVARCHAR(5), PRIMARY KEY (MANDT, VBELN))",
                "INSERT INTO VBAK VALUES ('100', '1', '20261201', 12.34, 'JPY')",
                "CREATE TABLE TCURX (CURRKEY NVARCHAR(5), CURRDEC TINYINT)",
                "INSERT INTO TCURX VALUES ('JPY', 0)",
                "CREATE TABLE DD03L (TABNAME NVARCHAR(30), FIELDNAME NVARCHAR(30), AS4LOCAL NVARCHAR(1), DATATYPE NVARCHAR(10), REFTABLE NVARCHAR(30), REFFIELD NVARCHAR(30))",
                "INSERT INTO DD03L VALUES ('VBAK', 'ERDAT', 'A', 'DATS', '', '')",
                "INSERT INTO DD03L VALUES ('VBAK', 'NETWR', 'A', 'CURR', 'VBAK', 'WAERK')");
    }

    @Test
    void aliasedColumnKeepsItsKeyIndexAndAbapType() {
        with("sapClient", 100, "abapTypes", "dictionary", "currencyAmounts", "actual");
        with("column", List.of("ERDAT AS CREATED_ON", "VBELN AS SALES_ORDER", "NETWR AS TOTAL", "WAERK AS ERDAT"));

        assertThat(readRows(config("table", "VBAK"))).containsExactly("2026-12-01|1|1234.00000|JPY");
        assertThat(describeSource(config("table", "VBAK")).schema().key()).containsExactly(1);
    }

    @Test
    void aliasBesideAQualifiedWildcardIsConverted() {
        with("abapTypes", "dictionary", "currencyAmounts", "actual");
        with("column", List.of("NETWR AS N2", "VBAK.*", "ERDAT AS E2"));

        assertThat(readRows(config("table", "VBAK")))
                .containsExactly("1234.00000|100|1|2026-12-01|1234.00000|JPY|2026-12-01");
        assertThat(describeSource(config("table", "VBAK")).schema().key()).containsExactly(1, 2);
    }

    @Test
    void aliasedAmountAtAnUnknownIndexIsRejected() {
        with("currencyAmounts", "actual", "column", List.of("DISTINCT VBAK.*", "NETWR AS N2"));

        assertThatThrownBy(() -> readRows(config("table", "VBAK"))).hasMessageContainingAll("NETWR", "currencyColumns");
        with("currencyColumns", Map.of("N2", "WAERK"));
        assertThat(readRows(config("table", "VBAK"))).containsExactly("100|1|20261201|1234.00000|JPY|1234.00000");
    }

    @Test
    void currencyColumnsTakesTheSourceNamesOfRenamedColumns() {
        with("currencyAmounts", "actual", "column", List.of("NETWR AS RAW", "NETWR AS TOTAL", "WAERK AS UNIT"));
        with("currencyColumns", Map.of("NETWR", "WAERK", "RAW", "__none__"));

        assertThat(readRows(config("table", "VBAK"))).containsExactly("12.34|1234.00000|JPY");
    }

    @ParameterizedTest
    @ValueSource(strings = {"*", "NETWR AS TOTAL", "NETWR * 2 AS TOTAL"})
    void amountWithTheDictionaryNeedsCurrencyAmounts(String entry) {
        with("abapTypes", "dictionary", "column", "ERDAT");
        assertThat(readRows(config("table", "VBAK"))).hasSize(1);

        with("column", entry);
        assertThatThrownBy(() -> readRows(config("table", "VBAK")))
                .hasMessageContainingAll("currencyAmounts", "[NETWR]", "actual", "stored");
        with("currencyAmounts", "stored");
        assertThat(readRows(config("table", "VBAK"))).hasSize(1);
    }

    @Test
    void clientWithoutRowsInAnyTableIsRejected() throws SQLException {
        execute(
                "CREATE TABLE EMPTY (MANDT NVARCHAR(3))",
                "CREATE TABLE CUSTOM (MANDT NVARCHAR(3))",
                "INSERT INTO CUSTOM VALUES ('010')");
        with("sapClient", "010");

        assertThatThrownBy(() -> readRows(config("table", "VBAK")))
                .hasMessageContainingAll("sapClient", "010", "[100]", "allowEmptyClient");
        assertThat(readRows(config("table", "EMPTY"))).isEmpty();
        assertThat(readRows(listing("VBAK", "CUSTOM"))).containsExactly("010");
        with("allowEmptyClient", true);
        assertThat(readRows(listing("VBAK"))).isEmpty();
    }

    @Test
    void whereThatMatchesNoRowOfAValidClientIsAccepted() {
        with("sapClient", 100, "where", "VBELN = 'none'");

        assertThat(readRows(config("table", "VBAK"))).isEmpty();
    }

    @Test
    void tenantScopeHasTheIndexOfTheClientColumn() throws SQLException {
        execute("CREATE VIEW ORDERS AS SELECT VBELN FROM VBAK WHERE MANDT = SESSION_CONTEXT('CLIENT')");
        with("sapClient", 100, "column", List.of("VBELN", "MANDT AS TENANT"));
        assertThat(getTenantScope(config("table", "VBAK")).columnIndex).isEqualTo(1);

        with("column", "VBELN");
        SourceDefinition definition =
                describeSource(config("table", "VBAK", "VBAK")).getDefinition();
        assertThat(definition.getTenantScope().orElseThrow().columnIndex).isEqualTo(-1);
        assertThat(definition.uniqueKeys).containsExactly(List.of(0));
        assertThat(definition.omittedKeyColumns).isEmpty();

        with("column", "*", "clientColumn", "__none__");
        assertThat(getTenantScope(config("table", "ORDERS")).columnNames).contains("MANDT", "RCLNT");
        assertThat(getTenantScope(config("querySql", "SELECT VBELN, MANDT AS TENANT FROM VBAK")).columnIndex)
                .isEqualTo(1);
        assertThat(describeSource(config("table", "TCURX")).getDefinition().getTenantScope())
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"KONV", "VBUK", "VBUP"})
    void obsoleteTableIsRejectedOnlyInS4Hana(String table) throws SQLException {
        execute("CREATE TABLE " + table + " (ID INT)");
        assertThat(readRows(config("table", table))).isEmpty();

        execute("CREATE TABLE PRCD_ELEMENTS (ID INT)");
        assertThatThrownBy(() -> readRows(config("table", table)))
                .hasMessageContainingAll("no longer fills", "storedRows");
        assertThatThrownBy(() -> readRows(config("querySql", "SELECT * FROM " + table)))
                .hasMessageContaining("no longer fills");
        with("storedRows", true);
        assertThat(readRows(config("table", table))).isEmpty();
    }

    @Test
    void rejectedHintNamesItsOption() {
        with("hint", "A) B", "where", "VBELN = '1'");

        assertThatThrownBy(() -> readRows(config("table", "VBAK"))).hasMessageContaining("hint: ");
    }

    private static TenantScope getTenantScope(ReaderConfig config) {
        return describeSource(config).getDefinition().getTenantScope().orElseThrow();
    }

    private static SourceInfo describeSource(ReaderConfig config) {
        return JdbcSource.open(config, Jobs.context(JobZone.UTC)).tables().get(0);
    }

    private static List<String> readRows(ReaderConfig config) {
        RecordingOutput output = new RecordingOutput(0);
        Jobs.read(JdbcSource.open(config, Jobs.context(JobZone.UTC)), SinkInfo.of("a test"), 1, output);
        return output.rows();
    }
}
