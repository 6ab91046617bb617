package datax.connectors.hanawriter;

import datax.connectors.hana.HanaUrl;
import datax.connectors.jdbc.write.WriterConfig;
import datax.connectors.jdbc.write.WriterOptions;
import datax.connectors.options.OptionTable;
import datax.connectors.options.Options;

/** The options of hanawriter. */
public final class HanaWriterOptions {
    private static final WriterOptions SHARED = new WriterOptions(HanaUrl::parse, "`jdbc:sap://host:port`");

    public static final OptionTable TABLE = SHARED.table();

    private HanaWriterOptions() {}

    public static WriterConfig config(Options options) {
        return new WriterConfig(SHARED, options);
    }
}
