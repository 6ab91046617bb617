package datax.connectors.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import datax.connectors.row.type.Field;
import datax.connectors.row.type.Schema;
import datax.connectors.spi.SinkInfo;
import datax.connectors.spi.SourceInfo;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StockWriterTest {
    private static SinkInfo jdbc(String url, String... columns) {
        return StockWriter.of(Map.of(
                "password",
                "hunter2",
                "column",
                List.of(columns),
                "connection",
                List.of(Map.of("jdbcUrl", url, "table", List.of("orders")))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jdbc:postgresql://db/shop?password=hun@ter2&currentSchema=test | jdbc:postgresql://db/shop currentSchema=test
            jdbc:mysql://me:hunter2@db/shop | jdbc:mysql://db/shop
            jdbc:oracle:thin:me/hun?ter=2@db:1521/shop | jdbc:oracle:thin:db:1521/shop
            jdbc:sqlserver://db;password=hunter2;DatabaseName=s | jdbc:sqlserver://db DatabaseName=s
            jdbc:teradata://db/DATABASE=dw,PASSWORD=hunter2 | jdbc:teradata://db DATABASE=dw
            jdbc:db2://db:50000/DW:password=hunter2; | jdbc:db2://db:50000/DW
            """)
    void namesADatabaseWithoutItsLogin(String url, String shown) {
        assertThat(jdbc(url).target()).isEqualTo("jdbcUrl " + shown + ", table orders");
    }

    @ParameterizedTest
    @CsvSource({
        "/w/dt=2026-03-02,/w/dt=2026-04-11",
        "/w/20260302/10,/w/20260411/11",
        "/w/year=2026/month=3,/w/year=2027/month=11"
    })
    void aFolderForEachDayIsOneTarget(String first, String later) {
        String target = StockWriter.of(Map.of("path", first)).target();

        assertThat(StockWriter.of(Map.of("path", later)).target()).isEqualTo(target);
        assertThat(StockWriter.of(Map.of("path", "/tmp" + first)).target()).isNotEqualTo(target);
    }

    @ParameterizedTest
    @CsvSource({"/w/mandt=100,/w/mandt=200", "/w/bukrs2000,/w/bukrs2010", "/w/company_100001,/w/company_100002"})
    void otherNumbersTellFoldersApart(String one, String other) {
        assertThat(StockWriter.of(Map.of("path", one)).target())
                .isNotEqualTo(StockWriter.of(Map.of("path", other)).target());
    }

    @Test
    void refusesAWriterThatListsTheReadersNamesInAnotherOrder() {
        SourceInfo names = SourceInfo.of(Schema.of(List.of(Field.of("FIRST", null), Field.of("LAST", null))));

        assertThatThrownBy(() -> names.requireFits(jdbc("jdbc:postgresql://db/", "last", "first")))
                .hasMessageContaining("last would get those of FIRST");
        assertThatCode(() -> names.requireFits(jdbc("jdbc:postgresql://db/", "first", "surname")))
                .doesNotThrowAnyException();
    }

    @Test
    void knowsAWriterThatReplacesRows() {
        assertThat(StockWriter.of(Map.of("writeMode", "update")).has(SinkInfo.Trait.KEYED))
                .isTrue();
        assertThat(StockWriter.of(Map.of("writeMode", "append")).has(SinkInfo.Trait.KEYED))
                .isFalse();
    }

    @Test
    void knowsWhatHadoopsWritersLose() {

        assertThat(StockWriter.warnings(Map.of("rowkeyColumn", List.of()))).hasSize(2);
        assertThat(StockWriter.warnings(Map.of("rowkeyColumn", List.of(), "walFlag", true, "nullMode", "empty")))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"orders, false", "[order lines], false", "orders[0-7], true", "a;b, true", "'a, b', true"})
    void severalTablesTakeATaskEach(String tables, boolean several) {
        SinkInfo writer = StockWriter.of(Map.of("connection", List.of(Map.of("table", List.of(tables.split(";"))))));

        assertThat(writer.has(SinkInfo.Trait.TASK_PER_TABLE)).isEqualTo(several);
    }
}
