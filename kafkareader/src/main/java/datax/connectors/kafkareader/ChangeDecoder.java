package datax.connectors.kafkareader;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import datax.connectors.format.Operation;
import datax.connectors.format.Projection;
import datax.connectors.format.RowChange;
import datax.connectors.options.Json;
import datax.connectors.options.OptionTypes;
import datax.connectors.row.KeyText;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.NoValue;
import datax.connectors.row.value.Values;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Makes the values of one task's rows from change events. */
final class ChangeDecoder {
    private final ChangeRules rules;
    private final RowLayout layout;
    private final RowDecoder rows;
    private final Projection keyFields;

    ChangeDecoder(ChangeRules rules, RowLayout layout, RowDecoder rows) {
        this.rules = rules;
        this.layout = layout;
        this.rows = rows;
        keyFields = layout.projection.only(rules.keySlots);
    }

    /** The row as an insert or an update leaves it. */
    @Nullable
    Object[] written(ConsumerRecord<byte[], byte[]> message, Operation operation, String table, RowChange change)
            throws BadValue {
        return rowOf(message, operation, table, change.values(layout.projection));
    }

    /** The row of a delete. To apply that, only the key is read, so no other value can stand in its way. */
    @Nullable
    Object[] deleted(ConsumerRecord<byte[], byte[]> message, String table, RowChange change) throws BadValue {
        return rowOf(message, Operation.DELETE, table, change.values(rules.applied ? keyFields : layout.projection));
    }

    /** Whether it is an update that gives its row another key. */
    boolean movesKey(RowChange change) throws BadValue {
        if (change.old == null || rules.keySlots.isEmpty()) {
            return false;
        }
        @Nullable Object[] before = change.oldValues(keyFields);
        @Nullable Object[] after = change.values(keyFields);
        boolean moves = false;
        for (int slot : rules.keySlots) {
            if (before[slot] == null) {
                return false;
            }
            moves |= before[slot] != NoValue.ABSENT && !Objects.deepEquals(before[slot], after[slot]);
        }
        return moves;
    }

    /** The row that an update of the key leaves behind, as that of a delete. */
    @Nullable
    Object[] movedFrom(ConsumerRecord<byte[], byte[]> message, String table, RowChange change) throws BadValue {
        return rowOf(
                message, Operation.DELETE, table, oldFields(change, rules.applied ? keyFields : layout.projection));
    }

    @Nullable
    Object[] tombstone(ConsumerRecord<byte[], byte[]> message, String table) throws BadValue {
        KeyDecoder.Key key = rows.keyOf(message);
        describe(key.fields, Operation.DELETE, table);
        return checked(rows.tombstone(message, key), Operation.DELETE);
    }

    /** The selected fields after a change, without conversion. */
    @Nullable
    Object[] getNewValues(RowChange change) throws BadValue {
        return change.values(layout.projection);
    }

    /** The selected fields before an update, without conversion. */
    @Nullable
    Object[] getOldValues(RowChange change) throws BadValue {
        return change.oldValues(layout.projection);
    }

    /** What tells the key of a row from all others. */
    List<String> identityOf(@Nullable Object[] row) {
        return rules.key.stream()
                .map(position -> Values.text(requireNonNull(row[position])))
                .collect(toList());
    }

    String describeKey(@Nullable Object[] row) {
        return KeyText.of(
                rules.key.stream()
                        .map(position -> layout.columns.get(position).field.name())
                        .collect(toList()),
                rules.key.stream()
                        .<@Nullable Object>map(position -> row[position])
                        .collect(toList()));
    }

    /** The key of the row that a change deletes, for a person to read. Empty where not even that can be read. */
    String describeDeletedKey(RowChange change) {
        try {
            @Nullable Object[] fields = change.old == null ? change.values(keyFields) : oldFields(change, keyFields);
            List<OutputColumn> key = rules.key.stream()
                    .map(layout.columns::get)
                    .filter(column -> column.source != null)
                    .collect(toList());
            return KeyText.of(
                    key.stream().map(column -> column.field.name()).collect(toList()),
                    key.stream()
                            .<@Nullable Object>map(column -> fields[column.slot])
                            .collect(toList()));
        } catch (BadValue e) {
            return "";
        }
    }

    /** A column of the key that the old row lacks is unchanged. */
    private @Nullable Object[] oldFields(RowChange change, Projection projection) throws BadValue {
        @Nullable Object[] fields = change.oldValues(projection);
        @Nullable Object[] now = change.values(keyFields);
        for (int slot : rules.keySlots) {
            fields[slot] = fields[slot] == NoValue.ABSENT ? now[slot] : fields[slot];
        }
        return fields;
    }

    private @Nullable Object[] rowOf(
            ConsumerRecord<byte[], byte[]> message, Operation operation, String table, @Nullable Object[] fields)
            throws BadValue {
        if (rules.applied && operation == Operation.DELETE) {
            for (int slot = 0; slot < fields.length; slot++) {
                fields[slot] = rules.keySlots.contains(slot) ? fields[slot] : NoValue.ABSENT;
            }
        }
        describe(fields, operation, table);
        return checked(rows.rowOf(message, fields), operation);
    }

    private void describe(@Nullable Object[] fields, Operation operation, String table) {
        layout.changeSlots.forEach((slot, column) -> {
            if (column == ChangeColumn.OP) {
                fields[slot] = OptionTypes.spelling(operation);
            } else if (column == ChangeColumn.TABLE) {
                fields[slot] = table.isEmpty() ? null : table;
            } else {
                fields[slot] = absentAmong(fields);
            }
        });
    }

    private @Nullable String absentAmong(@Nullable Object[] fields) {
        List<String> names = layout.columns.stream()
                .filter(column -> column.source != null && fields[column.slot] == NoValue.ABSENT)
                .map(column -> column.field.name())
                .collect(toList());
        return names.isEmpty() ? null : Json.write(names);
    }

    private @Nullable Object[] checked(@Nullable Object[] row, Operation operation) throws BadValue {
        if (rules.applied) {
            requireKey(row);
        } else if (operation == Operation.DELETE || !rules.keepsAbsent) {
            boolean explained = operation == Operation.DELETE || layout.changeSlots.containsValue(ChangeColumn.ABSENT);
            for (int i = 0; i < row.length; i++) {
                if (row[i] == NoValue.ABSENT && !explained) {
                    throw new BadValue(
                                    "the source has not sent the value, and a NULL in its place would look like a real NULL. Add __absent__ to column."
                                            + " It lists the columns that were not sent for each row")
                            .inColumn(layout.columns.get(i).field.name())
                            .needingOption();
                }
                row[i] = row[i] == NoValue.ABSENT ? null : row[i];
            }
        }
        return row;
    }

    private void requireKey(@Nullable Object[] row) throws BadValue {
        if (rules.key.isEmpty()) {
            throw new BadValue("the change has no key. Name its columns in keyColumns").needingOption();
        }
        for (int position : rules.key) {
            if (row[position] == null || row[position] == NoValue.ABSENT) {
                throw new BadValue("the change has no value for this column of its key")
                        .inColumn(layout.columns.get(position).field.name());
            }
        }
    }
}
