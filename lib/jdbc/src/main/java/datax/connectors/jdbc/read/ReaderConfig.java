package datax.connectors.jdbc.read;

import static java.util.stream.Collectors.toList;

import datax.connectors.jdbc.catalog.Identifier;
import datax.connectors.jdbc.catalog.TableIdentifier;
import datax.connectors.jdbc.connection.Server;
import datax.connectors.options.Options;
import datax.connectors.spi.SavedProgress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What a job asks of a reader of databases. */
public final class ReaderConfig {
    final List<Database> databases;
    /** The entries of the option {@code tables}. With none, all that {@code connection} names is one table. */
    final List<TableEntry> entries;

    final List<TableIdentifier> excludedTables;
    /** For a table whose settings no entry overrides. */
    final TableConfig defaults;

    final int splitFactor;
    final Optional<String> stateFile;
    final Optional<String> previousHost;
    final boolean allowNewTarget;

    private final Options options;
    private final Function<Options, ReaderExtension> extensions;

    /** {@code extensions} gives what the plugin's own options add to reading a table that has these settings. */
    public ReaderConfig(ReaderOptions table, Options options, Function<Options, ReaderExtension> extensions) {
        this.options = options;
        this.extensions = extensions;
        defaults = forTable(Collections.emptyList());
        databases = options.get(table.connection).stream()
                .map(entry -> new Database(
                        defaults.extension.configure(new Server(entry.get(table.jdbcUrl), options)), entry))
                .collect(toList());
        entries = options.all(table.tables);
        excludedTables = options.all(ReaderOptions.EXCLUDE_TABLES);
        splitFactor = options.get(ReaderOptions.SPLIT_FACTOR);
        stateFile = options.find(ReaderOptions.INCREMENTAL)
                .map(incremental -> incremental.get(IncrementalConfig.STATE_FILE));
        previousHost = options.find(ReaderOptions.INCREMENTAL)
                .flatMap(incremental -> incremental.find(IncrementalConfig.PREVIOUS_HOST));
        allowNewTarget = options.get(SavedProgress.ALLOW_NEW_TARGET);
    }

    boolean listsTables() {
        return !entries.isEmpty();
    }

    /** The settings of a table that these entries match. A later entry wins over an earlier one. */
    TableConfig forTable(List<TableEntry> matching) {
        Options merged = options;
        List<Identifier> excluded = new ArrayList<>(options.all(ReaderOptions.EXCLUDE_COLUMN));
        Optional<Options> incremental = options.find(ReaderOptions.INCREMENTAL);
        boolean readWhole = false;
        for (TableEntry entry : matching) {
            Options own = entry.settings.orElse(null);
            if (own != null) {
                merged = merged.overriddenBy(own);
                excluded.addAll(own.all(ReaderOptions.EXCLUDE_COLUMN));
                incremental = incremental.map(
                        job -> entry.incremental().map(job::overriddenBy).orElse(job));
                readWhole =
                        own.isSet(TableEntry.INCREMENTAL) ? !entry.incremental().isPresent() : readWhole;
            }
        }
        return new TableConfig(merged, excluded, readWhole ? Optional.empty() : incremental, extensions.apply(merged));
    }

    /** One entry of {@code connection}. It has tables, or queries, or neither where the job lists its tables beside it. */
    static final class Database {
        final Server server;
        final List<TableIdentifier> tables;
        final List<String> queries;

        private Database(Server server, Options entry) {
            this.server = server;
            tables = entry.all(ReaderOptions.TABLE_NAMES);
            queries = entry.all(ReaderOptions.QUERY_SQL);
        }
    }
}
