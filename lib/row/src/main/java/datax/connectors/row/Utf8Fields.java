package datax.connectors.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.AbstractList;
import java.util.RandomAccess;

/**
 * Texts that are still in valid UTF-8, as a file had them. Each is decoded when it is asked for, so a writer of UTF-8 can
 * copy them and never make a {@link String}.
 */
public final class Utf8Fields extends AbstractList<String> implements RandomAccess {
    // They are not final for the same reason as the fields of Row.
    private byte[] bytes;
    private int[] bounds;

    /** It takes both arrays over. {@code bounds} has the start and the end of each field in turn. */
    public Utf8Fields(byte[] bytes, int[] bounds) {
        this.bytes = bytes;
        this.bounds = bounds;
    }

    @Override
    public int size() {
        return bounds.length / 2;
    }

    @Override
    public String get(int field) {
        return new String(bytes, start(field), length(field), UTF_8);
    }

    public Utf8Text undecoded(int field) {
        return new Utf8Text(bytes, start(field), length(field));
    }

    /** Its own array, which must not be changed. */
    public byte[] bytes() {
        return bytes;
    }

    /** Likewise. */
    public int[] bounds() {
        return bounds;
    }

    public int start(int field) {
        return bounds[2 * field];
    }

    public int length(int field) {
        return bounds[2 * field + 1] - bounds[2 * field];
    }

    /** Whether any field has exactly these bytes. */
    public boolean has(byte[] text) {
        for (int field = 0; field < size(); field++) {
            if (length(field) == text.length && fieldStartsWith(field, text)) {
                return true;
            }
        }
        return false;
    }

    private boolean fieldStartsWith(int field, byte[] text) {
        for (int i = 0; i < text.length; i++) {
            if (bytes[start(field) + i] != text[i]) {
                return false;
            }
        }
        return true;
    }
}
