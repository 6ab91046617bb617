package datax.connectors.jdbc.read;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import datax.connectors.jdbc.catalog.Identifier;
import datax.connectors.jdbc.catalog.TableIdentifier;
import datax.connectors.jdbc.connection.JdbcUrl;
import datax.connectors.jdbc.connection.Server;
import datax.connectors.options.Json;
import datax.connectors.options.Option;
import datax.connectors.options.OptionTable;
import datax.connectors.options.OptionType;
import datax.connectors.options.OptionTypes;
import datax.connectors.options.Options;
import datax.connectors.spi.JobOptions;
import datax.connectors.spi.SavedProgress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The options that all readers of databases have. Only the form of the URL differs between them. */
public final class ReaderOptions {
    public static final OptionType<String> SQL = OptionTypes.NAME.labelled("SQL");

    static final Option<List<TableIdentifier>> TABLE_NAMES = Option.of("table", TableIdentifier.OPTION_TYPE)
            .means("The table or view to read. If you list several, they must have the same columns."
                    + " `t[0-3]` means the four tables `t0` to `t3`. See [Names](databases.md#names).");
    static final Option<List<String>> QUERY_SQL = Option.of("querySql", SQL.list())
            .means("[Queries](databases.md#queries) to run instead of reading `table`. Each query is one task.");
    static final Option<List<String>> COLUMN = Option.of(
                    "column", OptionTypes.NAME.labelled("names or SQL").list())
            .orElse(Collections.singletonList("*"))
            .template(Collections.singletonList("*"))
            .means("The columns to read. Each entry is a column name, `*`, a constant or an SQL expression.");
    static final Option<List<TableIdentifier>> EXCLUDE_TABLES = Option.of(
                    "excludeTables", TableIdentifier.OPTION_TYPE.labelled("list of names or patterns"))
            .means("The tables to leave out of `tables`.");
    static final Option<List<Identifier>> EXCLUDE_COLUMN = Option.of(
                    "excludeColumn",
                    Identifier.OPTION_TYPE.labelled("names or patterns").list())
            .alias("excludeColumns")
            .means("The columns to leave out of `column`. They are left out of every table that has them.");
    static final Option<List<String>> KEY_COLUMNS = Option.of("keyColumns", OptionTypes.NAME.list())
            .means("The columns that the writer should use as the key, for example when the source is a view."
                    + " The default is the primary key.");
    static final Option<String> WHERE =
            Option.of("where", SQL).template("").means("An SQL condition. The job reads only the rows that match it.");
    static final Option<String> SPLIT_PK = Option.of("splitPk", OptionTypes.NAME)
            .means("The column that is used to split a table into ranges for parallel tasks."
                    + " See [Parallel reading](databases.md#parallel-reading).");
    static final Option<Integer> SPLIT_FACTOR = Option.of("splitFactor", OptionTypes.integer(1, 1000))
            .orElse(5)
            .means("The number of tasks per channel when a table is split.");
    static final Option<Boolean> CONSISTENT_SNAPSHOT = Option.of("consistentSnapshot", OptionTypes.FLAG)
            .means("Whether a table in HANA or MySQL is read by one task, in one snapshot."
                    + " With `false`, [parallel tasks](databases.md#parallel-reading) read it, each in its own snapshot."
                    + " The default is `true`, unless the table has `splitPk` or is read incrementally.");
    static final Option<Boolean> CHILD_ROWS = Option.of("childRows", OptionTypes.FLAG)
            .means(
                    "Whether a PostgreSQL table is read with the rows of the tables that [inherit](databases.md#table-features) from it."
                            + " By default it is, unless the job lists or excludes one of them.");
    static final Option<List<String>> ALLOW_FEATURES = Option.of("allowFeatures", OptionTypes.NAME.list())
            .means("The table types, engines and column attributes to read although they are"
                    + " [not known to be safe](databases.md#table-features), such as `MASKED`.");
    static final Option<Integer> FETCH_SIZE = Option.of("fetchSize", OptionTypes.integer(1, Integer.MAX_VALUE))
            .means("The number of rows per fetch."
                    + " By default a fetch has at most 16,384 rows and about 8 MB,"
                    + " or less if the channel's [share of the heap](performance.md#memory) is smaller.");
    static final Option<Options> INCREMENTAL = Option.of("incremental", OptionTypes.object(IncrementalConfig.OPTIONS))
            .means("Reads only the rows that changed since the last successful run."
                    + " See [Incremental runs](databases.md#incremental-runs).");

    final Option<List<JdbcUrl>> jdbcUrl;
    final Option<List<Options>> connection;
    final Option<List<TableEntry>> tables;

