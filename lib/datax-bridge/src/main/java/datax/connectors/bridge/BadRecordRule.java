package datax.connectors.bridge;

import static java.util.stream.Collectors.toList;

import com.alibaba.datax.common.plugin.TaskPluginCollector;
import datax.connectors.error.ControlCharacters;
import datax.connectors.error.ErrorCode;
import datax.connectors.error.Excerpt;
import datax.connectors.row.KeyText;
import datax.connectors.row.Origin;
import datax.connectors.row.Row;
import datax.connectors.row.RowKind;
import datax.connectors.row.type.Schema;
import datax.connectors.row.value.BadValue;
import datax.connectors.spi.RejectedRecord;
import datax.connectors.spi.RunScope;
import datax.connectors.spi.SourceInfo;
import datax.connectors.spi.TableLabel;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A bad record fails the job, unless the job has an error limit to count it against. */
final class BadRecordRule {
    private static final Logger LOG = LoggerFactory.getLogger(BadRecordRule.class);

    private final List<SourceInfo> tables;
    final TableCounts counts;
    private final TaskPluginCollector collector;
    private final TaskCounters counters;
    private final RejectFile.@Nullable Appender rejects;

    /** The {@code tables} are the reader's. A {@code rerun} is a task that starts again after a failed attempt. */
    BadRecordRule(
            RunSettings settings,
            List<SourceInfo> tables,
            TaskPluginCollector collector,
            TaskCounters counters,
            RunScope scope,
            boolean rerun) {
        this.tables = tables;
        counts = new TableCounts(
                tables.stream().map(SourceInfo::label).collect(toList()), counters, LiveCounts.in(scope, tables));
        this.collector = collector;
        this.counters = counters;
        rejects = settings.rejectFile == null ? null : settings.rejectFile.appender(settings.plugin, rerun);
    }

    /** {@code task} names the task, for a row that has neither a place nor a key. */
    void apply(Row row, BadValue fault, String task) {
        apply(
                row.origin().table(),
                placeOf(row, task),
                row.isDelete() ? fault.ofDelete(keyOf(row)) : fault,
                RejectedRecord.of(row, schemaOf(row.origin())));
    }

    /** A delete has its key, and perhaps constants and its place in a topic. */
    private String keyOf(Row delete) {
        return KeyText.of(
                IntStream.range(0, delete.size())
                        .mapToObj(schemaOf(delete.origin())::label)
                        .collect(toList()),
                Arrays.asList(delete.values()));
    }

    String placeOf(Row row, String task) {
        return row.place(schemaOf(row.origin())).orElse("record " + row.position() + " of " + task);
    }

    /** For a record that the source could not make a row of. */
    void applyToUnreadable(int table, String where, BadValue fault, RejectedRecord record) {
        apply(table, where, fault, record);
        counters.addUnreadable();
    }

    private void apply(int table, String where, BadValue fault, RejectedRecord record) {
        String place = withTable(table, where);
        String column = fault.column() == null ? "" : ", column " + fault.column();
        String message = ControlCharacters.escape("Bad record at " + place + column + ": " + fault.reason() + ".");
        if (!counters.allowsBadRecords()) {
            throw ErrorCode.BAD_RECORD.error(
                    fault.needsOption() ? message : message + " To skip bad records, set job.setting.errorLimit.");
        }
        counts.addBad(table);
        if (rejects != null) {
            rejects.append(nameOf(table), place, fault, record);
        }
        // The host prints only the first few records.
        if (fault.isOfDelete()) {
            LOG.warn("A skipped record may leave a deleted row in the target. {}", message);
        }
        // The host prints the record, so it gets only the start of each value.
        @Nullable
        Object[] excerpts = record.values.stream()
                .map(value -> value == null ? null : Excerpt.of(value))
                .toArray();
        collector.collectDirtyRecord(RowRecord.of(new Row(Origin.ofTable(0), 0, RowKind.UPSERT, excerpts)), message);
    }

    String columnName(Origin origin, int position) {
        return schemaOf(origin).label(position);
    }

    private Schema schemaOf(Origin origin) {
        return tables.get(origin.table()).schema();
    }

    /** Null for rows that come from no one table. */
    private @Nullable String nameOf(int table) {
        TableLabel label =
                table == Origin.NO_TABLE ? TableLabel.NONE : tables.get(table).label();
        return label.toString().equals(TableLabel.NONE.toString()) ? null : label.toString();
    }

    private String withTable(int table, String place) {
        if (table == Origin.NO_TABLE || tables.size() == 1) {
            return place;
        }
        String label = tables.get(table).label().toString();
        return place.startsWith(label) ? place : label + ", " + place;
    }
}
