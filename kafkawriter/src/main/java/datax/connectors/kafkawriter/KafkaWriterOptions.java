package datax.connectors.kafkawriter;

import datax.connectors.format.Format;
import datax.connectors.format.Formats;
import datax.connectors.kafka.ClientOptions;
import datax.connectors.options.Option;
import datax.connectors.options.OptionTable;
import datax.connectors.options.OptionType;
import datax.connectors.options.OptionTypes;
import datax.connectors.options.Options;
import datax.connectors.row.type.Field;
import datax.connectors.spi.Delivery;
import datax.connectors.spi.JobOptions;
import datax.connectors.spi.NamedColumns;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** The options of kafkawriter. */
public final class KafkaWriterOptions {
    private static final OptionType<String> COLUMN_REFERENCE = OptionTypes.NAME.labelled("name or index");

    static final Option<TopicTemplate> TOPIC = Option.of("topic", TopicTemplate.OPTION_TYPE)
            .required()
            .template("")
            .means(
                    "The topic to write to. If the name contains `{table}`, [each of the reader's tables gets its own topic](schemas.md#naming-the-targets).");
    static final Option<Format> FORMAT = Option.of("format", OptionTypes.oneOf(Formats.WRITABLE, Format::name))
            .alias("writeMode", "writeType", "dataFormat")
            .orElse("text")
            .template("json")
            .means("The [message format](formats.md).");
    static final Option<List<Field>> COLUMN = Option.of(
                    "column", NamedColumns.optionType(OptionTypes.FIELD_TYPE.map(type -> Field.of("", type))))
            .template(Collections.emptyList())
            .means("A name and optionally a type for each of the reader's columns, in the reader's order."
                    + " By default, the names and types come from the reader.");
    static final Option<String> VALUE_INDEX = Option.of("valueIndex", COLUMN_REFERENCE)
            .means(
                    "For `raw`: the column to send as the message value, by name or by index from 0. Setting it selects the format `raw`."
                            + " It is not needed if the row has only one column.");
    static final Option<List<String>> KEY_COLUMNS = Option.of("keyColumns", COLUMN_REFERENCE.list())
            .alias("keyIndex", "keyIndexes")
            .means(
                    "The columns of the [message key](formats.md#keys). Use `*` for the whole row, or `__none__` for no key."
                            + " The default is the source's primary key, if the reader knows it.");

    static final Option<String> HEADER_COLUMN =
            Option.of("column", COLUMN_REFERENCE).required().means("The column that holds the value of the header.");
    static final Option<Map<String, HeaderSource>> HEADERS = Option.of(
                    "headers",
                    OptionTypes.TEXT
                            .map(HeaderSource::constant)
                            .orObject(OptionTypes.object(OptionTable.of(HEADER_COLUMN))
                                    .map(header -> HeaderSource.column(header.get(HEADER_COLUMN))))
                            .byKey())
            .means(
                    "The message headers, by name. Each value is a constant, or `{\"column\": ...}` to take it from a column.");
    static final Option<String> TIMESTAMP_COLUMN = Option.of("timestampColumn", COLUMN_REFERENCE)
            .alias("timestampIndex")
            .means("The column that holds the message timestamp, as a date and time or as epoch milliseconds."
                    + " Without this option, or if the value is NULL, the timestamp is the time of sending.");
    static final Option<Boolean> ALLOW_EXPIRED = Option.of("allowExpired", OptionTypes.FLAG)
            .orElse(false)
            .means(
                    "Sends messages whose timestamp is older than the topic's retention, although the broker may delete them within minutes.");
    static final Option<Boolean> EMPTY_AS_NULL = Option.of("emptyAsNull", OptionTypes.FLAG)
            .orElse(false)
            .means(
                    "Writes a database's [empty date](formats.md#empty-dates) as NULL. By default it is the text `0000-00-00`, or a bad record in `connect-json` and `avro`.");
    static final Option<Integer> PARTITION = Option.of("partition", OptionTypes.integer(0, Integer.MAX_VALUE))
            .means("Sends all messages to this partition. By default, the message key decides the partition.");

