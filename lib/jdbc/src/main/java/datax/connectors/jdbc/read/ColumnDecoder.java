package datax.connectors.jdbc.read;

import datax.connectors.jdbc.type.Mapping;
import datax.connectors.row.type.Field;
import datax.connectors.row.value.BadValue;
import java.io.Serializable;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Reads a column as something other than what is stored, or more carefully. */
public interface ColumnDecoder extends Serializable {
    /** The column as the writer gets it. */
    default Field describe(Field stored) {
        return stored;
    }

    @Nullable
    Object read(ResultSet row, int index, Mapping.Reader stored) throws SQLException, BadValue;

    /** What a bad record shows of a value that {@link #read} has refused. */
    default @Nullable Object salvage(ResultSet row, int index) throws SQLException {
        return null;
    }
}
