package datax.connectors.testing.docs;

import datax.connectors.csvreader.CsvReaderOptions;
import datax.connectors.hanareader.HanaReaderOptions;
import datax.connectors.hanawriter.HanaWriterOptions;
import datax.connectors.jdbcreader.JdbcReaderOptions;
import datax.connectors.jdbcwriter.JdbcWriterOptions;
import datax.connectors.kafkareader.KafkaReaderOptions;
import datax.connectors.kafkawriter.KafkaWriterOptions;
import datax.connectors.options.OptionTable;
import java.util.Locale;

enum Plugin {
    CSVREADER(CsvReaderOptions.TABLE),
    HANAREADER(HanaReaderOptions.TABLE),
    HANAWRITER(HanaWriterOptions.TABLE),
    JDBCREADER(JdbcReaderOptions.TABLE),
    JDBCWRITER(JdbcWriterOptions.TABLE),
    KAFKAREADER(KafkaReaderOptions.TABLE),
    KAFKAWRITER(KafkaWriterOptions.TABLE);

    final OptionTable table;

    Plugin(OptionTable table) {
        this.table = table;
    }

    /** The name of its page in doc/. */
    String page() {
        return this == JDBCREADER || this == JDBCWRITER ? "jdbc" : toString();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
