package datax.connectors.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import datax.connectors.format.Encoder;
import datax.connectors.format.MessageBuffer;
import datax.connectors.row.Utf8Fields;
import datax.connectors.row.Utf8Text;
import datax.connectors.row.type.Schema;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.Values;
import datax.connectors.row.value.WallClock;
import org.jspecify.annotations.Nullable;

/** Fields joined by a delimiter, quoted as in RFC 4180 only where they would otherwise be misread. */
final class TextEncoder implements Encoder {
    private static final byte QUOTE = '"';

    private final Schema schema;
    private final byte[] delimiter;
    private final byte[] nullFormat;
    private final byte[] lineEnd;
    private final boolean quoting;
    private final boolean[] startsTrouble = new boolean[256];
    private final MessageBuffer buffer = new MessageBuffer();

    TextEncoder(Schema schema, TextDialect dialect) {
        this.schema = schema;
        delimiter = dialect.fieldDelimiter.getBytes(UTF_8);
        nullFormat = dialect.nullFormat.getBytes(UTF_8);
        lineEnd = dialect.lineDelimiter.getBytes(UTF_8);
        quoting = dialect.quoting;
        for (byte first : new byte[] {QUOTE, '\r', '\n', delimiter[0], lineEnd.length > 0 ? lineEnd[0] : QUOTE}) {
            startsTrouble[first & 0xff] = true;
        }
    }

    @Override
    public byte[] encode(@Nullable Object[] values) throws BadValue {
        buffer.clear();
        for (int i = 0; i < values.length; i++) {
            if (i > 0) {
                buffer.write(delimiter);
            }
            Object value = values[i];
            if (value == null) {
                buffer.write(nullFormat);
                continue;
            }
            try {
                writeField(value);
            } catch (BadValue e) {
                throw e.inColumn(schema.label(i));
            }
        }
        buffer.write(lineEnd);
        return buffer.takeFrom(0);
    }

    /** True if just our delimiter stands between the fields, and none of them needs quotes. */
    @Override
    public boolean isEncodedAlready(Utf8Fields texts) {
        if (delimiter.length > 1 || lineEnd.length > 0 || texts.has(nullFormat)) {
            return false;
        }
        byte[] bytes = texts.bytes();
        int next = 0;
        for (int i = 0; i < texts.size(); i++) {
            if (texts.start(i) != next || (i > 0 && bytes[next - 1] != delimiter[0])) {
                return false;
            }
            next += texts.length(i) + 1;
        }
        int suspects = 0;
        for (byte any : bytes) {
            suspects += startsTrouble[any & 0xff] ? 1 : 0;
        }
        return next == bytes.length + 1 && suspects == texts.size() - 1;
    }

    private void writeField(Object value) throws BadValue {
        int start = buffer.size();
        // Only a suspect field may hold a byte that starts trouble.
        boolean suspect = true;
        if (value instanceof Utf8Text) {
            suspect = buffer.write((Utf8Text) value, startsTrouble);
        } else if (value instanceof WallClock) {
            buffer.write((WallClock) value, ' ');
        } else if (value instanceof Long) {
            buffer.writeDigits((Long) value);
        } else {
            suspect = buffer.write(Values.text(value), startsTrouble);
        }
        if ((suspect && holdsTrouble(start)) || readsAsNull(start)) {
            quote(start);
        }
    }

    private boolean holdsTrouble(int start) throws BadValue {
        byte[] bytes = buffer.array();
        int end = buffer.size();
        for (int at = start; at < end; at++) {
            if (startsTrouble[bytes[at] & 0xff] && isTrouble(at, start)) {
                return true;
            }
        }
        return false;
    }

    private boolean readsAsNull(int start) {
        return quoting && buffer.size() - start == nullFormat.length && runsInto(nullFormat, start);
    }

    private boolean isTrouble(int at, int fieldStart) throws BadValue {
        if (runsInto(delimiter, at)) {
            if (!quoting) {
                throw new BadValue(
                        new String(buffer.takeFrom(fieldStart), UTF_8), "holds the fieldDelimiter, and quoting is off");
            }
            return true;
        }
        byte found = buffer.array()[at];
        return quoting
                && (found == QUOTE || found == '\r' || found == '\n' || (lineEnd.length > 0 && runsInto(lineEnd, at)));
    }

    /** Whether the mark starts at this place, counting the same mark after the field: {@code a@} before {@code @@}. */
    private boolean runsInto(byte[] mark, int at) {
        int inField = buffer.size() - at;
        for (int i = 0; i < mark.length; i++) {
            if (mark[i] != (i < inField ? buffer.array()[at + i] : mark[i - inField])) {
                return false;
            }
        }
        return true;
    }

    private void quote(int start) {
        byte[] field = buffer.takeFrom(start);
        buffer.write(QUOTE);
        for (byte next : field) {
            buffer.write(next);
            if (next == QUOTE) {
                buffer.write(QUOTE);
            }
        }
        buffer.write(QUOTE);
    }
}
