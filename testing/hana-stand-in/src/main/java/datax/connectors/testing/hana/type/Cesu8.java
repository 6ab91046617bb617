package datax.connectors.testing.hana.type;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;

/** HANA's text encoding: UTF-8 applied to each UTF-16 unit alone. */
public final class Cesu8 {
    private static final Charset CHARSET = Charset.forName("CESU-8");

    /** Noncharacters that start a text whose remaining chars each stand for one raw byte. */
    private static final String RAW = "\uFFFF\uFDD0\uFFFF";

    private Cesu8() {}

    /** A text that {@link #encode} turns into exactly these bytes, valid or not. */
    public static String raw(byte[] bytes) {
        return RAW + new String(bytes, ISO_8859_1);
    }

    /** Unlike the JDK's encoder this keeps half a surrogate pair, with which a chunk of a LOB may end. */
    public static byte[] encode(String text) {
        if (text.startsWith(RAW)) {
            return text.substring(RAW.length()).getBytes(ISO_8859_1);
        }
        ByteBuffer bytes = ByteBuffer.allocate(text.length() * 3);
        for (int i = 0; i < text.length(); i++) {
            char unit = text.charAt(i);
            if (unit < 0x80) {
                bytes.put((byte) unit);
                continue;
            }
            if (unit < 0x800) {
                bytes.put((byte) (0xC0 | (unit >> 6)));
            } else {
                bytes.put((byte) (0xE0 | (unit >> 12))).put((byte) (0x80 | ((unit >> 6) & 0x3F)));
            }
            bytes.put((byte) (0x80 | (unit & 0x3F)));
        }
        return Arrays.copyOf(bytes.array(), bytes.position());
    }

    public static String decode(byte[] bytes) {
        try {
            return CHARSET.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw new SqlError(SqlError.BAD_TEXT, "invalid CESU-8 string");
        }
    }

    /** The length in UTF-16 units, which is how HANA counts characters. */
    public static int length(String text) {
        return text.length() - (text.startsWith(RAW) ? RAW.length() : 0);
    }
}
