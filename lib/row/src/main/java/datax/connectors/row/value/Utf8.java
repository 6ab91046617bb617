package datax.connectors.row.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/** UTF-8 that refuses what it cannot hold, where the JDK's shortcuts would put a question mark. */
public final class Utf8 {
    private Utf8() {}

    public static byte[] encode(String text) throws BadValue {
        return requireWhole(text).getBytes(UTF_8);
    }

    public static String decode(byte[] bytes, int start, int length) throws BadValue {
        String text = new String(bytes, start, length, UTF_8);
        // Only text with a replacement character can come from invalid bytes.
        if (text.indexOf('\uFFFD') >= 0
                && !ByteBuffer.wrap(bytes, start, length).equals(UTF_8.encode(text))) {
            throw new BadValue(text, "is not valid UTF-8");
        }
        return text;
    }

    public static String requireWhole(String text) throws BadValue {
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            if (Character.isSurrogate(character)
                    && (++i == text.length() || !Character.isSurrogatePair(character, text.charAt(i)))) {
                throw new BadValue(text, "holds half of a surrogate pair, which UTF-8 cannot encode");
            }
        }
        return text;
    }
}
