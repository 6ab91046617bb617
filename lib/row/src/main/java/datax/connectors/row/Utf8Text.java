package datax.connectors.row;

/** One of {@link Utf8Fields} on its way to an encoder that takes undecoded text. It is never a value of a {@link Row}. */
public final class Utf8Text {
    // They are not final for the same reason as the fields of Row.
    private byte[] bytes;
    private int start;
    private int length;

    Utf8Text(byte[] bytes, int start, int length) {
        this.bytes = bytes;
        this.start = start;
        this.length = length;
    }

    /** The array of all the fields, which must not be changed. */
    public byte[] bytes() {
        return bytes;
    }

    public int start() {
        return start;
    }

    public int length() {
        return length;
    }
}
