package datax.connectors.jdbc.write;

import datax.connectors.jdbc.type.Mapping;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of one statement's parameters, for each row of a batch. */
public final class ParameterRows {
    final List<Change> changes;
    private final int[] columns;
    private final Mapping<?>[] mappings;

    ParameterRows(Collection<Change> changes, RowStatement statement, Mapping<?>[] mappings) {
        this(new ArrayList<>(changes), statement.values, mappings);
    }

    private ParameterRows(List<Change> changes, int[] columns, Mapping<?>[] mappings) {
        this.changes = changes;
        this.columns = columns;
        this.mappings = mappings;
    }

    /** So many rows from the first on, or all that are left. */
    ParameterRows slice(int first, int count) {
        return new ParameterRows(changes.subList(first, first + Math.min(count, size() - first)), columns, mappings);
    }

    public int size() {
        return changes.size();
    }

    /** The number of parameters. */
    public int width() {
        return columns.length;
    }

    /** The value as its mapping has converted it. */
    public @Nullable Object get(int row, int parameter) {
        return changes.get(row).values[columns[parameter]];
    }

    /** About the bytes of a row's data. */
    public long byteSize(int row) {
        return changes.get(row).row.byteSize();
    }

    /** Binds a row to the parameters that follow so many others. */
    public void bind(PreparedStatement statement, int row, int skipped) throws SQLException {
        for (int i = 0; i < columns.length; i++) {
            mappings[columns[i]].bind(statement, skipped + i + 1, get(row, i));
        }
    }
}
