package datax.connectors.kafkareader;

import datax.connectors.format.ChangeEvent;
import datax.connectors.format.Envelope;
import datax.connectors.format.FieldPath;
import datax.connectors.format.Projection;
import datax.connectors.format.RowChange;
import datax.connectors.format.Struct;
import datax.connectors.kafka.OffsetRange;
import datax.connectors.row.type.Schema;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.NoValue;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Some of a job's change events: their tables, and the columns and the key of those that it takes. */
final class ChangeSample implements Sample {
    final TablePicks tables;

    private final KafkaReaderConfig config;
    private final Envelope envelope;
    private final Envelope.Parser parser;
    private final MessageDecoder messages;
    private final FieldSample fields;
    private final Map<Set<String>, List<String>> keys = new LinkedHashMap<>();
    private final Map<String, Set<String>> columnsByTable = new TreeMap<>();
    private final KeyPartitions partitions;
    private @Nullable ConsumerRecord<byte[], byte[]> tombstone;
    private boolean hasWholeRows;
    private @Nullable String firstFault;
    private @Nullable String scatteredKey;

    ChangeSample(KafkaReaderConfig config, Envelope envelope) {
        this(
                config,
                envelope,
                envelope.newParser(),
                new MessageDecoder(config.codec, config.maxMessageBytes),
                new KeyPartitions());
    }

    /** The samples of several tables share the last three arguments, so that their buffers and keys have one memory budget. */
    ChangeSample(
            KafkaReaderConfig config,
            Envelope envelope,
            Envelope.Parser parser,
            MessageDecoder messages,
            KeyPartitions partitions) {
        this.config = config;
        this.envelope = envelope;
        this.parser = parser;
        this.messages = messages;
        this.partitions = partitions;
        fields = new FieldSample(config.format.hasTypes(), config.pickedNames(), null);
        tables = new TablePicks(config.tables);
    }

    @Override
    public void take(RangeScan scan, SampleWindows windows) {
        scan.sample(Arrays.asList(windows.heads, windows.tails), this::add);
        // Among other tables' changes and heartbeats, the job's own may be anywhere.
        for (List<OffsetRange> window : windows.rest()) {
            if (!fields.hasRows() && firstFault == null) {
                scan.sample(Collections.singletonList(window), this::add);
            }
        }
        // Earlier runs may have taken another table, and may show the columns that partial rows lack.
        boolean needsColumns = !hasWholeRows;
        scan.sample(Collections.singletonList(windows.before), message -> add(message, false, needsColumns));
        settle();
    }

    /** Where there are only tombstones, their keys are all the columns that the job needs. */
    void settle() {
        ConsumerRecord<byte[], byte[]> message = tombstone;
        if (message == null || fields.hasRows()) {
            return;
        }
        try {
            ChangeEvent delete = parser.parseTombstone(() -> messages.namedKeyOf(message));
            if (delete != null) {
                fields.add(delete.rows.get(0).row);
                keyNamesOf(delete.rows.get(0).row, message);
            }
        } catch (BadValue e) {
            // Its task reports it.
        }
    }

    @Override
    public void add(ConsumerRecord<byte[], byte[]> message) {
        add(message, true, true);
    }

    /** Takes only the columns and the key from the message, which may be outside the job's ranges. */
    void addColumnsOf(ConsumerRecord<byte[], byte[]> message) {
        add(message, false, true);
    }

    boolean hasWholeRows() {
        return hasWholeRows;
    }

    @Override
    public FieldSample fields() {
        return fields;
    }

    @Override
    public List<String> keyNames() {
        return keys.size() == 1 ? keys.values().iterator().next() : Collections.emptyList();
    }

    @Override
    public Optional<String> whyUnreadable() {
        return fields.hasRows() ? Optional.empty() : Optional.ofNullable(firstFault);
    }

