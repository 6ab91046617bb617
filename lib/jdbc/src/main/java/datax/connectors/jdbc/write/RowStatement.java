package datax.connectors.jdbc.write;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A statement that is run once per row, and which of the row's values its parameters take. */
public final class RowStatement implements Serializable {
    public final String sql;

    /** What takes the statement's place for a whole batch, if anything. */
    public final @Nullable BulkLoad bulkLoad;

    final int[] values;

    RowStatement(String sql, int[] values, @Nullable BulkLoad bulkLoad) {
        this.sql = sql;
        this.values = values;
        this.bulkLoad = bulkLoad;
    }

    public RowStatement loadedBy(BulkLoad load) {
        return new RowStatement(sql, values, load);
    }
}
