package datax.connectors.jdbc.write;

import static java.util.stream.Collectors.toList;

import datax.connectors.error.Excerpt;
import datax.connectors.jdbc.catalog.Identifier;
import datax.connectors.jdbc.catalog.TableIdentifier;
import datax.connectors.jdbc.connection.JdbcUrl;
import datax.connectors.jdbc.connection.Server;
import datax.connectors.jdbc.type.TypeSystem;
import datax.connectors.options.Json;
import datax.connectors.options.Option;
import datax.connectors.options.OptionTable;
import datax.connectors.options.OptionType;
import datax.connectors.options.OptionTypes;
import datax.connectors.options.Options;
import datax.connectors.options.Spelling;
import datax.connectors.row.type.Field;
import datax.connectors.row.type.TypeNames;
import datax.connectors.spi.Delivery;
import datax.connectors.spi.JobOptions;
import datax.connectors.spi.NameTemplate;
import datax.connectors.spi.NamedColumns;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The options that all writers of databases have. Only the form of the URL differs between them. */
public final class WriterOptions {
    private static final OptionType<List<String>> STATEMENTS =
            OptionTypes.NAME.labelled("SQL").list();

    /** As in {@code update (id, line)}, which names the key. */
    private static final Pattern MODE_WITH_KEY = Pattern.compile("(?i)update\\s*\\((.+)\\)");

    /** Only the database can say what a type's name means, so the field keeps it as it is written. */
    private static final OptionType<Field> TYPE_NAME = OptionTypes.NAME
            .labelled("the database's type or a [type](values.md#types)")
            .map(name -> Field.of("", null).withSqlType(name));

    static final Option<List<TableIdentifier>> TABLE_NAMES = Option.of(
                    "table", TableIdentifier.OPTION_TYPE.map(WriterOptions::withKnownPlaceholders))
            .required()
            .means("This option names the target table. See [Names](databases.md#names)."
                    + " If the name contains `{table}`, [each source table gets its own"
                    + " target](schemas.md#naming-the-targets)."
                    + " Several names are treated as shards, and each shard receives the rows of one reader task.");

