package datax.connectors.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.jspecify.annotations.Nullable;

/** The columns in which kafkareader hands kafkawriter a message to copy as it is. All three hold bytes. */
public final class WholeMessage {
    public static final int VALUE = 0;
    public static final int KEY = 1;
    public static final int HEADERS = 2;

    /** What kafkareader calls a column that holds a message's whole value. */
    public static final String VALUE_COLUMN = "__value__";

    private static final int NO_BYTES = -1;

    private WholeMessage() {}

    /** Each name and each value after its length. Null where there are no headers. */
    public static byte @Nullable [] pack(Iterable<Header> headers) {
        List<byte @Nullable []> parts = new ArrayList<>();
        int size = 0;
        for (Header header : headers) {
            parts.add(header.key().getBytes(UTF_8));
            parts.add(header.value());
        }
        for (byte[] part : parts) {
            size += Integer.BYTES + (part == null ? 0 : part.length);
        }
        if (parts.isEmpty()) {
            return null;
        }
        ByteBuffer packed = ByteBuffer.allocate(size);
        for (byte[] part : parts) {
            if (part == null) {
                packed.putInt(NO_BYTES);
            } else {
                packed.putInt(part.length).put(part);
            }
        }
        return packed.array();
    }

    public static List<Header> unpack(byte[] packed) {
        List<Header> headers = new ArrayList<>();
        ByteBuffer rest = ByteBuffer.wrap(packed);
        while (rest.hasRemaining()) {
            headers.add(new RecordHeader(new String(requireNonNull(nextPart(rest)), UTF_8), nextPart(rest)));
        }
        return headers;
    }

    private static byte @Nullable [] nextPart(ByteBuffer rest) {
        int length = rest.getInt();
        if (length == NO_BYTES) {
            return null;
        }
        byte[] part = new byte[length];
        rest.get(part);
        return part;
    }
}
