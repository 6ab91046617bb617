package datax.connectors.format.avro;

import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.Utf8;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Avro's primitives, read from one message. Avro's own decoder allocates whatever length a message claims, and takes
 * invalid booleans and UTF-8; this one checks each against the bytes that are there.
 */
final class AvroInput {
    private final byte[] bytes;
    int position;

    AvroInput(byte[] bytes, int position) {
        this.bytes = bytes;
        this.position = position;
    }

    int remaining() {
        return bytes.length - position;
    }

    long readLong() throws BadValue {
        long zigzag = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = bytes[skip(1)];
            if (shift == 63 && (next & ~1) != 0) {
                break;
            }
            zigzag |= (long) (next & 0x7f) << shift;
            if (next >= 0) {
                return (zigzag >>> 1) ^ -(zigzag & 1);
            }
        }
        throw malformed("a number has more than 64 bits");
    }

    long readInt() throws BadValue {
        long number = readLong();
        if (number != (int) number) {
            throw malformed("an int has more than 32 bits");
        }
        return number;
    }

    /** Which of so many branches or symbols follows. */
    int readChoice(int choices) throws BadValue {
        long choice = readLong();
        if (choice < 0 || choice >= choices) {
            throw malformed("it chooses number " + choice + " of " + choices + " alternatives");
        }
        return (int) choice;
    }

    boolean readBoolean() throws BadValue {
        byte value = bytes[skip(1)];
        if (value != 0 && value != 1) {
            throw malformed("a boolean is " + value);
        }
        return value == 1;
    }

    /** The next bytes, as Avro orders those of a number. */
    ByteBuffer readLittleEndian(int length) throws BadValue {
        return ByteBuffer.wrap(bytes, skip(length), length).order(ByteOrder.LITTLE_ENDIAN);
    }

    byte[] readBytes(long length) throws BadValue {
        int start = skip(length);
        return Arrays.copyOfRange(bytes, start, position);
    }

    String readString() throws BadValue {
        int start = skip(readLong());
        return Utf8.decode(bytes, start, position - start);
    }

    /** The number of items in the next block of an array or a map; 0 after the last. */
    long readBlockCount() throws BadValue {
        long count = readLong();
        if (count == Long.MIN_VALUE || (count < 0 && readLong() < 0)) {
            throw malformed("a block has a negative size");
        }
        return Math.abs(count);
    }

    /** Passes so many bytes, and returns where they start. */
    int skip(long length) throws BadValue {
        if (length < 0 || length > remaining()) {
            throw malformed("it needs " + length + " more byte(s) where " + remaining() + " are left");
        }
        position += (int) length;
        return position - (int) length;
    }

    static BadValue malformed(String why) {
        return new BadValue("the message does not match its Avro schema: " + why);
    }
}