    static final Option<List<Field>> COLUMN = Option.of("column", NamedColumns.optionType(TYPE_NAME))
            .template(Collections.singletonList("*"))
            .means(
                    "The target columns, in the order of the reader's columns."
                            + " With `*`, which is the default, columns are matched by name. The types are used by `createTable`.");
    private static final Option<String> WRITE_MODE = Option.of(
                    "writeMode",
                    OptionTypes.NAME
                            .labelled("`insert`, `upsert`, `overwrite`, `update`, `replace`")
                            .check(
                                    text -> modeOf(text).isPresent(),
                                    "is not one of insert, upsert, overwrite, update, replace"))
            .orElse("insert")
            .template("insert")
            .means("How rows are written. See [Modes](databases.md#modes). `update` and `replace` mean `upsert`."
                    + " `update (a, b)` means an upsert with the key columns `a` and `b`.");
    private static final Option<List<String>> KEY_COLUMNS = Option.of("keyColumns", OptionTypes.NAME.list())
            .means("The columns by which `upsert` finds a row, and the primary key for `createTable`."
                    + " The default is the key of the target table, or the key of the source for a new table.");
    static final Option<Delivery> DELIVERY = Option.of("delivery", OptionTypes.oneOf(Delivery.class))
            .orElse("at-least-once")
            .means("With `atomic`, an `insert` or `upsert` job stores either all of its rows or none."
                    + " `overwrite` is always atomic.");
    static final Option<Identifier> STAGING_SCHEMA = Option.of(
                    "stagingSchema",
                    OptionTypes.NAME.map(text -> Identifier.parse(text)
                            .orElseThrow(() -> new IllegalArgumentException("is not a schema's name"))))
            .means("The schema in which `overwrite` and `atomic` jobs create their staging tables."
                    + " The default is the schema of the target table.");
    static final Option<Boolean> ALLOW_EMPTY = Option.of("allowEmpty", OptionTypes.FLAG)
            .orElse(false)
            .means("Allows `overwrite` to empty the table when the job has no rows.");
    static final Option<Boolean> CREATE_TABLE = Option.of("createTable", OptionTypes.FLAG)
            .orElse(false)
            .means("[Creates the table](databases.md#creating-the-table) if it is missing.");
    static final Option<Boolean> ALTER_TABLE = Option.of("alterTable", OptionTypes.FLAG)
            .orElse(false)
            .means("Before the load, [adds and widens columns](schemas.md#when-a-source-table-changes) of the"
                    + " target table to match the source.");
    static final Option<List<String>> PRE_SQL = Option.of("preSql", STATEMENTS)
            .means("SQL statements to run before the load. `@table` is replaced by the name of the target table.");
    static final Option<List<String>> POST_SQL = Option.of("postSql", STATEMENTS)
            .means(
                    "SQL statements to run after a successful load. `@table` is replaced by the name of the target table.");
    static final Option<Integer> BATCH_SIZE = Option.of("batchSize", OptionTypes.integer(1, 1_000_000))
            .means(
                    "The maximum number of rows in one batch. By default it is 8,192, or 32,768 if every commit takes 10 ms or more."
                            + " A batch is sent earlier if it fills the task's [share of the heap](performance.md#memory).");
    static final Option<Integer> BATCH_BYTE_SIZE = Option.of("batchByteSize", OptionTypes.integer(1, Integer.MAX_VALUE))
            .orElse(8 << 20)
            .means("A batch is sent when it reaches this size in bytes, even if it has fewer rows than `batchSize`.");
    static final Option<Boolean> EMPTY_AS_NULL = Option.of("emptyAsNull", OptionTypes.FLAG)
            .means(
                    "By default, blank text or text such as `00000000` is written as NULL if the column is not a text or binary column."
                            + " With `true`, so is a database's [empty date](databases.md#values) that the column cannot store. With `false`, all such values are bad records.");
    static final Option<String> OVERWRITE_WHERE = Option.of("overwriteWhere", OptionTypes.NAME.labelled("SQL"))
            .means(
                    "An SQL condition on the target's columns. `overwrite` [replaces only the rows that match it](databases.md#overwriting-a-part-of-a-table),"
                            + " and a source row that does not match it is a bad record.");
    static final Option<Boolean> ALLOW_CASCADE = Option.of("allowCascade", OptionTypes.FLAG)
            .orElse(false)
            .means(
                    "Allows the job's deletes and updates to [change other rows](databases.md#constraints-and-triggers) through foreign keys or inheritance.");
    static final Option<Boolean> ALLOW_TRIGGER_CHANGES = Option.of("allowTriggerChanges", OptionTypes.FLAG)
            .orElse(false)
            .means(
                    "Allows the target's [triggers and rules](databases.md#constraints-and-triggers) to discard, route or change the job's rows.");
    static final Option<Boolean> ALLOW_KEY_COLLISIONS = Option.of("allowKeyCollisions", OptionTypes.FLAG)
            .orElse(false)
            .means(
                    "Allows `upsert` to treat [different keys as one key](databases.md#keys) if the target does, such as `a` and `A`.");
    static final Option<Boolean> ALLOW_JSON_CHANGES = Option.of("allowJsonChanges", OptionTypes.FLAG)
            .orElse(false)
            .means("Allows the server to round a number or to drop a duplicate member in a JSON value.");
    static final Option<BinaryText> BINARY_TEXT = Option.of("binaryText", OptionTypes.oneOf(BinaryText.class))
            .means("The encoding to use when text is written to a binary column, or bytes are written to a text column."
                    + " The default is `base64` if the reader is kafkareader. With other readers there is no default.");
    static final Option<Duration> LOCK_TIMEOUT = Option.of(
                    "lockTimeout",
                    OptionTypes.DURATION.check(
                            timeout -> timeout.toMillis() <= Integer.MAX_VALUE, "is longer than 24d"))
            .orElse("1m")
            .means("How long to wait for a lock that another transaction holds."
                    + " The writer tries five times, and waits this long each time.");

    final Option<List<JdbcUrl>> jdbcUrl;
    final Option<List<Options>> connection;

    /** {@code urlForm} shows the URLs that {@code urlParser} takes, in Markdown. */
    public WriterOptions(Function<String, JdbcUrl> urlParser, String urlForm) {
        jdbcUrl = Option.of(
                        "jdbcUrl",
                        OptionTypes.NAME.secret().<JdbcUrl>map(urlParser).list().labelled("text"))
                .required()
                .means("This option gives the URL of the database, in the form " + urlForm + ".");
        connection = Option.of(
                        "connection",
                        OptionTypes.object(OptionTable.of(jdbcUrl, TABLE_NAMES)).list())
                .required()
                .template(Collections.singletonList(Json.object("jdbcUrl", "", "table", Collections.singletonList(""))))
                .means("This option lists the databases, and the target tables in each database.");
    }

    public OptionTable table() {
        return Server.LOGIN_OPTIONS
                .and(
                        connection,
                        COLUMN,
                        WRITE_MODE,
                        KEY_COLUMNS,
                        OVERWRITE_WHERE,
                        DELIVERY,
                        STAGING_SCHEMA,
                        ALLOW_EMPTY,
                        CREATE_TABLE,
                        ALTER_TABLE)
                .and(PRE_SQL, POST_SQL, BATCH_SIZE, BATCH_BYTE_SIZE, EMPTY_AS_NULL, BINARY_TEXT, LOCK_TIMEOUT)
                .and(ALLOW_CASCADE, ALLOW_TRIGGER_CHANGES, ALLOW_KEY_COLLISIONS, ALLOW_JSON_CHANGES)
                .and(Server.SESSION_OPTIONS)
                .and(JobOptions.COMMON)
                .ignoring("driver", "fetchSize")
                .rule(options -> options.refuseIf(
                        isStaged(options) && options.isSet(PRE_SQL),
                        PRE_SQL,
                        "would be committed even if the load fails,"
                                + " so it cannot be used with writeMode \"overwrite\" or delivery \"atomic\"."
                                + " To replace the table's rows, use \"overwrite\" alone"))
                .rule(options -> options.refuseIf(
                        options.isSet(OVERWRITE_WHERE) && mode(options) != WriteMode.OVERWRITE,
                        OVERWRITE_WHERE,
                        "has no effect without \"writeMode\": \"overwrite\""))
                .rule(this::checkDatabases)
                .rule(this::checkTemplate)
                .rule(this::checkTypes)
                .rule(WriterOptions::checkKeyColumns);
    }

