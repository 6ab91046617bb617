package datax.connectors.jdbc.write;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.type.Mapping;
import datax.connectors.jdbc.type.StringMappings;
import datax.connectors.row.KeyText;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.Numbers;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives converted source values and stored values one representation, in which equal rows have equal values. */
final class RowNormalizer {
    private final List<TableColumn> columns;
    private final boolean[] hasFixedScale;

    RowNormalizer(List<TableColumn> columns) {
        this.columns = columns;
        hasFixedScale = new boolean[columns.size()];
        for (int i = 0; i < hasFixedScale.length; i++) {
            hasFixedScale[i] = columns.get(i).type().fieldType().isFixedDecimal();
        }
    }

    /** Reads and converts a stored value. One that no job could have written equals none of the source's. */
    static @Nullable Object readValue(Mapping<?> mapping, ResultSet row, int index) throws SQLException {
        try {
            return mapping.convert(mapping.reader().read(row, index));
        } catch (BadValue e) {
            return "\0" + e.reason();
        }
    }

    @Nullable
    Object normalize(int columnIndex, @Nullable Object value) {
        if (value instanceof String) {
            return columns.get(columnIndex).type().canonical((String) value);
        }
        if (value instanceof BigDecimal) {
            return hasFixedScale[columnIndex] ? value : Numbers.stripTrailingZeros((BigDecimal) value);
        }
        // Not every server keeps the sign of a zero.
        boolean isFloating = value instanceof Double || value instanceof Float;
        return isFloating && ((Number) requireNonNull(value)).doubleValue() == 0 ? (Object) 0.0 : value;
    }

    /** Shows converted values in a message, as in {@code id="7"}. */
    static String describe(List<TableColumn> shownColumns, List<@Nullable Object> values) {
        List<@Nullable Object> plainValues = new ArrayList<>();
        values.forEach(value ->
                plainValues.add(value instanceof ByteBuffer ? StringMappings.unwrapped((ByteBuffer) value) : value));
        return KeyText.of(shownColumns.stream().map(TableColumn::name).collect(toList()), plainValues);
    }
}
