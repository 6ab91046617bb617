package datax.connectors.jdbc.read;

import static java.util.stream.Collectors.toList;

import datax.connectors.error.ErrorCode;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.connection.FetchSize;
import datax.connectors.jdbc.type.ColumnType;
import datax.connectors.jdbc.type.Mapping;
import datax.connectors.jdbc.type.TypeSystem;
import datax.connectors.row.Origin;
import datax.connectors.row.Row;
import datax.connectors.row.RowKind;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.JobZone;
import datax.connectors.row.value.NoValue;
import datax.connectors.spi.RejectedRecord;
import datax.connectors.spi.RowOutput;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes rows of one task's results. */
final class ResultRows implements Scan.ResultReader {
    private final String source;
    private final ResultShape shape;
    private final RowFilter filter;
    /** For the bad records. */
    private final RowOutput output;

    private final TypeSystem types;
    private final FetchSize fetchSize;
    private final Origin origin;
    private long count;

    ResultRows(
            QuerySplit.Part part,
            ResultShape shape,
            TypeSystem types,
            FetchSize fetchSize,
            RowFilter filter,
            RowOutput output) {
        this.filter = filter;
        this.types = types;
        this.fetchSize = fetchSize;
        source = part.source;
        this.shape = shape;
        this.output = output;
        origin = Origin.ofTable(part.table);
    }

    @Override
    public void read(ResultSet rows) throws SQLException {
        List<TableColumn> columns = TableColumn.allOf(rows.getMetaData(), types);
        Mapping.Reader[] readers =
                readersFor(fetchSize.hasPaddingColumn() ? columns.subList(0, columns.size() - 1) : columns);
        while (rows.next()) {
            if (fetchSize.isPaddingRow(rows)) {
                continue;
            }
            count++;
            @Nullable Object[] values = new Object[readers.length];
            int position = 0;
            try {
                for (; position < readers.length; position++) {
                    values[position] = readers[position].read(rows, position + 1);
                }
            } catch (BadValue e) {
                salvage(values, position, rows, readers);
                RejectedRecord record = RejectedRecord.of(new Row(origin, count, RowKind.UPSERT, values), shape.schema);
                Arrays.asList(values).replaceAll(value -> value == NoValue.ABSENT ? null : value);
                Row row = new Row(origin, count, RowKind.UPSERT, values);
                String place = row.place(shape.schema).orElse("row " + count + " of a task");
                if (filter.acceptBad(row)) {
                    output.reject(
                            origin.table(), source + ", " + place, e.inColumn(shape.schema.label(position)), record);
                }
                continue;
            }
            Row row = new Row(origin, count, RowKind.UPSERT, values);
            if (fetchSize.changesAfter(row)) {
                rows.setFetchSize(fetchSize.rows());
            }
            filter.accept(row);
        }
    }

    /** The result's own types decide, in case the table was altered since the job began. */
    private Mapping.Reader[] readersFor(List<TableColumn> columns) {
        List<String> names = columns.stream().map(TableColumn::name).collect(toList());
        if (!names.equals(shape.schema.names())) {
            throw ErrorCode.CONFLICT.error("The columns of " + source + " changed from " + shape.schema.names() + " to "
                    + names + " while the job ran. Run it again.");
        }
        Mapping.Reader[] readers = new Mapping.Reader[columns.size()];
        for (int i = 0; i < readers.length; i++) {
            ResultShape.requireSupported(source, columns.get(i));
            TableColumn planned = shape.columns.get(i);
            ColumnType type =
                    planned.needsExactForm() ? planned.type() : columns.get(i).type();
            Mapping.Reader stored = type.mapping(JobZone.UTC).reader();
            ColumnDecoder decoder = shape.decoders.get(i);
            readers[i] = decoder == null ? stored : (row, index) -> decoder.read(row, index, stored);
        }

        return readers;
    }

    /** Fills a bad row with what can be read from its fault on. The other values are absent. */
    private void salvage(@Nullable Object[] values, int fault, ResultSet row, Mapping.Reader[] readers)
            throws SQLException {
        for (int i = fault; i < readers.length; i++) {
            try {
                values[i] = readers[i].read(row, i + 1);
            } catch (BadValue e) {
                ColumnDecoder decoder = shape.decoders.get(i);
                Object stored = decoder == null ? null : decoder.salvage(row, i + 1);
                values[i] = stored == null ? NoValue.ABSENT : stored;
            }
        }
    }
}
