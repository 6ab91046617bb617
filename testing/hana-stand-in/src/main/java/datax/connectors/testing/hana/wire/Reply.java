package datax.connectors.testing.hana.wire;

import datax.connectors.testing.hana.type.Cesu8;
import datax.connectors.testing.hana.type.DataType;
import datax.connectors.testing.hana.type.SqlError;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;

/** The answer to the current request. A connection builds all its answers in one of these. */
final class Reply {
    private static final int MESSAGE_HEADER = 32;
    private static final int HEADERS = MESSAGE_HEADER + 24;
    private static final int PART_HEADER = 16;

    private final Output out = new Output();
    private int parts;
    private int partStart;
    private int functionCode;
    private boolean failed;

    void clear() {
        out.truncate(0);
        out.zeros(HEADERS);
        parts = 0;
        functionCode = 0;
        failed = false;
    }

    void setFunctionCode(int code) {
        functionCode = code;
    }

    void add(PartKind kind, int count, Consumer<Output> content) {
        content.accept(begin());
        end(kind, count, 0);
    }

    /** Starts a part whose count is known only at its {@link #end}. */
    Output begin() {
        partStart = out.size();
        return out.zeros(PART_HEADER);
    }

    void end(PartKind kind, int count, int attributes) {
        int size = out.size() - partStart - PART_HEADER;
        boolean big = count > Short.MAX_VALUE;
        out.written()
                .put(partStart, (byte) kind.code)
                .put(partStart + 1, (byte) attributes)
                .putShort(partStart + 2, (short) (big ? -1 : count))
                .putInt(partStart + 4, big ? count : 0)
                .putInt(partStart + 8, size)
                .putInt(partStart + 12, size);
        out.zeros(-size & 7);
        parts++;
    }

    void addErrors(List<SqlError> errors) {
        failed = true;
        begin();
        for (SqlError error : errors) {
            byte[] text = Cesu8.encode(String.valueOf(error.getMessage()));
            out.int32(error.code()).int32(0).int32(text.length).int8(1);
            out.bytes(Cesu8.encode(error.state())).bytes(text).zeros(-out.size() & 7);
        }
        end(PartKind.ERRORS, errors.size(), 0);
    }

    /** Adds a part of options that holds just one, which is true. */
    void addFlag(PartKind kind, int key) {
        add(kind, 1, part -> part.int8(key).int8(DataType.BOOLEAN.wireCode()).int8(1));
    }

    void send(OutputStream stream, long session, int packet) throws IOException {
        int length = out.size() - MESSAGE_HEADER;
        ByteBuffer message = out.written()
                .putLong(0, session)
                .putInt(8, packet)
                .putInt(12, length)
                .putInt(16, length)
                .putShort(20, (short) 1)
                .putInt(MESSAGE_HEADER, length)
                .putShort(MESSAGE_HEADER + 8, (short) parts)
                .putShort(MESSAGE_HEADER + 10, (short) 1)
                .put(MESSAGE_HEADER + 12, (byte) (failed ? 5 : 2))
                .putShort(MESSAGE_HEADER + 14, (short) functionCode);
        stream.write(message.array(), message.arrayOffset(), out.size());
    }
}
