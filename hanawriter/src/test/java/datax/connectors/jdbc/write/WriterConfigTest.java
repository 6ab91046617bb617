package datax.connectors.jdbc.write;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.hanawriter.HanaWriterOptions;
import datax.connectors.testing.harness.Jobs;
import org.junit.jupiter.api.Test;

class WriterConfigTest {
    private static WriterConfig config(String options) {
        return HanaWriterOptions.config(HanaWriterOptions.TABLE.parse("hanawriter", Jobs.parameters(options)));
    }

    @Test
    void defaults() {
        WriterConfig config = config(
                "'username': 'u', 'password': 'p', 'connection': {'jdbcUrl': 'jdbc:sap://127.0.0.1:1', 'table': 'T'}");

        assertThat(fieldsOf(config)).isEqualTo("[] INSERT - false false false false false true true - 8388608 true -");
    }

    @Test
    void everyOptionReachesItsField() {
        WriterConfig config = config("""
                'username': 'u', 'password': 'p', 'connection': {'jdbcUrl': 'jdbc:sap://127.0.0.1:1', 'table': 'T'},
                'column': [{'name': 'A', 'type': 'int'}], 'writeMode': 'replace', 'keyColumns': 'A', 'delivery': 'atomic', 'stagingSchema': 'S',
                'allowEmpty': true, 'createTable': true, 'alterTable': true, 'postSql': 'Q', 'batchSize': 1, 'batchByteSize': 2, 'emptyAsNull': false, 'binaryText': 'hex'
                """);

        assertThat(fieldsOf(config)).isEqualTo("[A int] UPSERT [A] true true true true true true false 1 2 false HEX");
    }

    private static String fieldsOf(WriterConfig config) {
        return Jobs.describe(
                config.columns,
                config.mode,
                config.keyColumns,
                config.staged,
                config.stagingSchema.isPresent(),
                config.allowEmpty,
                config.createTable,
                config.alterTable,
                config.preSql.isEmpty(),
                config.postSql.isEmpty(),
                config.batchRows,
                config.batchBytes,
                config.emptyAsNull,
                config.binaryText);
    }
}
