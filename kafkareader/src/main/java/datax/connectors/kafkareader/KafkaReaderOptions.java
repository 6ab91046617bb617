package datax.connectors.kafkareader;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import datax.connectors.format.FieldPath;
import datax.connectors.format.Format;
import datax.connectors.format.Formats;
import datax.connectors.kafka.ClientOptions;
import datax.connectors.kafka.OffsetRange;
import datax.connectors.options.Option;
import datax.connectors.options.OptionTable;
import datax.connectors.options.OptionTypes;
import datax.connectors.options.Options;
import datax.connectors.spi.JobOptions;
import datax.connectors.spi.SavedProgress;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** The options of kafkareader. */
public final class KafkaReaderOptions {
    static final Option<List<String>> TOPIC = Option.of("topic", ClientOptions.TOPIC_NAME.list())
            .alias("topics")
            .template("")
            .means("The topics to read.");
    static final Option<Pattern> TOPIC_PATTERN = Option.of(
                    "topicPattern", OptionTypes.NAME.map(KafkaReaderOptions::pattern))
            .means(
                    "A regular expression that selects the topics, instead of `topic`. It must match the whole name of a topic.");
    static final Option<List<Integer>> PARTITION = Option.of(
                    "partition", OptionTypes.integer(0, Integer.MAX_VALUE).list())
            .means("The partitions to read. By default, the job reads all partitions.");
    static final Option<String> GROUP_ID = Option.of("groupId", OptionTypes.NAME)
            .alias("groupid")
            .template("")
            .means("The consumer group in which the job [saves its offsets](#resuming)."
                    + " The default is `group.id` in `properties`. A `group.id` in `propertiesFile` is ignored.");
    static final Option<Bound> BEGIN = Option.of(
                    "begin", Bound.optionType(Bound.Kind.COMMITTED, Bound.Kind.EARLIEST, Bound.Kind.LATEST))
            .means(
                    "Where the [range](#the-range) starts. The default is `committed` if the job has a `groupId`, and otherwise `earliest`.");
    static final Option<Bound> END = Option.of("end", Bound.optionType(Bound.Kind.LATEST))
            .orElse("latest")
            .means("Where the [range](#the-range) ends. The message at this position is not read.");
    private static final Option<Bound> BEGIN_TIME =
            Option.of("beginDateTime", Bound.TIME_TYPE).means("DataWorks' name for a time in `begin`.");
    private static final Option<Bound> END_TIME =
            Option.of("endDateTime", Bound.TIME_TYPE).means("DataWorks' name for a time in `end`.");
    private static final Option<Bound> BEGIN_OFFSET = Option.of(
                    "beginOffset", Bound.offsetType(Bound.Kind.COMMITTED, Bound.Kind.EARLIEST, Bound.Kind.LATEST))
            .means("DataWorks' name for an offset in `begin`.");
    private static final Option<Bound> END_OFFSET = Option.of("endOffset", Bound.offsetType(Bound.Kind.LATEST))
            .means("DataWorks' name for an offset in `end`.");
    static final Option<Format> FORMAT = Option.of("format", OptionTypes.oneOf(Formats.READABLE, Format::name))
            .alias("dataFormat")
            .template("json")
            .means(
                    "The [message format](formats.md)."
                            + " The default is `json` if `column` selects a field by name or `explode` is set, and otherwise `text`.");
    static final Option<List<ColumnEntry>> COLUMN = Option.of("column", ColumnEntry.OPTION_TYPE.list())
            .template(Collections.emptyList())
            .means("The [columns](#columns) to read from each message. By default, the job reads all fields.");
    static final Option<FieldPath> EXPLODE = Option.of("explode", OptionTypes.NAME.map(FieldPath::parse))
            .means("For `json`: the name of a list in the message. The job makes [one row for each element](#lists).");
    static final Option<List<String>> TABLES = Option.of("tables", OptionTypes.NAME.list())
            .means(
                    "For change formats: the [tables to read](change-topics.md#a-topic-with-several-tables) from a topic that holds several tables.");
    static final Option<List<OffsetRange>> ACCEPT_TRUNCATES = Option.of("acceptTruncates", Truncates.PLACE_TYPE.list())
            .means(
                    "For change formats: the [truncate messages](change-topics.md#when-the-source-table-is-truncated) that should not fail the job."
                            + " Give the topic, partition and offset of each, as in `orders-0@120`.");
    static final Option<KeyUpdates> KEY_UPDATES = Option.of("keyUpdates", OptionTypes.oneOf(KeyUpdates.class))
            .orElse("detect")
            .means(
                    "For change formats: how to apply a transaction that [shifts or swaps keys](change-topics.md#key-updates).");
    static final Option<Tombstones> TOMBSTONES = Option.of(
                    "tombstones",
                    OptionTypes.oneOf(Arrays.asList(Tombstones.SKIP, Tombstones.DELETE), OptionTypes::spelling))
            .means(
                    "What the job does with a tombstone, which is a message with no value. The default [depends on the writer](#tombstones).");
    static final Option<List<String>> KEY_COLUMNS = Option.of("keyColumns", OptionTypes.NAME.list())
            .means(
                    "The columns that the message key consists of. Set this if the key does not contain the column names.");
    static final Option<Integer> MAX_MESSAGE_BYTES = Option.of(
                    "maxMessageBytes", OptionTypes.integer(1, Integer.MAX_VALUE))
            .orElse(64 << 20)
            .means("The size limit for a message, in bytes. A larger message is a bad record.");
    static final Option<Duration> TIMEOUT = Option.of(
                    "timeout", OptionTypes.DURATION.check(timeout -> timeout.toMillis() >= 1000, "is less than 1s"))
            .orElse("2m")
            .means("The job fails if a task makes no progress for this long while it waits for the brokers.");