    @Override
    public Optional<String> objection() {
        if (config.appliesChanges() && scatteredKey != null) {
            return Optional.of(scatteredKey);
        }
        if (config.appliesChanges() && keys.size() > 1 && config.keyColumns.isEmpty()) {
            return Optional.of("keyColumns: the messages name different keys, " + keys.values()
                    + ". List the columns that identify a row in the target.");
        }
        boolean takesAll = config.columns.isEmpty() || config.columns.stream().anyMatch(ColumnEntry::isStar);
        if (takesAll && new HashSet<>(columnsByTable.values()).size() > 1) {
            return Optional.of(
                    "tables: this option selects " + ProjectionCheck.some(columnsByTable.keySet())
                            + ", whose columns differ, and the job has one target. Pick one table, or list the columns to merge in column, or put {table} into the name of the target.");
        }
        return new ProjectionCheck(config.fieldPicks(), config.format).objection(fields, hasWholeRows);
    }

    @Override
    public void releaseBuffers(long maxBytes) {
        partitions.clear();
    }

    /** Whether the messages name a key, and it has a field that is not among these. */
    boolean hasKeyBeyond(List<String> fieldNames) {
        return keys.keySet().stream()
                .anyMatch(key ->
                        fieldNames.stream().filter(key::contains).distinct().count() < key.size());
    }

    boolean namesKey() {
        return !keys.isEmpty();
    }

    /** Whether each key that the messages name has this field. */
    boolean isInEveryKey(String field) {
        return keys.keySet().stream().allMatch(key -> key.contains(field));
    }

    private void add(ConsumerRecord<byte[], byte[]> message, boolean inRange, boolean withColumns) {
        try {
            Struct value = messages.valueOf(message);
            tombstone = value == null && inRange ? message : tombstone;
            ChangeEvent event = value == null ? null : parser.parse(value, () -> messages.namedKeyOf(message));
            if (value == null
                    || event == null
                    || !event.operation.hasRows()
                    || !tables.admits(event.table)
                    || !withColumns) {
                return;
            }
            List<String> key = keyNamesOf(value, message);
            for (RowChange change : event.rows) {
                Schema columns = Schema.of(fields.add(change.row));
                if (!change.partial) {
                    hasWholeRows = true;
                    columnsByTable
                            .computeIfAbsent(event.table, table -> new HashSet<>())
                            .addAll(columns.names());
                }
                if (inRange) {
                    notePartition(message, event.table, change, columns, key.isEmpty() ? config.keyColumns : key);
                }
            }
        } catch (BadValue e) {
            firstFault = firstFault == null ? MessageOutput.placeOf(message) + ": " + e.reason() : firstFault;
        }
    }

    private List<String> keyNamesOf(Struct value, ConsumerRecord<byte[], byte[]> message) {
        try {
            List<String> names = envelope.keyNames(value, () -> messages.namedKeyOf(message));
            if (!names.isEmpty()) {
                Set<String> inAnyCase = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
                inAnyCase.addAll(names);
                keys.putIfAbsent(inAnyCase, names);
            }
            return names;
        } catch (BadValue e) {
            return Collections.emptyList();
        }
    }

    /** Kafka keeps an order only within a partition. */
    private void notePartition(
            ConsumerRecord<byte[], byte[]> message, String table, RowChange change, Schema columns, List<String> key)
            throws BadValue {
        Projection projection = new Projection();
        key.forEach(name ->
                columns.positionOf(name).ifPresent(position -> projection.add(FieldPath.of(columns.label(position)))));
        if (key.isEmpty() || projection.size() < key.size() || scatteredKey != null || partitions.isFull()) {
            return;
        }
        List<@Nullable Object> values = Arrays.asList(change.values(projection));
        if (values.contains(null) || values.contains(NoValue.ABSENT)) {
            return;
        }
        scatteredKey = partitions
                .add(new TopicPartition(message.topic(), message.partition()), table, key, values)
                .orElse(null);
    }
}
