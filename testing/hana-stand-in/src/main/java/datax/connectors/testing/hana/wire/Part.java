package datax.connectors.testing.hana.wire;

import datax.connectors.testing.hana.type.SqlError;
import java.nio.ByteBuffer;

/** A part of a request: a number of items, and their bytes. */
record Part(int count, ByteBuffer data) {
    byte[] bytes(int length) {
        if (length < 0 || length > data.remaining()) {
            throw new SqlError(SqlError.GENERAL, "general error: a value runs past the end of its part");
        }
        byte[] bytes = new byte[length];
        data.get(bytes);
        return bytes;
    }

    /** Reads the length before a value of variable size; -1 is NULL. */
    int length() {
        int first = Byte.toUnsignedInt(data.get());
        return switch (first) {
            case 246 -> Short.toUnsignedInt(data.getShort());
            case 247 -> data.getInt();
            case 255 -> -1;
            default -> first;
        };
    }

    byte[] variable() {
        return bytes(length());
    }

    void skip(int count) {
        data.position(data.position() + count);
    }
}