    /** {@code urlForm} shows the URLs that {@code urlParser} takes, in Markdown. An entry of {@code tables} may override those of the plugin's own options that are {@code perTable}. */
    public ReaderOptions(Function<String, JdbcUrl> urlParser, String urlForm, Option<?>... perTable) {
        OptionTable overridable = OptionTable.of(
                        COLUMN,
                        EXCLUDE_COLUMN,
                        KEY_COLUMNS,
                        WHERE,
                        SPLIT_PK,
                        CONSISTENT_SNAPSHOT,
                        FETCH_SIZE,
                        CHILD_ROWS,
                        ALLOW_FEATURES)
                .and(perTable);
        tables = Option.of("tables", TableEntry.optionType(overridable).list())
                .means("Reads [several tables](schemas.md), each into its own target."
                        + " Use it instead of `table` in `connection`. An entry that is an object may also set "
                        + overridable.names().stream().collect(joining("`, `", "`", "`.")));
        jdbcUrl = Option.of(
                        "jdbcUrl",
                        OptionTypes.NAME.secret().<JdbcUrl>map(urlParser).list())
                .required()
                .means("This option lists one or more URLs of the same database, in the form " + urlForm
                        + ". The job uses the first URL that responds.");
        OptionTable entry = OptionTable.of(jdbcUrl, TABLE_NAMES, QUERY_SQL)
                .rule(options -> options.refuseIf(
                        options.isSet(TABLE_NAMES) && options.isSet(QUERY_SQL),
                        TABLE_NAMES,
                        "give either table or querySql"));
        connection = Option.of("connection", OptionTypes.object(entry).list())
                .required()
                .template(Collections.singletonList(
                        Json.object("jdbcUrl", Collections.singletonList(""), "table", Collections.singletonList(""))))
                .means("This option lists the databases, and what to read from each database.");
    }

    /** All options of a plugin that has these of its own. */
    public OptionTable with(OptionTable own) {
        return Server.LOGIN_OPTIONS
                .and(
                        connection,
                        tables,
                        EXCLUDE_TABLES,
                        COLUMN,
                        EXCLUDE_COLUMN,
                        KEY_COLUMNS,
                        WHERE,
                        SPLIT_PK,
                        SPLIT_FACTOR,
                        CONSISTENT_SNAPSHOT,
                        FETCH_SIZE,
                        CHILD_ROWS,
                        ALLOW_FEATURES)
                .and(own)
                .and(INCREMENTAL)
                .and(Server.SESSION_OPTIONS)
                .and(SavedProgress.ALLOW_NEW_TARGET)
                .and(JobOptions.OF_READERS)
                .ignoring("autoPk", "driver", "batchSize")
                .rule(this::checkSources)
                .rule(this::checkTables)
                .rule(this::checkIncremental);
    }

    public boolean listsTables(Options options) {
        return options.isSet(tables);
    }

    /** The job's options, and those of each object in {@code tables}. */
    public List<Options> allLevels(Options options) {
        List<Options> levels = new ArrayList<>(Collections.singleton(options));
        options.all(tables).forEach(entry -> entry.settings.ifPresent(levels::add));
        return levels;
    }

    public boolean hasQueries(Options options) {
        return options.get(connection).stream().anyMatch(entry -> entry.isSet(QUERY_SQL));
    }

    /** For a table's rules: refuses an option that only a query of ours can carry. */
    public void refuseWithQueries(Options options, Option<?> option) {
        options.refuseIf(
                hasQueries(options) && options.isSet(option),
                option,
                "cannot be added to querySql. Write it into the query");
    }

    private void checkSources(Options options) {
        options.refuseIf(
                hasQueries(options) && shards(options) > 0,
                connection,
                "mixes table and querySql. Use the same option in all entries");
        Stream.of(WHERE, EXCLUDE_COLUMN, KEY_COLUMNS, CHILD_ROWS).forEach(option -> refuseWithQueries(options, option));
        options.warnIf(hasQueries(options) && options.isSet(SPLIT_PK), SPLIT_PK, "has no effect with querySql");
    }

    private void checkTables(Options options) {
        List<Options> databases = options.get(connection);
        if (listsTables(options)) {
            options.refuseIf(
                    databases.size() > 1 || hasQueries(options) || shards(options) > 0,
                    tables,
                    "needs a connection with one entry, which has only jdbcUrl");
            return;
        }
        options.refuseIf(options.isSet(EXCLUDE_TABLES), EXCLUDE_TABLES, "has no effect without tables");
        for (Options entry : databases) {
            entry.refuseIf(
                    !entry.isSet(TABLE_NAMES) && !entry.isSet(QUERY_SQL),
                    TABLE_NAMES,
                    "give either table or querySql, or list the tables in the option tables");
        }
    }

    private void checkIncremental(Options options) {
        List<Options> perTable = options.all(tables).stream()
                .map(TableEntry::incremental)
                .filter(Optional::isPresent)
                .map(Optional::get)
                .collect(toList());
        options.refuseIf(
                !perTable.isEmpty() && !options.isSet(INCREMENTAL),
                INCREMENTAL,
                "is required for the whole job if an entry of tables sets it."
                        + " Add \"incremental\": {\"stateFile\": \"state.json\"} beside tables");
        options.find(INCREMENTAL).ifPresent(job -> IncrementalConfig.check(job, perTable));
        options.refuseIf(
                options.isSet(INCREMENTAL) && !listsTables(options) && shards(options) != 1,
                INCREMENTAL,
                "needs exactly one table in connection. To read different tables, use the option tables."
                        + " To read shards, use one job for each shard, or read a view that combines them");
    }

    private int shards(Options options) {
        return options.get(connection).stream()
                .mapToInt(entry -> entry.all(TABLE_NAMES).size())
                .sum();
    }
}
