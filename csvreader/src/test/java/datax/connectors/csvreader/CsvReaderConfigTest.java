package datax.connectors.csvreader;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.testing.harness.Jobs;
import org.junit.jupiter.api.Test;

class CsvReaderConfigTest {
    private static CsvReaderConfig config(String options) {
        return new CsvReaderConfig(CsvReaderOptions.TABLE.parse("csvreader", Jobs.parameters(options)));
    }

    @Test
    void defaults() {
        CsvReaderConfig config = config("'path': 'a'");

        assertThat(Jobs.describe(
                        config.paths,
                        config.encoding,
                        config.compression,
                        config.delimiterChosen,
                        config.startChosen,
                        config.hasHeader,
                        config.numberStyle,
                        config.nullFormat,
                        config.nullInQuotes,
                        config.starredRows))
                .isEqualTo("[a] UTF-8 - false false false - - true -");
    }

    @Test
    void everyOptionReachesItsField() {
        CsvReaderConfig config = config("""
                'path': ['a', 'b'], 'encoding': 'GBK', 'compress': 'zip', 'fieldDelimiter': ',', 'skipLines': 0, 'skipHeader': true,
                'decimalSeparator': ',', 'nullFormat': 'N', 'nullInQuotes': false, 'starredRows': 'keep'
                """);

        assertThat(Jobs.describe(
                        config.paths,
                        config.encoding,
                        config.compression,
                        config.delimiterChosen,
                        config.startChosen,
                        config.hasHeader,
                        config.numberStyle,
                        config.nullFormat,
                        config.nullInQuotes,
                        config.starredRows))
                .isEqualTo("[a, b] GBK ZIP true true true COMMA N false KEEP");
    }
}
