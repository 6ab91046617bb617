package datax.connectors.kafkareader;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import datax.connectors.error.ErrorCode;
import datax.connectors.format.Envelope;
import datax.connectors.spi.SinkInfo;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** How all of a job's tasks turn change events into rows for its writer. */
final class ChangeRules implements Serializable {
    private final Envelope envelope;

    /** Whether the changes are applied by their keys. Otherwise each is a plain row. */
    final boolean applied;

    /** Whether a value that was not sent stays absent. Otherwise it is NULL, and needs the column that says so. */
    final boolean keepsAbsent;

    /** The columns that find a row. */
    final List<Integer> key;

    /** The slots of those that are fields. */
    final Set<Integer> keySlots;

    /** Whether the producer may have chosen the partition by columns that the target's key lacks. */
    final boolean partitionedByOtherKey;

    /** Whether the messages name no key, so that nothing says how the producer chooses the partition. */
    final boolean partitioningUnknown;

    final KeyUpdates keyUpdates;

    /** Fails where deletes could miss their rows in this sink. */
    ChangeRules(KafkaReaderConfig config, RowLayout layout, ChangeSample sample, SinkInfo sink) {
        envelope = requireNonNull(config.envelope);

        applied = config.appliesChanges();
        keyUpdates = applied ? config.keyUpdates : KeyUpdates.SEQUENTIAL;
        keepsAbsent =
                applied || (sink.has(SinkInfo.Trait.ABSENT_VALUES) && !ChangeColumn.ABSENT.isAmong(config.columns));
        List<Integer> sinkKey = sink.key().stream()
                .filter(position -> position < layout.columns.size())
                .collect(toList());
        key = sinkKey.isEmpty() || (!applied && !layout.key.isEmpty()) ? layout.key : sinkKey;
        List<OutputColumn> columns = key.stream().map(layout.columns::get).collect(toList());
        keySlots = columns.stream()
                .filter(column -> column.source != null)
                .map(column -> column.slot)
                .collect(toSet());
        List<String> keyFields = columns.stream()
                .map(column -> column.source)
                .filter(Objects::nonNull)
                .collect(toList());
        partitionedByOtherKey = movesKeys() && !keyFields.isEmpty() && sample.hasKeyBeyond(keyFields);
        partitioningUnknown = applied && !sample.namesKey();
        if (applied) {
            columns.forEach(column -> requireKnownToDeletes(column, sample));
            boolean tellsTablesApart =
                    columns.stream().anyMatch(column -> layout.changeSlots.get(column.slot) == ChangeColumn.TABLE);
            if (config.mergesTables() && config.keyColumns.isEmpty() && !columns.isEmpty() && !tellsTablesApart) {
                throw ErrorCode.OPTION.error(
                        "tables: this option may merge several tables."
                                + " A row of one table would then replace or delete a row with the same key from another table."
                                + " Add __table__ to column and to the target's key. If no two tables share a key, name the key in the reader's keyColumns.");
            }
        }
    }

    /** Only a task that sees all partitions can tell whether a key's changes are in order. */
    boolean needsOneTask() {
        return movesKeys() || partitioningUnknown;
    }

    /** Whether one message may delete a key whose other changes are in another partition. */
    boolean movesKeys() {
        return applied && envelope.traits().contains(Envelope.Trait.MOVES_KEYS);
    }

    private void requireKnownToDeletes(OutputColumn column, ChangeSample sample) {
        String finding = "keyColumns: the target finds a row by " + column.field.name() + ", which ";
        if (column.differsByMessage() || column.metadata == MetadataColumn.VALUE) {
            throw ErrorCode.OPTION.error(
                    finding
                            + "differs from change to change, so updates and deletes would miss their rows. To store each change as a plain row, add __op__ to column.");
        }
        if (column.source != null
                && envelope.traits().contains(Envelope.Trait.PARTIAL_OLD_ROWS)
                && !sample.isInEveryKey(column.source)) {
            throw ErrorCode.OPTION.error(
                    finding + "is not in the source's key " + sample.keyNames()
                            + ". The messages may lack the old value of that column, so updates"
                            + " and deletes could miss their rows. Give the target the source's key, or have the producer key the table by that column.");
        }
    }
}
