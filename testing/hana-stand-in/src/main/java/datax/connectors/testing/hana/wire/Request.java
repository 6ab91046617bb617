package datax.connectors.testing.hana.wire;

import datax.connectors.testing.hana.type.Cesu8;
import datax.connectors.testing.hana.type.SqlError;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** A message from the client. ngdbc sends one segment in each. */
record Request(int packet, int type, boolean autocommit, Map<Integer, Part> parts) {
    static final int EXECUTE_DIRECT = 2;
    static final int PREPARE = 3;
    static final int EXECUTE = 13;
    static final int READ_LOB = 16;
    static final int WRITE_LOB = 17;
    static final int AUTHENTICATE = 65;
    static final int CONNECT = 66;
    static final int COMMIT = 67;
    static final int ROLLBACK = 68;
    static final int CLOSE_CURSOR = 69;
    static final int DROP_STATEMENT = 70;
    static final int FETCH = 71;
    static final int DISCONNECT = 77;
    static final int TENANT_LOOKUP = 82;

    private static final int MAX_BYTES = 256 << 20;

    static Request read(DataInputStream in) throws IOException {
        ByteBuffer header = read(in, 32);
        int length = header.getInt(12);
        if (length < 24 || length > MAX_BYTES) {
            throw new IOException("A message of " + length + " bytes");
        }
        ByteBuffer body = read(in, length);
        Map<Integer, Part> parts = new HashMap<>();
        int offset = 24;
        for (int left = body.getShort(8); left > 0; left--) {
            int count = body.getShort(offset + 2);
            int size = body.getInt(offset + 8);
            ByteBuffer data = body.slice(offset + 16, size).order(ByteOrder.LITTLE_ENDIAN);
            parts.put((int) body.get(offset), new Part(count < 0 ? body.getInt(offset + 4) : count, data));
            offset += 16 + size + (-size & 7);
        }
        return new Request(header.getInt(8), body.get(13), body.get(14) != 0, parts);
    }

    private static ByteBuffer read(DataInputStream in, int length) throws IOException {
        byte[] bytes = new byte[length];
        in.readFully(bytes);
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    Optional<Part> find(PartKind kind) {
        return Optional.ofNullable(parts.get(kind.code));
    }

    Part part(PartKind kind) {
        return find(kind).orElseThrow(() -> new SqlError(SqlError.GENERAL, "general error: no part " + kind));
    }

    long id(PartKind kind) {
        return part(kind).data().getLong(0);
    }

    String sql() {
        Part part = part(PartKind.SQL);
        return Cesu8.decode(part.bytes(part.data().remaining()));
    }
}
