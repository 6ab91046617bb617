package datax.connectors.jdbc.read;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.hanareader.HanaReaderOptions;
import datax.connectors.testing.harness.Jobs;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReaderConfigTest {
    private static ReaderConfig config(String options) {
        return HanaReaderOptions.config(HanaReaderOptions.TABLE.parse("hanareader", Jobs.parameters(options)));
    }

    @Test
    void defaults() {
        ReaderConfig config = config(
                "'username': 'u', 'password': 'p', 'connection': {'jdbcUrl': 'jdbc:sap://127.0.0.1:1', 'table': 'T'}");

        assertThat(fieldsOf(config)).isEqualTo("[*] - - 5 -  {} [] false false");
    }

    @Test
    void everyOptionReachesItsField() {
        ReaderConfig config = config("""
                'username': 'u', 'password': 'p', 'connection': {'jdbcUrl': 'jdbc:sap://127.0.0.1:1', 'table': 'T'},
                'column': 'A', 'where': 'W', 'splitPk': 'K', 'splitFactor': 2, 'fetchSize': 3, 'hint': 'H', 'placeholders': {'P': 1},
                'sapClient': 1,  'abapTypes': {'D': 'dats'},
                'incremental': {'column': 'AT', 'stateFile': 's', 'lookback': 0}, 'allowNewTarget': true
                """);

        assertThat(fieldsOf(config))
                .isEqualTo("[A] W K 2 3  WITH HINT(H) {sapClient=001, placeholders={P=1}} [D as DATS] true true");
    }

    private static String fieldsOf(ReaderConfig config) {
        return Jobs.describe(
                config.defaults.columns,
                config.defaults.where,
                config.defaults.splitPk,
                config.splitFactor,
                config.defaults.fetchSize,
                config.defaults.extension.hint(),
                config.defaults.extension.identity(),
                config.defaults.extension.selection(List.of()),
                config.defaults.incremental.isPresent(),
                config.allowNewTarget);
    }
}
