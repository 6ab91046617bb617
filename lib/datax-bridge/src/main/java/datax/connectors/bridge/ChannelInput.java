package datax.connectors.bridge;

import static java.util.Objects.requireNonNull;

import com.alibaba.datax.common.element.Column;
import com.alibaba.datax.common.element.DateColumn;
import com.alibaba.datax.common.element.DoubleColumn;
import com.alibaba.datax.common.element.Record;
import com.alibaba.datax.common.plugin.RecordReceiver;
import datax.connectors.row.Origin;
import datax.connectors.row.Row;
import datax.connectors.row.RowKind;
import datax.connectors.row.Utf8Fields;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.NumberStyle;
import datax.connectors.row.value.Numbers;
import datax.connectors.spi.RowInput;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The writer's end of DataX's channel. It takes our reader's rows as they are, and makes rows of any other records. */
final class ChannelInput implements RowInput {
    private final RecordReceiver receiver;
    private final String task;
    private final TaskCounters counters;
    private final BadRecordRule rule;
    private final Origin unknownOrigin = Origin.ofTable(0);
    private @Nullable Object packedOrigin;
    private Origin origin = unknownOrigin;
    private long count;

    ChannelInput(RecordReceiver receiver, int taskId, TaskCounters counters, BadRecordRule rule) {
        this.receiver = receiver;
        this.task = "task " + taskId;
        this.counters = counters;
        this.rule = rule;
    }

    @Override
    public @Nullable Row next() {
        for (Record record = receiver.getFromReader(); record != null; record = receiver.getFromReader()) {
            count++;
            Row row = record instanceof Supplier
                    ? ofOurs(record)
                    : ofColumns(record, unknownOrigin, count, RowKind.UPSERT);
            if (row != null) {
                return row;
            }
        }
        synchronized (this) {
            counters.requireNothingDropped();
        }
        return null;
    }

    @Override
    public synchronized void reject(Row row, BadValue fault) {
        rule.apply(row, fault, task);
    }

    @Override
    public void countStored(int table, int rows, int deletesAmongThem) {
        rule.counts.addStored(table, rows, deletesAmongThem);
    }

    private @Nullable Row ofOurs(Record record) {
        Object[] parts = (Object[]) ((Supplier<?>) record).get();
        if (parts[RowRecord.ORIGIN] != packedOrigin) {
            packedOrigin = parts[RowRecord.ORIGIN];
            origin = Portable.unpackOrigin((String[]) packedOrigin);
        }
        long position = (Long) parts[RowRecord.POSITION];
        if (parts[RowRecord.BOUNDS] != null) {
            return new Row(origin, position, new Utf8Fields((byte[]) parts[RowRecord.VALUES], (int[])
                    parts[RowRecord.BOUNDS]));
        }
        RowKind kind = (Boolean) parts[RowRecord.IS_DELETE] ? RowKind.DELETE : RowKind.UPSERT;
        @Nullable Object[] values = (Object[]) parts[RowRecord.VALUES];
        if (values == null) {
            return ofColumns(record, origin, position, kind);
        }
        for (int i = 0; i < values.length; i++) {
            Object value = Portable.unpack(values[i]);
            if (value != values[i]) {
                values[i] = value;
            }
        }
        return new Row(origin, position, kind, values);
    }

    /** Null where a column holds no value that we know, which makes the record a bad one. */
    private @Nullable Row ofColumns(Record record, Origin from, long position, RowKind kind) {
        @Nullable Object[] values = new Object[record.getColumnNumber()];
        boolean styled = false;
        BadValue fault = null;
        for (int i = 0; i < values.length; i++) {
            Column column = record.getColumn(i);
            try {
                values[i] = valueOf(column);
            } catch (BadValue e) {
                values[i] = requireNonNull(column).asString();
                fault = e.inColumn(rule.columnName(from, i));
            }
            styled |= FileTextColumn.styleOf(column) != NumberStyle.PLAIN;
        }
        Row row = new Row(
                styled || !from.numberStyles().isEmpty() ? withStylesOf(record, from) : from, position, kind, values);
        if (fault != null) {
            reject(row, fault);
            return null;
        }
        return row;
    }

    /** A transformer may have moved or replaced the columns whose styles the reader gave. */
    private static Origin withStylesOf(Record record, Origin from) {
        List<NumberStyle> styles = new ArrayList<>(record.getColumnNumber());
        for (int i = 0; i < record.getColumnNumber(); i++) {
            styles.add(FileTextColumn.styleOf(record.getColumn(i)));
        }
        return new Origin(from.table(), from.placePrefix(), styles);
    }

    private static @Nullable Object valueOf(@Nullable Column column) throws BadValue {
        if (column instanceof Supplier) {
            return Portable.unpack(((Supplier<?>) column).get());
        }
        Object raw = column == null ? null : column.getRawData();
        if (raw == null || raw instanceof Boolean || raw instanceof byte[]) {
            return raw;
        }
        if (column instanceof DateColumn) {
            return WallClockColumn.valueOf((DateColumn) column);
        }
        if (raw instanceof BigInteger) {
            return Numbers.narrowest((BigInteger) raw);
        }
        return column instanceof DoubleColumn ? Numbers.floating(raw.toString()) : raw.toString();
    }
}
