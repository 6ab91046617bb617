package datax.connectors.bridge;

import com.alibaba.datax.common.element.Column;
import com.alibaba.datax.common.element.StringColumn;
import com.alibaba.datax.common.plugin.RecordSender;
import com.alibaba.datax.common.util.Configuration;
import datax.connectors.error.ErrorCode;
import datax.connectors.row.Origin;
import datax.connectors.row.Row;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.NoValue;
import datax.connectors.row.value.Values;
import datax.connectors.spi.RejectedRecord;
import datax.connectors.spi.RowOutput;
import datax.connectors.spi.SeveralTables;
import datax.connectors.spi.SourceInfo;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The reader's end of DataX's channel. */
final class ChannelOutput implements RowOutput {
    private static final int DEFAULT_MAX_RECORD_BYTES = 64 << 20;
    private static final String TASK = "a reader's task";

    private final RecordSender sender;
    private final List<SourceInfo> tables;
    private final List<ColumnView> views;
    private final BadRecordRule rule;
    private final Transformers transformers;
    private final int maxRecordBytes;
    private Origin origin = Origin.ofTable(0);
    private String[] packedOrigin = Portable.packOrigin(origin);

    ChannelOutput(
            RecordSender sender,
            Configuration job,
            List<SourceInfo> tables,
            List<ColumnView> views,
            BadRecordRule rule) {
        this.sender = sender;
        this.tables = tables;
        this.views = views;

        this.rule = rule;
        transformers = Transformers.of(job);
        if (transformers != Transformers.NONE && SeveralTables.areAmong(tables)) {
            throw ErrorCode.OPTION.error(
                    "transformer: a transformer finds columns by their positions, but the job has several tables with different columns. Use expressions in the reader's column, or a separate job for the table that needs the transformer.");
        }
        String capacity = Objects.toString(job.get("core.transport.channel.byteCapacity"), "")
                .trim();
        maxRecordBytes = capacity.isEmpty() ? DEFAULT_MAX_RECORD_BYTES : new BigDecimal(capacity).intValue();
    }

    @Override
    public void send(Row row) {
        rule.counts.addRead(row.origin().table());
        RowRecord record;
        try {
            record = recordOf(row);
        } catch (BadValue e) {
            rule.apply(row, e, TASK);
            return;
        }
        sender.sendToWriter(record);
        // The transformers have run within that call. What they made is still in the sender's buffer, and stays there
        // if we fail.
        if (record instanceof WatchedRecord) {
            checkTransformedRecord(row, (WatchedRecord) record);
        }
    }

    private void checkTransformedRecord(Row row, WatchedRecord record) {
        Optional<String> harm = row.isDelete() || row.hasAbsentValues() ? record.harm() : Optional.empty();
        if (harm.isPresent()) {
            throw ErrorCode.DROPPED.error("transformer: the " + (row.isDelete() ? "delete" : "partial row") + " at "
                    + rule.placeOf(row, TASK) + " would not reach the target as it is, since " + harm.get() + ".");
        }
        ColumnView view = views.get(row.origin().table());
        for (int i = 0; hasUnescapedDelimiters(view) && record.hasPassed() && i < record.getColumnNumber(); i++) {
            Column column = record.getColumn(i);
            try {
                view.stockRules.checkDelimiters(
                        column instanceof StringColumn ? column.getRawData() : null, record.getColumnNumber());
            } catch (BadValue e) {
                // The record is in the sender's buffer already, so it cannot be skipped.
                throw ErrorCode.BAD_RECORD.error("Bad record at " + rule.placeOf(row, TASK) + ", column index " + i
                        + " after the transformers: " + e.reason() + ".");
            }
        }
    }

    private static boolean hasUnescapedDelimiters(ColumnView view) {
        return view.isForStockWriter() && view.stockRules.hasUnescapedDelimiters();
    }

    @Override
    public void reject(int table, String place, BadValue fault, RejectedRecord record) {
        rule.counts.addRead(table);
        rule.applyToUnreadable(table, place, fault, record);
    }

    @SuppressWarnings("ReferenceEquality") // The rows of a file or a partition share their origin.
    private RowRecord recordOf(Row row) throws BadValue {
        int table = row.origin().table();
        ColumnView view = views.get(table);
        if (view.isForStockWriter()) {
            adaptToStockWriter(row, view);
        }
        if (row.origin() != origin) {
            origin = row.origin();
            packedOrigin = Portable.packOrigin(origin);
        }
        boolean watched = transformers != Transformers.NONE
                && (row.isDelete() || row.hasAbsentValues() || hasUnescapedDelimiters(view));
        RowRecord record = watched
                ? new WatchedRecord(row, packedOrigin, view, tables.get(table).unsharedByDeletes(), transformers)
                : new RowRecord(row, packedOrigin, view);
        // DataX would drop such a record too, but print all of it.
        if (record.memorySize() > maxRecordBytes) {
            throw new BadValue("the row takes " + record.memorySize()
                    + " bytes, and core.transport.channel.byteCapacity is " + maxRecordBytes);
        }
        return record;
    }

    /** Built-in writers have no type for instants or empty dates. */
    private void adaptToStockWriter(Row row, ColumnView view) throws BadValue {
        // A transformer may replace the delimiter, so its output is checked instead.
        boolean checksDelimiters = transformers == Transformers.NONE && view.stockRules.hasUnescapedDelimiters();
        @Nullable Object[] values = row.values();
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            try {
                if (value == NoValue.EMPTY_DATE) {
                    values[i] = view.stockRules.encodeEmptyDate();
                } else if (value != null && Values.isInstant(value)) {
                    values[i] = Values.wallClock(value, view.zone);
                }
                if (checksDelimiters) {
                    view.stockRules.checkDelimiters(values[i], values.length);
                }
            } catch (BadValue e) {
                throw e.inColumn(rule.columnName(row.origin(), i));
            }
        }
    }
}
