package datax.connectors.hanareader;

import datax.connectors.jdbc.read.ColumnDecoder;
import datax.connectors.jdbc.type.Mapping;
import datax.connectors.row.value.BadValue;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Refuses a LOB that is too large. Its length comes with its row, so it costs no memory. */
final class LobLimit implements ColumnDecoder {
    private final boolean binary;
    private final int maxLength;

    LobLimit(boolean binary, int maxLength) {
        this.binary = binary;
        this.maxLength = maxLength;
    }

    @Override
    public @Nullable Object read(ResultSet row, int index, Mapping.Reader stored) throws SQLException, BadValue {
        Blob blob = binary ? row.getBlob(index) : null;
        Clob clob = binary ? null : row.getClob(index);
        long length = blob != null ? blob.length() : clob != null ? clob.length() : 0;
        if (length > maxLength) {
            throw new BadValue("the LOB's length of " + length + " is above maxLobLength, which is " + maxLength);
        }
        return stored.read(row, index);
    }
}