    /** The listed columns, with their types as the job's database reads them. */
    List<Field> columns(Options options) {
        TypeSystem types = urls(options).findFirst().get().dialect().types();
        return options.all(COLUMN).stream()
                .map(field -> field.sqlType()
                        .map(type -> typed(field.name(), type, types))
                        .orElse(field))
                .collect(toList());
    }

    static WriteMode mode(Options options) {
        return modeOf(options.get(WRITE_MODE)).get();
    }

    static Optional<List<String>> keyColumns(Options options) {
        Matcher mode = MODE_WITH_KEY.matcher(options.get(WRITE_MODE));
        return mode.matches()
                ? Optional.of(Arrays.asList(mode.group(1).trim().split("\\s*,\\s*", -1)))
                : options.find(KEY_COLUMNS);
    }

    static boolean isStaged(Options options) {
        return mode(options) == WriteMode.OVERWRITE || options.get(DELIVERY) == Delivery.ATOMIC;
    }

    /** A job that names a key and no mode most likely means an upsert, and would get each row again on every run. */
    private static void checkKeyColumns(Options options) {
        options.refuseIf(
                options.isSet(KEY_COLUMNS)
                        && MODE_WITH_KEY.matcher(options.get(WRITE_MODE)).matches(),
                KEY_COLUMNS,
                "is also given in writeMode. Name the key in only one of the two options");
        boolean unused = options.isSet(KEY_COLUMNS) && mode(options) != WriteMode.UPSERT && !options.get(CREATE_TABLE);
        options.refuseIf(
                unused && !options.isSet(WRITE_MODE),
                KEY_COLUMNS,
                "has no effect in the default writeMode, which only adds rows. Add \"writeMode\": \"upsert\", or remove keyColumns");
        options.warnIf(
                unused && options.isSet(WRITE_MODE),
                KEY_COLUMNS,
                "has no effect without writeMode \"upsert\" or createTable");
    }

    private void checkDatabases(Options options) {
        options.refuseIf(
                urls(options).map(JdbcUrl::dialect).distinct().count() > 1,
                connection,
                "names different kinds of database. Use a separate job for each kind");
        options.refuseIf(
                isStaged(options)
                        && urls(options).map(JdbcUrl::toString).distinct().count() > 1,
                connection,
                "names several databases, which cannot commit in one transaction. Use a separate job for each database");
    }

    private static List<TableIdentifier> withKnownPlaceholders(List<TableIdentifier> names) {
        names.forEach(name -> NameTemplate.parse(name.toString()));
        return names;
    }

    private void checkTemplate(Options options) {
        List<TableIdentifier> names = options.get(connection).stream()
                .flatMap(entry -> entry.get(TABLE_NAMES).stream())
                .collect(toList());
        options.refuseIf(
                names.size() > 1
                        && names.stream()
                                .anyMatch(name -> TableTemplate.of(name).isPresent()),
                connection,
                "has a table with a placeholder, which stands for all targets. Remove the other tables and databases");
    }

    private void checkTypes(Options options) {
        try {
            columns(options);
        } catch (IllegalArgumentException e) {
            options.refuseIf(true, COLUMN, String.valueOf(e.getMessage()));
        }
    }

    private Stream<JdbcUrl> urls(Options options) {
        return options.get(connection).stream().map(entry -> entry.get(jdbcUrl).get(0));
    }

    /** One of the database's own types, or else one of ours. */
    private static Field typed(String column, String typeName, TypeSystem types) {
        try {
            return types.named(typeName)
                    .map(type -> types.fieldOf(column, type))
                    .orElseGet(() -> Field.of(column, TypeNames.parse(typeName)));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(Excerpt.of(typeName) + " " + e.getMessage(), e);
        }
    }

    private static Optional<WriteMode> modeOf(String text) {
        if (text.matches("(?i)update|replace") || MODE_WITH_KEY.matcher(text).matches()) {
            return Optional.of(WriteMode.UPSERT);
        }
        return Arrays.stream(WriteMode.values())
                .filter(mode -> Spelling.same(mode.name(), text))
                .findFirst();
    }
}
