package datax.connectors.jdbc.write;

import datax.connectors.jdbc.catalog.TableColumn;
import java.io.Serializable;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Changes some columns of a row that exists, and leaves the absent ones as they are. */
final class PartialUpdate implements Serializable {
    /** What must run for each row first, if anything. */
    final @Nullable RowStatement preparation;

    private final Dml dml;

    PartialUpdate(Dml dml, @Nullable RowStatement preparation) {
        this.dml = dml;

        this.preparation = preparation;
    }

    static PartialUpdate inPlace(Dml dml) {
        return new PartialUpdate(dml, null);
    }

    /** {@code absent} has positions among the written columns. */
    RowStatement without(BitSet absent) {
        return dml.update(absent);
    }

    String namesOf(BitSet absent) {
        return TableColumn.listOf(dml.columnsAt(absent));
    }
}
