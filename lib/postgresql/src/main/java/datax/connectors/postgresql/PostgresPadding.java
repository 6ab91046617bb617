package datax.connectors.postgresql;

import static java.util.stream.Collectors.joining;

import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.connection.FetchSize;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.row.type.FieldType.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Bounds the bytes of a fetch. The protocol limits a fetch only by its row count, and the driver buffers all of its rows.
 * So each large row is followed by one padding row for each {@link FetchSize#UNSIZED_VALUE_BYTES} of its size.
 */
final class PostgresPadding {
    /** Measuring a value converts it to text, which is skipped for one that is stored in at most this many bytes. */
    private static final int MAX_UNMEASURED_BYTES = 256;

    private PostgresPadding() {}

    /** The result has an additional last column, which is NULL except in a padding row. */
    static Sql addPaddingRows(Sql query, List<TableColumn> columns) {
        List<String> items = new ArrayList<>();
        List<String> sizes = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            TableColumn column = columns.get(i);
            String value = "c" + i;
            if (FetchSize.mayBeLarge(column)) {
                String size = column.type().kind() == Kind.BYTES
                        ? "2::bigint * octet_length(" + value + ")"
                        : "octet_length(" + value + "::text)::bigint";
                sizes.add("CASE WHEN pg_column_size(" + value + ") > " + MAX_UNMEASURED_BYTES + " THEN " + size
                        + " ELSE 0 END");
                value = "CASE WHEN n = 0 THEN " + value + " END";
            }
            items.add(value + " AS " + column.quoted());
        }
        String aliases =
                IntStream.range(0, columns.size()).mapToObj(i -> "c" + i).collect(joining(", "));
        return Sql.of("SELECT " + String.join(", ", items) + ", nullif(n, 0) FROM (SELECT *, generate_series(0, ("
                        + String.join(" + ", sizes) + ") / " + FetchSize.UNSIZED_VALUE_BYTES + ") AS n FROM (")
                .then(query)
                .then("\n) unpadded (" + aliases + ")) padded");
    }
}
