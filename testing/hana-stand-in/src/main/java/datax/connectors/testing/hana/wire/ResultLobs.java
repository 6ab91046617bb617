package datax.connectors.testing.hana.wire;

import datax.connectors.testing.hana.type.Cesu8;
import datax.connectors.testing.hana.type.DataType;
import datax.connectors.testing.hana.type.Kind;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The LOBs of one cursor that were too long to go with their rows. Text is cut and counted in UTF-16 units. */
final class ResultLobs {
    static final int NULL = 1;
    static final int DATA_INCLUDED = 2;
    static final int LAST = 4;

    private static final int FIRST_CHUNK = 1024;

    private final long cursor;
    private final List<Object> values = new ArrayList<>();

    ResultLobs(long cursor) {
        this.cursor = cursor;
    }

    /** A locator is its cursor's id in the upper half, and a number in the lower. */
    static long cursorOf(long locator) {
        return locator >>> Integer.SIZE;
    }

    boolean isEmpty() {
        return values.isEmpty();
    }

    void write(Output out, DataType type, @Nullable Object stored) {
        if (stored == null) {
            out.int8(0).int8(NULL);
            return;
        }
        Object value = type.kind() == Kind.CLOB ? Cesu8.encode((String) stored) : stored;
        int length = length(value);
        boolean whole = length <= FIRST_CHUNK;
        if (!whole) {
            values.add(value);
        }
        byte[] chunk = slice(value, 0, FIRST_CHUNK);
        out.int8(0).int8(whole ? DATA_INCLUDED | LAST : DATA_INCLUDED).int16(0);
        out.int64(length).int64(value instanceof String text ? Cesu8.encode(text).length : length);
        out.int64((cursor << Integer.SIZE) | values.size()).int32(chunk.length).bytes(chunk);
    }

    void read(ByteBuffer request, Reply reply) {
        long locator = request.getLong();
        Object value = values.get((int) locator - 1);
        long start = request.getLong() - 1;
        long end = start + request.getInt();
        byte[] chunk = slice(value, start, end);
        int flags = end >= length(value) ? DATA_INCLUDED | LAST : DATA_INCLUDED;
        reply.add(
                PartKind.READ_LOB_REPLY,
                1,
                out -> out.int64(locator)
                        .int8(flags)
                        .int32(chunk.length)
                        .zeros(3)
                        .bytes(chunk));
    }

    private static int length(Object value) {
        return value instanceof String text ? Cesu8.length(text) : ((byte[]) value).length;
    }

    private static byte[] slice(Object value, long start, long end) {
        int length = length(value);
        int from = (int) Math.min(start, length);
        int to = (int) Math.min(end, length);
        return value instanceof String text
                ? Cesu8.encode(to - from == length ? text : text.substring(from, to))
                : Arrays.copyOfRange((byte[]) value, from, to);
    }
}
