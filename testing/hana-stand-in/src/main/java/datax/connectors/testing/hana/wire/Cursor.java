package datax.connectors.testing.hana.wire;

import datax.connectors.testing.hana.catalog.GeneratedRows;
import datax.connectors.testing.hana.sql.Plan;
import datax.connectors.testing.hana.type.Field;
import java.util.Arrays;
import java.util.List;

/** A result that is being sent block by block. */
final class Cursor {
    private static final int BLOCK_BYTES = 1 << 20;
    private static final int LAST_BLOCK = 1;
    private static final int CLOSED = 16;

    private final String sql;
    private final long size;
    private final ResultLobs lobs;
    private final RowWriter rows;
    private long position;

    private interface RowWriter {
        void write(long index, Output out);
    }

    private Cursor(String sql, long size, ResultLobs lobs, RowWriter rows) {
        this.sql = sql;
        this.size = size;
        this.lobs = lobs;
        this.rows = rows;
    }

    static Cursor of(long id, String sql, List<Field> fields, List<List<Object>> rows) {
        ResultLobs lobs = new ResultLobs(id);
        return new Cursor(
                sql, rows.size(), lobs, (index, out) -> ValueWriter.row(out, fields, rows.get((int) index), lobs));
    }

    /** Encodes one period of rows, then only copies them and puts in each key. */
    static Cursor generated(long id, String sql, Plan.GeneratedScan scan) {
        ResultLobs none = new ResultLobs(id);
        byte[][] encoded = new byte[GeneratedRows.PERIOD][];
        Arrays.setAll(encoded, key -> {
            Output row = new Output();
            ValueWriter.row(row, scan.fields(), GeneratedRows.row(key), none);
            return row.toArray();
        });
        return new Cursor(sql, scan.rows(), none, (index, out) -> {
            long key = index + 1;
            int keyOffset = out.size() + 1;
            out.bytes(encoded[(int) (key % encoded.length)]).written().putLong(keyOffset, key);
        });
    }

    String sql() {
        return sql;
    }

    ResultLobs lobs() {
        return lobs;
    }

    /** Adds the next block, and says whether that closed the cursor. One with LOBs to read stays open. */
    boolean addBlock(Reply reply, int maxRows) {
        Output out = reply.begin();
        int count = 0;
        while (position < size && count < maxRows && out.size() < BLOCK_BYTES) {
            rows.write(position++, out);
            count++;
        }
        // After an empty first block ngdbc fetches once more, even if it is told that the cursor is closed.
        boolean closed = size > 0 && position == size && lobs.isEmpty();
        reply.end(PartKind.ROWS, count, (position == size ? LAST_BLOCK : 0) | (closed ? CLOSED : 0));
        return closed;
    }
}
