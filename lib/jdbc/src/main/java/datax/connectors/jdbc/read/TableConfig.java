package datax.connectors.jdbc.read;

import datax.connectors.jdbc.catalog.Identifier;
import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.options.Options;
import java.util.List;
import java.util.Optional;

/** How a job reads one table. */
final class TableConfig {
    final List<String> columns;
    final List<Identifier> excludedColumns;
    final List<String> keyColumns;
    final Optional<String> where;
    final Optional<String> splitPk;
    final Optional<Integer> fetchSize;
    final Optional<Boolean> childRows;
    final List<String> allowedFeatures;
    /** Whether tasks that share no snapshot may read the table. The next incremental run repairs what they miss. */
    final boolean allowsIndependentTasks;
    /** Present where stamps show which rows have changed. */
    final Optional<IncrementalConfig> incremental;
    /** Whether the job keeps the table's keys, to find its deletes. */
    final boolean tracksKeys;

    final boolean allowsMassDeletes;
    final ReaderExtension extension;

    private final Options options;
    private final Optional<Options> following;

    /** {@code following} is the table's option {@code incremental}. */
    TableConfig(
            Options options, List<Identifier> excludedColumns, Optional<Options> following, ReaderExtension extension) {
        this.options = options;
        this.excludedColumns = excludedColumns;
        this.following = following;
        incremental = following.flatMap(IncrementalConfig::of);
        tracksKeys = following.filter(IncrementalConfig::tracksKeys).isPresent();
        allowsMassDeletes = following
                .filter(own -> own.get(IncrementalConfig.ALLOW_MASS_DELETES))
                .isPresent();
        this.extension = extension;
        columns = options.get(ReaderOptions.COLUMN);
        keyColumns = options.all(ReaderOptions.KEY_COLUMNS);
        where = options.find(ReaderOptions.WHERE);
        splitPk = options.find(ReaderOptions.SPLIT_PK);
        fetchSize = options.find(ReaderOptions.FETCH_SIZE);
        childRows = options.find(ReaderOptions.CHILD_ROWS);
        allowedFeatures = options.all(ReaderOptions.ALLOW_FEATURES);
        allowsIndependentTasks = !options.find(ReaderOptions.CONSISTENT_SNAPSHOT)
                .orElse(!splitPk.isPresent() && !incremental.isPresent() && !tracksKeys);
    }

    /** These settings, with what the plugin finds out about the table. */
    TableConfig on(Session session, Table table) {
        return new TableConfig(options, excludedColumns, following, extension.on(session, table, columns));
    }
}
