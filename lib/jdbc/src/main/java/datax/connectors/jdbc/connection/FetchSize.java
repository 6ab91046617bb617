package datax.connectors.jdbc.connection;

import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.read.ReadDialect;
import datax.connectors.row.Row;
import datax.connectors.row.type.FieldType;
import datax.connectors.row.type.FieldType.Kind;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;

/** How many rows a task fetches at once. Where only the rows show how large they are, it starts with one and follows them. */
public final class FetchSize {
    private static final int MAX_BYTES = 8 << 20;
    private static final int MIN_ROWS = 64;
    private static final int MAX_ROWS = 16_384;
    private static final int GROWTH = 4;
    /** A guess at what comes with its row of a value that has no declared size. */
    public static final int UNSIZED_VALUE_BYTES = 4096;

    private final int maxRows;

    /** Zero where the size is fixed. */
    private final long maxBytes;

    /** The result's columns if the query has padding rows, and else empty. */
    private List<TableColumn> paddedColumns = Collections.emptyList();

    private int current;
    private int seen;
    private long largestRow = 1;

    private FetchSize(int maxRows, long maxBytes) {
        this.maxRows = maxRows;
        this.maxBytes = maxBytes;
        current = maxBytes == 0 ? maxRows : 1;
    }

    public static FetchSize fixed(int rows) {
        return new FetchSize(rows, 0);
    }

    /** For a result with these columns. {@code sendsLargeValues} says that a large value comes with its row. */
    public static FetchSize forColumns(List<TableColumn> columns, long memory, boolean sendsLargeValues) {
        long rowBytes = 0;
        for (TableColumn column : columns) {
            FieldType type = column.type().fieldType();
            rowBytes += 16 + (isUnsized(type) ? UNSIZED_VALUE_BYTES : type.precision());
        }
        boolean hasLargeRows = sendsLargeValues && columns.stream().anyMatch(FetchSize::mayBeLarge);
        return hasLargeRows && getReadDialect(columns).streamsRows()
                ? fixed(1)
                : within(memory, rowBytes, hasLargeRows);
    }

    /** Whether a query of these columns of {@code table} needs {@link #withPaddingRows}. */
    public static boolean needsPaddingRows(Session session, Table table, List<TableColumn> columns) {
        return columns.stream().anyMatch(FetchSize::mayBeLarge)
                && session.dialect().reads().needsPaddingRows(session, table);
    }

    /** A fixed size. The caller runs {@link #adaptQuery}, and skips each row for which {@link #isPaddingRow} holds. */
    public static FetchSize withPaddingRows(List<TableColumn> columns, long memory) {
        FetchSize size = forColumns(columns, memory, false);
        size.paddedColumns = columns;
        return size;
    }

    public static boolean mayBeLarge(TableColumn column) {
        FieldType type = column.type().fieldType();
        return isUnsized(type) || type.precision() > UNSIZED_VALUE_BYTES;
    }

    private static boolean isUnsized(FieldType type) {
        return (type.kind() == Kind.STRING || type.kind() == Kind.BYTES) && type.precision() == 0;
    }

    private static ReadDialect getReadDialect(List<TableColumn> columns) {
        return columns.get(0).type().dialect().reads();
    }

    /** The query to run in place of {@code query} in the session's current transaction. Its result may have an additional last column. */
    public Sql adaptQuery(Session session, Sql query) {
        if (!hasPaddingColumn()) {
            return query;
        }
        session.dialect().reads().prepareForPaddingRows(session);
        return session.dialect().reads().addPaddingRows(query, paddedColumns);
    }

    public boolean hasPaddingColumn() {
        return !paddedColumns.isEmpty();
    }

    public boolean isPaddingRow(ResultSet row) throws SQLException {
        return hasPaddingColumn() && row.getString(paddedColumns.size() + 1) != null;
    }

    static FetchSize within(long memory, long declaredRowBytes, boolean followsRows) {
        long bytes = Math.min(MAX_BYTES, memory);
        return new FetchSize(
                (int) Math.max(MIN_ROWS, Math.min(MAX_ROWS, bytes / declaredRowBytes)), followsRows ? bytes : 0);
    }

    public int rows() {
        return current;
    }

    /** Takes note of a row. Tells whether it was the last of its fetch, and the next is to have another size. */
    public boolean changesAfter(Row row) {
        if (maxBytes == 0) {
            return false;
        }
        largestRow = Math.max(largestRow, row.byteSize());
        if (++seen < current) {
            return false;
        }
        int previous = current;
        seen = 0;
        current = (int) Math.max(1, Math.min(Math.min(maxRows, GROWTH * current), maxBytes / largestRow));
        return current != previous;
    }
}
