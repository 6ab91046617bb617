package datax.connectors.jdbc.write;

import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.type.ColumnType;
import datax.connectors.row.value.Numbers;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The values by which an upsert finds its row. Keys that are equal here are surely equal on the server. */
final class RowKey {
    /** For a job that does not go by keys. */
    static final RowKey NONE = new RowKey(0, Collections.emptyList(), Collections.emptyList());

    private final int table;
    private final List<Object> values = new ArrayList<>();

    /** Keys that the server might take for one, as by padding them, are equal in this form. */
    final List<Object> looseForm = new ArrayList<>();

    /** The values are as a {@code Mapping} converts them. One batch may hold the keys of several tables. */
    RowKey(int table, List<TableColumn> columns, List<Object> converted) {
        this.table = table;
        looseForm.add(table);
        for (int i = 0; i < converted.size(); i++) {
            Object value = canonical(converted.get(i));
            values.add(value);
            looseForm.add(withoutPadding(value, columns.get(i).type()));
        }
    }

    /** -0.0 is 0.0, and 1.50 is 1.5. */
    private static Object canonical(Object value) {
        if (value instanceof BigDecimal) {
            return Numbers.stripTrailingZeros((BigDecimal) value);
        }
        boolean floating = value instanceof Double || value instanceof Float;
        return floating && ((Number) value).doubleValue() == 0 ? BigDecimal.ZERO : value;
    }

    private static Object withoutPadding(Object value, ColumnType type) {
        if (value instanceof String) {
            // MySQL may ignore blanks at the end of any text, and so may a session of HANA's with ABAPVARCHARMODE.
            String text = ((String) value).trim();
            return type.isPadded() ? withoutLeadingZeros(text).toUpperCase(Locale.ROOT) : text;
        }
        if (value instanceof ByteBuffer && type.isPadded()) {
            ByteBuffer bytes = ((ByteBuffer) value).duplicate();
            int end = bytes.limit();
            while (end > 0 && (bytes.get(end - 1) == 0 || bytes.get(end - 1) == ' ')) {
                end--;
            }
            bytes.limit(end);
            return bytes;
        }
        return value;
    }

    private static String withoutLeadingZeros(String text) {
        int start = 0;
        while (start < text.length() && text.charAt(start) == '0') {
            start++;
        }
        return text.substring(start);
    }

    boolean isNone() {
        return values.isEmpty();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RowKey && table == ((RowKey) other).table && values.equals(((RowKey) other).values);
    }

    @Override
    public int hashCode() {
        return 31 * values.hashCode() + table;
    }
}
