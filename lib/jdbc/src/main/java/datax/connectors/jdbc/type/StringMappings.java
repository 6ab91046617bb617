package datax.connectors.jdbc.type;

import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.Values;
import java.nio.ByteBuffer;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;

/** The mappings of character and binary strings, LOBs included. A length of 0 stands for any. */
public final class StringMappings {
    private StringMappings() {}

    public static Mapping<String> text(Mapping.Converter<String> converter) {
        return new Mapping<>(Types.NVARCHAR, ResultSet::getString, converter, PreparedStatement::setString);
    }

    /** The value as text of at most so many characters. Where the server counts otherwise, it is left to refuse more. */
    public static String checkedText(Object value, int length) throws BadValue {
        String text = Values.text(value);
        if (length > 0 && Values.isLongerThan(text, length)) {
            throw new BadValue(text, "is longer than the column's " + length + " characters");
        }
        return text;
    }

    public static Mapping<ByteBuffer> bytes(int length) {
        return new Mapping<>(
                Types.VARBINARY,
                ResultSet::getBytes,
                value -> {
                    byte[] bytes = Values.bytes(value);
                    if (length > 0 && bytes.length > length) {
                        throw new BadValue(
                                Values.text(value), "has " + bytes.length + " bytes, and the column takes " + length);
                    }
                    return ByteBuffer.wrap(bytes);
                },
                StringMappings::bindBytes);
    }

    /** The bytes of a value that {@link #bytes} has converted. */
    @SuppressWarnings("ByteBufferBackingArray") // It wraps a whole array, only to be comparable.
    public static byte[] unwrapped(ByteBuffer value) {
        return value.array();
    }

    private static void bindBytes(PreparedStatement statement, int index, ByteBuffer value) throws SQLException {
        statement.setBytes(index, unwrapped(value));
    }
}
