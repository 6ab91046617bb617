package datax.connectors.jdbc.read;

import datax.connectors.error.ErrorCode;
import datax.connectors.options.Durations;
import datax.connectors.options.Option;
import datax.connectors.options.OptionTable;
import datax.connectors.options.OptionTypes;
import datax.connectors.options.Options;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** What a job's option {@code incremental} asks for. */
final class IncrementalConfig {
    /** How a job finds the rows that have changed. */
    enum Method {
        WATERMARK,
        COMPARE
    }

    private static final Option<Method> METHOD = Option.of("method", OptionTypes.oneOf(Method.class))
            .orElse("watermark")
            .means("How the job finds changed rows. `watermark` uses a change column."
                    + " `compare` reads all rows, needs no change column, and also finds deleted rows."
                    + " See [Keep a copy current](current-copy.md).");
    private static final Option<Boolean> DELETES = Option.of("deletes", OptionTypes.FLAG)
            .orElse(false)
            .means("With the method `watermark`, the job also reads all keys to find deleted rows.");
    static final Option<Boolean> ALLOW_MASS_DELETES = Option.of("allowMassDeletes", OptionTypes.FLAG)
            .orElse(false)
            .means("Allows a run to delete more than half of a table's rows.");
    private static final Option<String> COLUMN = Option.of("column", OptionTypes.NAME.labelled("name or SQL"))
            .means(
                    "The change column for the method `watermark`: a column or expression whose value"
                            + " increases when a row changes. With `tables`, a table that has no change column is read in full.");
    static final Option<String> STATE_FILE = Option.of("stateFile", OptionTypes.PATH)
            .required()
            .means("The job saves its progress in this file between runs.");
    static final Option<String> PREVIOUS_HOST = Option.of("previousHost", OptionTypes.NAME)
            .means(
                    "The host and port that `jdbcUrl` had when the state file was saved, such as `old-db:5432`."
                            + " Set it after [the same database has moved](current-copy.md#when-the-host-changes), to keep the saved progress.");
    private static final Option<String> LOOKBACK = Option.of(
                    "lookback", OptionTypes.NAME.labelled("duration or number").map(IncrementalConfig::checkLookback))
            .means("How far before the watermark each run starts, so that it finds rows that were committed late."
                    + " Required if `column` is set. Use the duration of your longest transaction, such as `10m`, or `0`."
                    + " For a counter, give a number.");
    private static final Option<String> START = Option.of("start", OptionTypes.NAME)
            .means("The earliest value of the change column to read. By default the first run reads all rows.");
    private static final Option<Boolean> COUNTER = Option.of("counter", OptionTypes.FLAG)
            .orElse(false)
            .means("Treats the change column as a counter, even if its values look like dates.");
    private static final Option<ZoneId> CLOCK_ZONE = Option.of("clockZone", OptionTypes.ZONE)
            .means("The time zone of the values in the change column."
                    + " The job uses it to recognize future values and daylight saving changes."
                    + " The default is the server's time zone, or UTC for packed timestamps.");

    static final OptionTable OPTIONS = OptionTable.of(
                    METHOD,
                    COLUMN,
                    STATE_FILE,
                    PREVIOUS_HOST,
                    LOOKBACK,
                    START,
                    COUNTER,
                    CLOCK_ZONE,
                    DELETES,
                    ALLOW_MASS_DELETES)
            .rule(IncrementalConfig::checkMethod);
    /** One state file holds all tables, so an entry of {@code tables} names none. */
    static final OptionTable PER_TABLE = OptionTable.of(
                    METHOD, COLUMN, LOOKBACK, START, COUNTER, CLOCK_ZONE, DELETES, ALLOW_MASS_DELETES)
            .rule(IncrementalConfig::checkMethod);

    private static final String LACKS_LOOKBACK = "is required. It says how far before the watermark each run starts,"
            + " so that it finds rows that were committed late."
            + " Use the duration of your longest transaction, such as 10m, or 0";

    final String column;

    /** A duration or a count. Only the column's values tell which. */
    final String lookback;

    final Optional<String> start;
    final boolean counter;
    final Optional<ZoneId> clockZone;

    private IncrementalConfig(Options options) {
        column = options.get(COLUMN);

        lookback = options.get(LOOKBACK);
        start = options.find(START);
        counter = options.get(COUNTER);
        clockZone = options.find(CLOCK_ZONE);
    }

    /** Whether a table with these options is followed by its keys. With no column for a watermark, its values are compared. */
    static boolean tracksKeys(Options options) {
        return compares(options) || options.get(DELETES);
    }

    /** Empty for a table that has no watermark. */
    static Optional<IncrementalConfig> of(Options options) {
        if (compares(options)) {
            return Optional.empty();
        }
        if (options.isSet(START) && options.get(DELETES)) {
            throw ErrorCode.OPTION.error("incremental.start: this option cannot be used with deletes,"
                    + " because the job then reads every row that is missing in the target."
                    + " Put the condition into the option where instead.");
        }
        if (options.isSet(COLUMN) && !options.isSet(LOOKBACK)) {
            throw ErrorCode.OPTION.error("incremental.lookback: " + LACKS_LOOKBACK + ".");
        }
        return options.isSet(COLUMN) ? Optional.of(new IncrementalConfig(options)) : Optional.empty();
    }

    /** For a table's rules. {@code perTable} are the objects in {@code tables} that override the job's. */
    static void check(Options job, List<Options> perTable) {
        if (compares(job)) {
            perTable.forEach(
                    own -> own.refuseIf(
                            own.isSet(COLUMN) && !own.isSet(METHOD),
                            COLUMN,
                            "has no effect with the job's method. Add \"method\": \"watermark\" to this table's incremental object"));
            return;
        }
        job.refuseIf(
                !job.isSet(COLUMN) && perTable.stream().noneMatch(own -> own.isSet(COLUMN) || compares(own)),
                COLUMN,
                "is required. It names the column or expression whose value increases when a row changes."
                        + " If the table has no such column, set \"method\": \"compare\"");
        job.refuseIf(!job.isSet(LOOKBACK) && (job.isSet(COLUMN) || perTable.isEmpty()), LOOKBACK, LACKS_LOOKBACK);
    }

    private static void checkMethod(Options options) {
        for (Option<?> option : Arrays.asList(COLUMN, START)) {
            options.refuseIf(
                    compares(options) && options.isSet(option),
                    option,
                    "has no effect with the method compare. Remove this option, or change the method");
        }
        options.refuseIf(
                compares(options) && options.isSet(DELETES) && !options.get(DELETES),
                DELETES,
                "cannot be false with the method compare, which always sends deletes");
    }

    private static boolean compares(Options options) {
        return options.get(METHOD) == Method.COMPARE;
    }

    private static String checkLookback(String text) {
        Durations.parse(text);
        return text;
    }
}
