package datax.connectors.mysql;

import static java.util.stream.Collectors.joining;

import datax.connectors.error.Excerpt;
import datax.connectors.jdbc.type.Hex;
import datax.connectors.jdbc.type.Mapping;
import datax.connectors.jdbc.type.StringMappings;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.Utf8;
import datax.connectors.row.value.Values;
import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The mappings of MySQL's texts and bytes. They refuse what the server would change even in strict mode. */
final class MySqlStrings {
    private static final char REPLACEMENT_CHARACTER = '\uFFFD';
    private static final int MAX_REPORTED_BYTES = 40;
    private static final String INVALID_BYTES_ADVICE = "Correct it, or select CAST(... AS BINARY) in the option column";

    private MySqlStrings() {}

    /** A text mapping that refuses to read invalid UTF-8, such as the surrogates that MySQL accepts in utf8mb4. */
    static Mapping<String> createMapping(Mapping.Converter<String> converter) {
        return StringMappings.text(converter).readingBy(MySqlStrings::readText);
    }

    private static @Nullable String readText(ResultSet row, int index) throws SQLException, BadValue {
        String text = row.getString(index);
        if (text == null || text.indexOf(REPLACEMENT_CHARACTER) < 0) {
            return text;
        }
        byte[] bytes = row.getBytes(index);
        try {
            return Utf8.decode(bytes, 0, bytes.length);
        } catch (BadValue e) {
            throw createInvalidBytesError(
                    Hex.of("", Arrays.copyOf(bytes, Math.min(bytes.length, MAX_REPORTED_BYTES))), "UTF-8");
        }
    }

    /** Reads what {@link MySqlCharset#markUndefinedBytes} selects. Of these character sets, only gb18030 has U+FFFD. */
    private static @Nullable String readMarkedText(ResultSet row, int index, String charset)
            throws SQLException, BadValue {
        String text = readText(row, index);
        if (text != null && text.startsWith(MySqlCharset.UNDEFINED_BYTES_MARKER)) {
            throw createInvalidBytesError(text.substring(MySqlCharset.UNDEFINED_BYTES_MARKER.length()), charset);
        }
        if (text != null && text.indexOf(REPLACEMENT_CHARACTER) >= 0 && !charset.equals("gb18030")) {
            throw new BadValue(text, "has bytes that are not valid " + charset + ". " + INVALID_BYTES_ADVICE);
        }
        return text;
    }

    private static BadValue createInvalidBytesError(String hexPrefix, String charset) {
        return new BadValue("the value that starts with 0x" + hexPrefix + " has bytes that are not valid " + charset
                + ". " + INVALID_BYTES_ADVICE);
    }

    /** The server drops the blanks at the end of a text that is too long. */
    static Mapping<String> text(MySqlType type, BaseType base) {
        int length = type.fieldType().precision();
        boolean countsUtf8 =
                !base.needsLength() && length > 0 && (type.collation == null || type.collation.startsWith("utf8"));
        Mapping<String> mapping = createMapping(value -> {
            String text = Utf8.requireWhole(StringMappings.checkedText(value, length));
            if (countsUtf8 && text.length() > length / 3 && Utf8.encode(text).length > length) {
                throw new BadValue(text, "is longer than the column's " + length + " bytes");
            }
            return text;
        });
        String charset = type.getCharset();
        return MySqlCharset.hasUndefinedBytes(charset)
                ? mapping.readingBy((row, index) -> readMarkedText(row, index, charset))
                : mapping;
    }

    static Mapping<String> parsedByServer() {
        return StringMappings.text(value -> Utf8.requireWhole(Values.text(value)));
    }

    /** The server would take a number for the label in that place, and another spelling for a label's own. */
    static Mapping<String> labels(List<String> labels, boolean several) {
        Set<String> known = new HashSet<>(labels);
        return StringMappings.text(value -> {
            String text = Values.text(value);
            List<String> given = several ? Arrays.asList(text.split(",", -1)) : Collections.singletonList(text);
            if (!known.containsAll(given) && !(several && text.isEmpty())) {
                throw new BadValue(
                        text,
                        (several ? "has a part that is" : "is") + " not one of the column's labels "
                                + Excerpt.of(String.join(",", labels)));
            }
            return several ? labels.stream().filter(given::contains).collect(joining(",")) : text;
        });
    }

    /** The server would fill shorter values up with zeros, which then are part of the value. */
    static Mapping<ByteBuffer> paddedBytes(int length) {
        return StringMappings.bytes(length).convertingBy(value -> {
            byte[] bytes = Values.bytes(value);
            if (bytes.length != length) {
                throw new BadValue(
                        Values.text(value), "has " + bytes.length + " bytes, and the column takes exactly " + length);
            }
            return ByteBuffer.wrap(bytes);
        });
    }
}
