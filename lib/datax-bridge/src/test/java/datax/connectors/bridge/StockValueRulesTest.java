package datax.connectors.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.alibaba.datax.common.element.Record;
import com.alibaba.datax.common.element.StringColumn;
import datax.connectors.row.Origin;
import datax.connectors.row.Row;
import datax.connectors.row.RowKind;
import datax.connectors.row.value.NoValue;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class StockValueRulesTest {
    private static final Map<String, Object> TEXT_FILE = Map.of("path", "/out", "fileName", "f", "writeMode", "append");
    private static final Map<String, Object> HDFS =
            Map.of("defaultFS", "hdfs://a", "fileType", "TEXT", "fieldDelimiter", "|");

    @Test
    void delimiterInAnUnescapedTextFileIsABadRecord() {
        assertThatThrownBy(() -> write(TEXT_FILE, "a,b", "c"))
                .hasMessageContainingAll("fieldDelimiter \",\"", "fileFormat to csv");
        assertThatThrownBy(() -> write(TEXT_FILE, "a\nb")).hasMessageContaining("line break");
        assertThatThrownBy(() -> write(TEXT_FILE, new byte[] {'\r'}, "c")).hasMessageContaining("line break");
        assertThatThrownBy(() -> write(withParameter(TEXT_FILE, "fieldDelimiter", "||"), "a|", "b"))
                .hasMessageContaining("fieldDelimiter");
        assertThatThrownBy(() -> write(withParameter(TEXT_FILE, "fieldDelimiter", "."), new BigDecimal("1.5"), "b"))
                .hasMessageContaining("fieldDelimiter");
        assertThatThrownBy(() -> write(withParameter(TEXT_FILE, "lineDelimiter", "$"), "a$"))
                .hasMessageContaining("line break");
        assertThatThrownBy(() -> write(HDFS, "a|b")).hasMessageContaining("fileType to orc");
    }

    @Test
    void harmlessDelimiterIsWritten() {
        assertThat(write(TEXT_FILE, "a,b")).isEqualTo("a,b");
        assertThat(write(withParameter(TEXT_FILE, "fileFormat", "csv"), "a,\n", "b"))
                .isEqualTo("a,\n");
        assertThat(write(withParameter(TEXT_FILE, "fieldDelimiter", "||"), "a|b", "c"))
                .isEqualTo("a|b");
        assertThat(write(withParameter(TEXT_FILE, "lineDelimiter", "$"), "a\nb"))
                .isEqualTo("a\nb");
        assertThat(write(withParameter(HDFS, "fileType", "orc"), "a|b", "c")).isEqualTo("a|b");
    }

    @Test
    void emptyDateIsNullOnlyWithEmptyAsNull() {
        Map<String, Object> database = Map.of("jdbcUrl", "jdbc:postgresql://h/d", "table", "t");

        assertThatThrownBy(() -> write(database, NoValue.EMPTY_DATE))
                .hasMessageContainingAll("0000-00-00", "emptyAsNull");
        assertThatThrownBy(() -> write(HDFS, NoValue.EMPTY_DATE)).hasMessageContaining("emptyAsNull");
        assertThat(write(withParameter(database, "emptyAsNull", true), NoValue.EMPTY_DATE))
                .isNull();
        assertThat(write(TEXT_FILE, NoValue.EMPTY_DATE)).isEqualTo("0000-00-00");
        assertThat(write(Map.of("print", true), NoValue.EMPTY_DATE)).isEqualTo("0000-00-00");
    }

    @Test
    void outputOfTransformersIsChecked() {
        assertThatThrownBy(() -> writeTransformed(record -> record))
                .hasMessageContainingAll("after the transformers", "fieldDelimiter");
        assertThat(writeTransformed(record -> null)).isEmpty();
        assertThat(writeTransformed(record -> {
                    record.setColumn(0, new StringColumn("a b"));
                    return record;
                }))
                .hasSize(1);
    }

    private static List<Record> writeTransformed(UnaryOperator<Record> transformer) {
        TestHost host = new TestHost();
        host.transform("dx_groovy", transformer);
        host.run(TEXT_FILE, new Row(Origin.ofTable(0), 1, RowKind.UPSERT, new Object[] {"a,b", "c"}));
        return host.channel;
    }

    /** Returns the first column as the writer gets it. */
    private static String write(Map<String, Object> writerParameters, Object... values) {
        TestHost host = new TestHost();
        host.run(writerParameters, new Row(Origin.ofTable(0), 1, RowKind.UPSERT, values));
        return host.channel.get(0).getColumn(0).asString();
    }

    private static Map<String, Object> withParameter(Map<String, Object> parameters, String name, Object value) {
        Map<String, Object> copy = new HashMap<>(parameters);
        copy.put(name, value);
        return copy;
    }
}
