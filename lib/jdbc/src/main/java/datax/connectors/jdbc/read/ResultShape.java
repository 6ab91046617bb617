package datax.connectors.jdbc.read;

import static java.util.stream.Collectors.toList;

import datax.connectors.error.ErrorCode;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.connection.FetchSize;
import datax.connectors.row.type.Field;
import datax.connectors.row.type.Schema;
import datax.connectors.spi.HeapShare;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The columns of a query's result as the writer gets them, and how to fetch them. */
final class ResultShape implements Serializable {
    final List<TableColumn> columns;
    final Schema schema;
    final Map<Integer, ColumnDecoder> decoders;
    final boolean needsPaddingRows;
    private final @Nullable Integer chosenFetchSize;

    ResultShape(
            String source,
            List<TableColumn> columns,
            List<String> sourceNames,
            List<Integer> key,
            TableConfig config,
            BooleanSupplier hasLargeValues) {
        if (columns.isEmpty()) {
            throw ErrorCode.OPTION.error("querySql: " + source + " has no result to read.");
        }
        columns.forEach(column -> requireSupported(source, column));
        this.columns = columns;
        decoders = config.extension.decoders(source, columns, sourceNames, key);
        List<Field> fields = new ArrayList<>();
        for (TableColumn column : columns) {
            Field stored = column.type()
                    .dialect()
                    .types()
                    .fieldOf(column.name(), column.type())
                    .withNullable(column.isNullable());
            ColumnDecoder decoder = decoders.get(fields.size());
            fields.add(decoder == null ? stored : decoder.describe(stored));
        }
        schema = Schema.of(fields).withKey(key);
        chosenFetchSize = config.fetchSize.orElse(null);
        needsPaddingRows = chosenFetchSize == null && hasLargeValues.getAsBoolean();
    }

    private ResultShape(List<TableColumn> columns, Schema schema) {
        this.columns = columns;
        this.schema = schema;
        decoders = Collections.emptyMap();
        chosenFetchSize = null;
        needsPaddingRows = false;
    }

    /** For a query of some columns that have no decoder. */
    ResultShape only(List<Integer> positions) {
        return new ResultShape(
                positions.stream().map(columns::get).collect(toList()),
                Schema.of(positions.stream().map(schema::field).collect(toList())));
    }

    /** A query with a {@code maxRows} other than 0 gets no padding rows, since they would count towards it. */
    FetchSize fetchSize(ReadDialect reads, int tasks, int maxRows) {
        if (needsPaddingRows && maxRows == 0) {
            return FetchSize.withPaddingRows(columns, HeapShare.among(tasks));
        }
        return chosenFetchSize != null
                ? FetchSize.fixed(chosenFetchSize)
                : FetchSize.forColumns(columns, HeapShare.among(tasks), reads.sendsLargeValuesWithRow());
    }

    static void requireSupported(String source, TableColumn column) {
        if (!column.type().isSupported()) {
            throw ErrorCode.OPTION.error("column: " + column.quoted() + " of " + source + " has the type "
                    + column.type() + ", which cannot be read. Leave it out, or select "
                    + column.type().readableForm(column.quoted()) + " AS " + column.quoted() + ".");
        }
    }
}
