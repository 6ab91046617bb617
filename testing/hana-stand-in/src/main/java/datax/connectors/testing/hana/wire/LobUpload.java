package datax.connectors.testing.hana.wire;

import datax.connectors.testing.hana.sql.Plan;
import java.util.List;

/** A row that waits for the rest of its LOBs. A LOB's locator is its place in the list, from 1. */
record LobUpload(Plan.Write write, Arguments row, List<Arguments.Lob> lobs) {
    void append(Part chunks) {
        for (int i = 0; i < chunks.count(); i++) {
            Arguments.Lob lob = lobs.get((int) chunks.data().getLong() - 1);
            int flags = chunks.data().get();
            chunks.skip(Long.BYTES);
            lob.append(chunks.bytes(chunks.data().getInt()), flags);
        }
    }

    boolean isComplete() {
        return row.openLobs().isEmpty();
    }

    void addOpenLocators(Reply reply) {
        List<Arguments.Lob> open = row.openLobs();
        reply.add(PartKind.WRITE_LOB_REPLY, open.size(), out -> open.forEach(lob -> out.int64(lobs.indexOf(lob) + 1L)));
    }
}