    public static final OptionTable TABLE = ClientOptions.ADDRESS_TABLE
            .and(
                    TOPIC,
                    TOPIC_PATTERN,
                    PARTITION,
                    GROUP_ID,
                    SavedProgress.ALLOW_NEW_TARGET,
                    BEGIN,
                    END,
                    BEGIN_TIME,
                    END_TIME,
                    BEGIN_OFFSET,
                    END_OFFSET,
                    FORMAT,
                    COLUMN,
                    EXPLODE,
                    TABLES,
                    ACCEPT_TRUNCATES,
                    KEY_UPDATES)
            .and(Formats.readerOptions(KafkaReaderOptions::format))
            .and(TOMBSTONES, KEY_COLUMNS, MAX_MESSAGE_BYTES, TIMEOUT)
            .and(ClientOptions.SECURITY_TABLE)
            .and(JobOptions.OF_READERS)
            .ignoring(
                    "stopWhenPollEmpty",
                    "stopWhenReachEndOffset",
                    "skipExceedRecord",
                    "waitTIme",
                    "waitTime",
                    "pollTimeoutMs")
            .ignoring("fetchMinBytes", "fetchMaxWaitMs", "sessionTimeoutMs", "keyDeserializer", "valueDeserializer")
            .ignoringWhere("string", "keyType", "valueType")
            .ignoringWhere("utf-?8", "encoding", "headerEncoding")
            .ignoringWhere("none|earliest", "autoOffsetReset")
            .ignoringWhere("specific", "beginType")
            .ignoringWhere("specific|latest", "endType")
            .ignoringWhere("batch", "type")
            .ignoringWhere("false", "haveKerberos")
            .rule(KafkaReaderOptions::begin)
            .rule(KafkaReaderOptions::end)
            .rule(KafkaReaderOptions::checkExplode)
            .rule(KafkaReaderOptions::checkChangeOptions)
            .rule(options -> options.refuseIf(
                    options.isSet(TOPIC) == options.isSet(TOPIC_PATTERN), TOPIC, "give either topic or topicPattern"))
            .rule(
                    options -> options.refuseIf(
                            options.all(COLUMN).size() > 1
                                    && options.all(COLUMN).stream().anyMatch(ColumnEntry::isStar)
                                    && !format(options).hasNames(),
                            COLUMN,
                            "* cannot be combined with other columns in a format whose fields have no names. List each field instead"))
            .rule(options -> options.refuseIf(
                    format(options).isOpaque() && options.all(COLUMN).stream().anyMatch(ColumnEntry::picksField),
                    COLUMN,
                    "a message in format raw has no fields. Use columns such as __value__ and __key__"));

    private KafkaReaderOptions() {}

    static Optional<Bound> begin(Options options) {
        return oneOf(options, BEGIN, Arrays.asList(BEGIN, BEGIN_TIME, BEGIN_OFFSET));
    }

    static Bound end(Options options) {
        return oneOf(options, END, Arrays.asList(END, END_TIME, END_OFFSET)).orElse(options.get(END));
    }

    private static Optional<Bound> oneOf(Options options, Option<Bound> main, List<Option<Bound>> spellings) {
        List<Option<Bound>> given = spellings.stream().filter(options::isSet).collect(toList());
        options.refuseIf(
                given.size() > 1,
                main,
                "is given twice, as " + given.stream().map(Option::name).collect(joining(" and ")) + ". Keep one");
        return given.stream().findFirst().map(options::get);
    }

    static Format format(Options options) {
        boolean hasNames =
                options.isSet(EXPLODE) || options.all(COLUMN).stream().anyMatch(ColumnEntry::picksByName);
        return options.find(FORMAT).orElse(hasNames ? Formats.JSON : Formats.TEXT);
    }

    private static void checkExplode(Options options) {
        List<ColumnEntry> columns = options.all(COLUMN);
        options.find(EXPLODE).ifPresent(list -> {
            options.refuseIf(!format(options).canExplode(), EXPLODE, "needs the format json");
            options.refuseIf(
                    list.isNested() && (columns.isEmpty() || columns.stream().anyMatch(ColumnEntry::isStar)),
                    EXPLODE,
                    "names a list within another field, so column must list the fields to read");
            options.refuseIf(
                    columns.stream().anyMatch(entry -> entry.index != null),
                    COLUMN,
                    "cannot pick by index when explode is set. Use names");
        });
    }

    private static void checkChangeOptions(Options options) {
        List<ColumnEntry> columns = options.all(COLUMN);
        if (!Formats.CHANGES.contains(format(options))) {
            for (Option<?> option : Arrays.asList(TABLES, ACCEPT_TRUNCATES, KEY_UPDATES)) {
                options.refuseIf(
                        options.isSet(option),
                        option,
                        "has no effect unless format is a change format, such as debezium-json. Set that, or remove it");
            }
            return;
        }
        options.refuseIf(
                columns.stream()
                        .anyMatch(entry -> entry.index != null
                                || (entry.field != null
                                        && FieldPath.parse(entry.field).hasIndex())),
                COLUMN,
                "cannot pick by an index in a change format, since a change may lack some columns. Use the names of the table's columns");
        options.refuseIf(
                ChangeColumn.ABSENT.isAmong(columns) && !ChangeColumn.OP.isAmong(columns),
                COLUMN,
                "has __absent__, which needs __op__ too. Add __op__ to the list");
    }

    private static Pattern pattern(String text) {
        try {
            return Pattern.compile(text);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException("is not a regular expression: " + e.getDescription(), e);
        }
    }
}
