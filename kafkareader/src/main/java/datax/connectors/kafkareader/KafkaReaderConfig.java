package datax.connectors.kafkareader;

import static datax.connectors.kafkareader.KafkaReaderOptions.COLUMN;
import static datax.connectors.kafkareader.KafkaReaderOptions.GROUP_ID;
import static datax.connectors.kafkareader.KafkaReaderOptions.KEY_COLUMNS;
import static datax.connectors.kafkareader.KafkaReaderOptions.MAX_MESSAGE_BYTES;
import static datax.connectors.kafkareader.KafkaReaderOptions.PARTITION;
import static datax.connectors.kafkareader.KafkaReaderOptions.TIMEOUT;
import static datax.connectors.kafkareader.KafkaReaderOptions.TOMBSTONES;
import static datax.connectors.kafkareader.KafkaReaderOptions.TOPIC;
import static datax.connectors.kafkareader.KafkaReaderOptions.TOPIC_PATTERN;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import datax.connectors.format.Codec;
import datax.connectors.format.Envelope;
import datax.connectors.format.FieldPath;
import datax.connectors.format.Format;
import datax.connectors.format.Formats;
import datax.connectors.kafka.ClientSettings;
import datax.connectors.kafka.OffsetRange;
import datax.connectors.options.Options;
import datax.connectors.spi.JobContext;
import datax.connectors.spi.SavedProgress;
import datax.connectors.spi.TableLabel;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a job asks of kafkareader. */
public final class KafkaReaderConfig {
    final ClientSettings client;
    final Optional<List<String>> topics;
    final Optional<Pattern> topicPattern;
    final Optional<List<Integer>> partitions;
    final Optional<String> groupId;
    final boolean allowNewTarget;
    final Bound begin;
    final Bound end;
    final Format format;
    final Codec codec;

    /** Reads a key of several columns that is not in the format of the values. */
    final Codec plainKeys;

    /** Null unless the messages are change events. */
    final @Nullable Envelope envelope;

    final List<String> tables;
    /** Whether each topic has a target of its own. */
    final boolean byTopic;
    /** Whether each table that the change events name has a target of its own. */
    final boolean byTable;
    /** The placeholders in the name of the writer's target. */
    final Set<TableLabel.Part> targetParts;

    final List<OffsetRange> acceptedTruncates;
    final KeyUpdates keyUpdates;
    final @Nullable FieldPath explode;
    final List<ColumnEntry> columns;
    final Optional<Tombstones> tombstones;
    final List<String> keyColumns;
    final int maxMessageBytes;
    final Duration timeout;

    public KafkaReaderConfig(Options options, JobContext job) {
        client = new ClientSettings(options);
        topics = options.find(TOPIC);
        topicPattern = options.find(TOPIC_PATTERN);
        partitions = options.find(PARTITION);
        groupId = (options.isSet(GROUP_ID) ? options.find(GROUP_ID) : client.inJob("group.id"))
                .filter(id -> !job.isVerifying());
        allowNewTarget = options.get(SavedProgress.ALLOW_NEW_TARGET);
        begin = KafkaReaderOptions.begin(options)
                .filter(bound -> !job.isVerifying() || bound.kind != Bound.Kind.COMMITTED)
                .orElse(Bound.defaultBegin(groupId.isPresent()));
        end = KafkaReaderOptions.end(options);
        format = KafkaReaderOptions.format(options);
        codec = format.configure(options);
        plainKeys = Formats.TEXT.configure(options);
        envelope = format.envelope(options).orElse(null);
        tables = options.all(KafkaReaderOptions.TABLES);
        targetParts = job.targetParts();
        byTopic = targetParts.contains(TableLabel.Part.TOPIC);
        byTable = envelope != null
                && (targetParts.contains(TableLabel.Part.TABLE) || targetParts.contains(TableLabel.Part.SCHEMA));
        acceptedTruncates = options.all(KafkaReaderOptions.ACCEPT_TRUNCATES);
        keyUpdates = options.get(KafkaReaderOptions.KEY_UPDATES);
        explode = options.find(KafkaReaderOptions.EXPLODE).orElse(null);
        columns = options.all(COLUMN);
        tombstones = options.find(TOMBSTONES);
        keyColumns = options.all(KEY_COLUMNS);
        maxMessageBytes = options.get(MAX_MESSAGE_BYTES);
        timeout = options.get(TIMEOUT);
    }

    /** Whether the messages are changes that the writer is to apply, and not to store as plain rows. */
    boolean appliesChanges() {
        return envelope != null && !ChangeColumn.OP.isAmong(columns);
    }

    /** Whether the changes of several tables may meet in one target. */
    boolean mergesTables() {
        return !byTable && (tables.size() > 1 || String.join("", tables).contains("*"));
    }

    Optional<ChangeColumn> changeColumnOf(ColumnEntry entry) {
        return envelope == null ? Optional.empty() : ChangeColumn.pickedBy(entry);
    }

    /** The entries of {@code column} that take a field of the messages. */
    List<ColumnEntry> fieldPicks() {
        return columns.stream()
                .filter(entry -> entry.picksField() && !changeColumnOf(entry).isPresent())
                .collect(toList());
    }

    /** Those of them that do so by name. */
    List<String> pickedNames() {
        return fieldPicks().stream()
                .filter(ColumnEntry::picksByName)
                .map(entry -> requireNonNull(entry.field))
                .collect(toList());
    }
}
