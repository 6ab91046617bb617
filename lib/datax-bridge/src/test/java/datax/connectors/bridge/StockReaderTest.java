package datax.connectors.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.row.type.Schema;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StockReaderTest {
    @Test
    void namesComeFromASelectList() {
        Schema schema = StockReader.of(
                "mysqlreader", Map.of("column", List.of("id", "`a b`", "t.\"Name\"", "count(*) AS total")));
        assertThat(schema.names()).containsExactly("id", "a b", "Name", "total");
    }

    @Test
    void oneNamelessColumnLeavesAllUnknown() {
        for (Object entry : List.of("*", "1", "'text'", "a + b", "cast(a as int)", Map.of("index", 0))) {
            assertThat(StockReader.of("any", Map.of("column", List.of("id", entry)))
                            .isKnown())
                    .as("%s", entry)
                    .isFalse();
        }
    }

    @Test
    void aTextFilesPatternTellsDatesFromTimestamps() {
        Schema schema = StockReader.of(
                "txtfilereader",
                Map.of(
                        "column",
                        List.of(
                                Map.of("name", "day", "type", "Date", "format", "yyyy-MM-dd"),
                                Map.of("name", "at", "type", "date"))));
        assertThat(schema).hasToString("day date, at timestamp");
    }
}
