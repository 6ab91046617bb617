package datax.connectors.postgresql;

import static java.nio.charset.StandardCharsets.UTF_8;

import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.write.BulkLoad;
import datax.connectors.jdbc.write.Dml;
import datax.connectors.jdbc.write.ParameterRows;
import datax.connectors.row.value.WallClock;
import java.sql.SQLException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Adds a batch through COPY, in its text format. */
final class CopyLoad implements BulkLoad {
    /** The server works on one piece while the next is written. */
    private static final int PIECE_BYTES = 32 << 10;

    private final String sql;

    CopyLoad(Dml dml) {
        sql = "COPY " + dml.table + " (" + TableColumn.listOf(dml.columns) + ") FROM STDIN";
    }

    @Override
    public long load(Session session, ParameterRows rows) throws SQLException {
        CopyIn copy = session.jdbc().unwrap(PGConnection.class).getCopyAPI().copyIn(sql);
        try {
            Piece piece = new Piece();
            for (int row = 0; row < rows.size(); row++) {
                for (int column = 0; column < rows.width(); column++) {
                    piece.add(rows.get(row, column), column + 1 < rows.width() ? '\t' : '\n');
                }
                if (piece.length >= PIECE_BYTES || row + 1 == rows.size()) {
                    copy.writeToCopy(piece.bytes, 0, piece.length);
                    piece.length = 0;
                }
            }
            return copy.endCopy();
        } catch (SQLException | RuntimeException e) {
            cancel(copy, e);
            throw e;
        }
    }

    /** Until then the driver takes no other statement, not even a rollback. */
    private static void cancel(CopyIn copy, Exception cause) {
        try {
            if (copy.isActive()) {
                copy.cancelCopy();
            }
        } catch (SQLException e) {
            cause.addSuppressed(e);
        }
    }

    /** Some rows, in UTF-8. */
    private static final class Piece {
        byte[] bytes = new byte[2 * PIECE_BYTES];
        int length;

        void add(@Nullable Object value, char separator) {
            if (value == null) {
                reserve(3);
                bytes[length++] = '\\';
                bytes[length++] = 'N';
            } else if (value instanceof WallClock) {
                reserve(WallClock.MAX_TEXT_LENGTH + 1);
                length = ((WallClock) value).print(bytes, length, ' ');
            } else {
                addEscaped(PostgresText.of(value).getBytes(UTF_8));
            }
            bytes[length++] = (byte) separator;
        }

        private void addEscaped(byte[] text) {
            reserve(2 * text.length + 1);
            for (byte next : text) {
                if (next == '\\' || next == '\t' || next == '\n' || next == '\r') {
                    bytes[length++] = '\\';
                    bytes[length++] = (byte) (next == '\t' ? 't' : next == '\n' ? 'n' : next == '\r' ? 'r' : '\\');
                } else {
                    bytes[length++] = next;
                }
            }
        }

        private void reserve(int more) {
            if (length + more > bytes.length) {
                bytes = Arrays.copyOf(bytes, length + more + PIECE_BYTES);
            }
        }
    }
}
