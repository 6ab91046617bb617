package datax.connectors.format;

import com.fasterxml.jackson.core.io.NumberOutput;
import datax.connectors.row.Utf8Text;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.Utf8;
import datax.connectors.row.value.WallClock;
import java.io.OutputStream;
import java.util.Arrays;

/** The reused bytes of the message that is being built. */
public final class MessageBuffer extends OutputStream {
    private static final int INITIAL_SIZE = 1024;
    private static final int MAX_KEPT_SIZE = 1 << 20;

    private byte[] bytes = new byte[INITIAL_SIZE];
    private int size;

    public int size() {
        return size;
    }

    /** The live array, valid until the next write. */
    public byte[] array() {
        return bytes;
    }

    /** Removes and returns all from {@code start} on. */
    public byte[] takeFrom(int start) {
        byte[] taken = Arrays.copyOfRange(bytes, start, size);
        size = start;
        return taken;
    }

    /** Starts a message. It lets go of the room that one huge message needed. */
    public void clear() {
        size = 0;
        if (bytes.length > MAX_KEPT_SIZE) {
            bytes = new byte[INITIAL_SIZE];
        }
    }

    @Override
    public void write(int value) {
        reserve(1);
        bytes[size++] = (byte) value;
    }

    @Override
    public void write(byte[] source) {
        if (source.length == 1) {
            write(source[0]);
        } else {
            write(source, 0, source.length);
        }
    }

    @Override
    public void write(byte[] source, int start, int length) {
        reserve(length);
        System.arraycopy(source, start, bytes, size, length);
        size += length;
    }

    /** Writes the text as UTF-8, and tells whether it may hold a marked byte. One pass does both. */
    public boolean write(String text, boolean[] marked) throws BadValue {
        int length = text.length();
        reserve(length);
        byte[] target = bytes;
        int start = size;
        boolean found = false;
        for (int i = 0; i < length; i++) {
            char character = text.charAt(i);
            if (character >= 0x80) {
                write(Utf8.encode(text));
                return true;
            }
            found |= marked[character];
            target[start + i] = (byte) character;
        }
        size = start + length;
        return found;
    }

    /** Likewise, for text that is in UTF-8 already. */
    public boolean write(Utf8Text text, boolean[] marked) {
        int start = size;
        write(text.bytes(), text.start(), text.length());
        boolean found = false;
        for (int at = start; at < size; at++) {
            found |= marked[bytes[at] & 0xff];
        }
        return found;
    }

    public void write(WallClock value, char separator) {
        reserve(WallClock.MAX_TEXT_LENGTH);
        size = value.print(bytes, size, separator);
    }

    public void writeDigits(long number) {
        reserve(20);
        size = NumberOutput.outputLong(number, bytes, size);
    }

    private void reserve(int more) {
        if (more > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.max(size + more + INITIAL_SIZE, size + size / 2));
        }
    }
}
