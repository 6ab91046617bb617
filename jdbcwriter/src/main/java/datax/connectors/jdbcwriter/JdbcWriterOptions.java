package datax.connectors.jdbcwriter;

import datax.connectors.jdbc.connection.UrlSchemes;
import datax.connectors.jdbc.write.WriterConfig;
import datax.connectors.jdbc.write.WriterOptions;
import datax.connectors.mysql.MySqlUrl;
import datax.connectors.options.OptionTable;
import datax.connectors.options.Options;
import datax.connectors.postgresql.PostgresUrl;

/** The options of jdbcwriter. */
public final class JdbcWriterOptions {
    private static final WriterOptions SHARED = new WriterOptions(
            new UrlSchemes()
                    .and(PostgresUrl::parse, "jdbc:postgresql:")
                    .and(MySqlUrl::parse, "jdbc:mysql:", "jdbc:mariadb:"),
            "`jdbc:postgresql://host:port/database`, `jdbc:mysql://...` or `jdbc:mariadb://...`");

    public static final OptionTable TABLE = SHARED.table();

    private JdbcWriterOptions() {}

    public static WriterConfig config(Options options) {
        return new WriterConfig(SHARED, options);
    }
}
