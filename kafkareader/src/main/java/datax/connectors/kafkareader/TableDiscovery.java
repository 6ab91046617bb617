package datax.connectors.kafkareader;

import static java.util.Objects.requireNonNull;

import datax.connectors.format.ChangeEvent;
import datax.connectors.format.Envelope;
import datax.connectors.row.type.Field;
import datax.connectors.row.value.BadValue;
import datax.connectors.spi.SeveralTables;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Finds the tables that change events name, and samples each. A table may be anywhere in a range, so it has to see all messages. */
final class TableDiscovery {
    /** After so many, only a message with other columns tells more of its table. */
    private static final int MESSAGES_PER_TABLE = 100;

    private final KafkaReaderConfig config;
    private final Envelope envelope;
    private final Envelope.Parser parser;
    private final MessageDecoder messages;
    private final TablePicks picks;
    private final KeyPartitions keyPartitions = new KeyPartitions();
    private final Map<String, Found> tables = new TreeMap<>();
    /** Two are enough to show that a topic mixes them. */
    private final Map<String, Set<String>> tablesByTopic = new HashMap<>();

    private final Map<String, ConsumerRecord<byte[], byte[]>> tombstones = new HashMap<>();
    /** A tombstone that names no table may be all that a range has of its topic's one table. */
    private final Set<String> topicsWithBareTombstones = new HashSet<>();

    TableDiscovery(KafkaReaderConfig config) {
        this.config = config;
        envelope = requireNonNull(config.envelope);
        parser = envelope.newParser();
        messages = new MessageDecoder(config.codec, config.maxMessageBytes);
        picks = TablePicks.ofSeveral(config.tables);
    }

    /** For a message within the job's ranges. One that cannot be read is left for its task to report. */
    void add(ConsumerRecord<byte[], byte[]> message) {
        try {
            ChangeEvent event = messages.eventOf(message, parser);
            if (event == null) {
                noteTombstone(message);
            } else if (isWanted(message, event)) {
                found(event.table).add(message, event);
            }
        } catch (BadValue e) {
            // Its task reports it.
        }
    }

    /** For a message that an earlier run has read. It may show the columns that partial rows lack. */
    void addEarlier(ConsumerRecord<byte[], byte[]> message) {
        try {
            ChangeEvent event = messages.eventOf(message, parser);
            if (event == null || !isWanted(message, event)) {
                return;
            }
            Found table =
                    topicsWithBareTombstones.contains(message.topic()) ? found(event.table) : tables.get(event.table);
            if (table != null && !table.sample.hasWholeRows()) {
                table.sample.addColumnsOf(message);
            }
        } catch (BadValue e) {
            // The run whose range had it has reported it.
        }
    }

    /** The table whose rows the message changes. Empty for any other message. */
    String tableOf(ConsumerRecord<byte[], byte[]> message) {
        try {
            ChangeEvent event = messages.eventOf(message, parser);
            return event != null && event.operation.hasRows() ? event.table : "";
        } catch (BadValue e) {
            return "";
        }
    }

    /** The sample of each table, in the order of their names. It ends the discovery. */
    Map<String, ChangeSample> samples() {
        // A table whose rows are all deleted may have nothing but tombstones in a compacted topic.
        tombstones.forEach((table, message) -> {
            if (tables.keySet().stream().noneMatch(known -> known.equals(table) || known.endsWith("." + table))) {
                found(table).sample.add(message);
            }
        });
        Map<String, ChangeSample> samples = new LinkedHashMap<>();
        tables.forEach((name, table) -> samples.put(name, table.sample));
        samples.values().forEach(ChangeSample::settle);
        return samples;
    }

    /** For the tables that {@link #samples} has given. */
    TableNames names() {
        Map<String, String> only = new HashMap<>();
        tablesByTopic.forEach((topic, names) -> {
            if (names.size() == 1) {
                only.put(topic, names.iterator().next());
            }
        });
        return TableNames.of(tables.keySet(), picks, only);
    }

    private boolean isWanted(ConsumerRecord<byte[], byte[]> message, ChangeEvent event) throws BadValue {
        if (!event.operation.hasRows() || event.table.isEmpty()) {
            return false;
        }
        Set<String> ofTopic = tablesByTopic.computeIfAbsent(message.topic(), topic -> new HashSet<>());
        if (ofTopic.size() < 2) {
            ofTopic.add(event.table);
        }
        return picks.admits(event.table);
    }

    private void noteTombstone(ConsumerRecord<byte[], byte[]> message) throws BadValue {
        ChangeEvent delete = parser.parseTombstone(() -> messages.namedKeyOf(message));
        if (delete == null || delete.table.isEmpty()) {
            topicsWithBareTombstones.add(message.topic());
        } else if (picks.admits(delete.table)) {
            tombstones.putIfAbsent(delete.table, message);
            SeveralTables.requireWithinLimit("tables", tombstones.size());
        }
    }

    private Found found(String table) {
        Found found = tables.computeIfAbsent(
                table, unseen -> new Found(new ChangeSample(config, envelope, parser, messages, keyPartitions)));
        SeveralTables.requireWithinLimit("tables", tables.size());
        return found;
    }

    private static final class Found {
        final ChangeSample sample;
        private int count;
        private List<Field> lastColumns = Collections.emptyList();

        Found(ChangeSample sample) {
            this.sample = sample;
        }

        void add(ConsumerRecord<byte[], byte[]> message, ChangeEvent event) throws BadValue {
            List<Field> columns =
                    event.rows.isEmpty() ? lastColumns : event.rows.get(0).row.fields();
            if (count < MESSAGES_PER_TABLE) {
                count++;
                sample.add(message);
            } else if (!isLikeLast(columns)) {
                sample.addColumnsOf(message);
            }
            lastColumns = columns;
        }

        private boolean isLikeLast(List<Field> columns) {
            return columns.size() == lastColumns.size()
                    && IntStream.range(0, columns.size()).allMatch(i -> {
                        Field column = columns.get(i);
                        Field last = lastColumns.get(i);
                        return column.name().equals(last.name())
                                && column.type().equals(last.type())
                                && column.isNullable() == last.isNullable();
                    });
        }
    }
}
