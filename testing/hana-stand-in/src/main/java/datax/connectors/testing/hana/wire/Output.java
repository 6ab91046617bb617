package datax.connectors.testing.hana.wire;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A little-endian buffer that grows. */
final class Output {
    private ByteBuffer buffer = ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);

    int size() {
        return buffer.position();
    }

    /** The bytes so far, for filling in a length or a key afterwards. */
    ByteBuffer written() {
        return buffer;
    }

    byte[] toArray() {
        return Arrays.copyOf(buffer.array(), size());
    }

    void truncate(int size) {
        buffer.position(size);
    }

    Output int8(int value) {
        room(1).put((byte) value);
        return this;
    }

    Output int16(int value) {
        room(2).putShort((short) value);
        return this;
    }

    Output int32(int value) {
        room(4).putInt(value);
        return this;
    }

    Output int64(long value) {
        room(8).putLong(value);
        return this;
    }

    Output bytes(byte[] value) {
        room(value.length).put(value);
        return this;
    }

    Output zeros(int count) {
        return bytes(new byte[count]);
    }

    /** Bytes after their length, which takes one, three or five bytes. */
    Output variable(byte[] value) {
        if (value.length <= 245) {
            int8(value.length);
        } else if (value.length <= Short.MAX_VALUE) {
            int8(246).int16(value.length);
        } else {
            int8(247).int32(value.length);
        }
        return bytes(value);
    }

    private ByteBuffer room(int count) {
        if (buffer.remaining() < count) {
            buffer = ByteBuffer.allocate(Math.max(2 * buffer.capacity(), size() + count))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .put(buffer.flip());
        }
        return buffer;
    }
}