    static final Option<Integer> PARTITIONS = Option.of("partitions", OptionTypes.integer(1, 1_000_000))
            .means("The number of partitions. The default is the broker's `num.partitions`.");
    static final Option<Integer> REPLICATION_FACTOR = Option.of(
                    "replicationFactor", OptionTypes.integer(1, Short.MAX_VALUE))
            .means("The number of replicas. The default is the broker's `default.replication.factor`.");
    static final Option<Map<String, String>> TOPIC_CONFIG =
            Option.of("config", OptionTypes.TEXT.byKey()).means("Topic settings, such as `cleanup.policy`.");
    static final Option<Options> CREATE_TOPIC = Option.of(
                    "createTopic", OptionTypes.object(OptionTable.of(PARTITIONS, REPLICATION_FACTOR, TOPIC_CONFIG)))
            .means(
                    "Creates the topic if it does not exist. `{}` uses the broker's defaults. An existing topic is not changed.");
    static final Option<Integer> MAX_MESSAGE_BYTES = Option.of(
                    "maxMessageBytes", OptionTypes.integer(128, Integer.MAX_VALUE))
            .means("The [size limit](#message-size) for a message and for a whole request, in bytes."
                    + " If the topic's `max.message.bytes` is lower, that limit applies to messages.");

    static final Option<Delivery> DELIVERY = Option.of("delivery", OptionTypes.oneOf(Delivery.class))
            .orElse("at-least-once")
            .means(
                    "Whether the job writes all rows in [one transaction](#delivery) (`atomic`) or without a transaction.");
    static final Option<String> TRANSACTIONAL_ID = Option.of("transactionalId", OptionTypes.NAME)
            .means(
                    "Required for `atomic`: a name for this job. It must be the same in every run, and no other job may use it.");
    static final Option<Duration> TRANSACTION_TIMEOUT = Option.of(
                    "transactionTimeout",
                    OptionTypes.DURATION.check(
                            timeout -> !timeout.isZero() && timeout.toMillis() <= Integer.MAX_VALUE,
                            "is not between 1ms and 24d"))
            .orElse("15m")
            .means("For `atomic`: how long the job may take, counted from its first message."
                    + " It must not exceed the broker's `transaction.max.timeout.ms`.");

    public static final OptionTable TABLE = ClientOptions.ADDRESS_TABLE
            .and(TOPIC, FORMAT, COLUMN)
            .and(Formats.writerOptions(KafkaWriterOptions::format))
            .and(
                    EMPTY_AS_NULL,
                    VALUE_INDEX,
                    KEY_COLUMNS,
                    HEADERS,
                    TIMESTAMP_COLUMN,
                    ALLOW_EXPIRED,
                    PARTITION,
                    CREATE_TOPIC,
                    MAX_MESSAGE_BYTES)
            .and(DELIVERY, TRANSACTIONAL_ID, TRANSACTION_TIMEOUT)
            .and(ClientOptions.SECURITY_TABLE)
            .and(JobOptions.COMMON)
            .ignoring("ack", "acks", "retries", "batchSize", "batchByteSize", "batchConfig", "timeout")
            .ignoring(
                    "keySerializer",
                    "valueSerializer",
                    "keyType",
                    "valueType",
                    "topicNumPartition",
                    "topicReplicationFactor")
            .ignoringWhere("false", "noTopicCreate")
            .ignoringWhere("utf-?8", "encoding")
            .rule(
                    options -> options.refuseIf(
                            isAtomic(options) && !options.isSet(TRANSACTIONAL_ID),
                            TRANSACTIONAL_ID,
                            "is required for delivery \"atomic\". The next run uses this id to abort a transaction that a killed run left open"))
            .rule(options -> options.refuseIf(
                    !isAtomic(options) && options.isSet(TRANSACTIONAL_ID),
                    TRANSACTIONAL_ID,
                    "has no effect unless delivery is \"atomic\". Set that, or remove it"))
            .rule(options -> options.refuseIf(
                    options.isSet(VALUE_INDEX) && !format(options).isOpaque(),
                    VALUE_INDEX,
                    "works only with format \"raw\". Set that format, or remove valueIndex"));

    private KafkaWriterOptions() {}

    private static boolean isAtomic(Options options) {
        return options.get(DELIVERY) == Delivery.ATOMIC;
    }

    static Format format(Options options) {
        return options.isSet(VALUE_INDEX) && !options.isSet(FORMAT) ? Formats.RAW : options.get(FORMAT);
    }
}
