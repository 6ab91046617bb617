package datax.connectors.testing.hana.type;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.StringJoiner;

/** A REAL_VECTOR is held as it travels: a count, then that many floats. */
final class RealVector {
    private RealVector() {}

    static byte[] parse(String text) {
        String[] elements = text.replaceAll("^\\s*\\[|]\\s*$", "").split(",", -1);
        ByteBuffer vector = ByteBuffer.allocate(4 + 4 * elements.length).order(ByteOrder.LITTLE_ENDIAN);
        vector.putInt(elements.length);
        for (String element : elements) {
            vector.putFloat(Conversion.number(element).floatValue());
        }
        return vector.array();
    }

    static String format(byte[] binary) {
        ByteBuffer vector = ByteBuffer.wrap(binary).order(ByteOrder.LITTLE_ENDIAN);
        StringJoiner text = new StringJoiner(",", "[", "]");
        for (int left = vector.getInt(); left > 0; left--) {
            text.add(Float.toString(vector.getFloat()));
        }
        return text.toString();
    }

    /** A dimension of zero takes any. */
    static byte[] checked(byte[] binary, int dimension) {
        int count = binary.length < 8
                ? -1
                : ByteBuffer.wrap(binary).order(ByteOrder.LITTLE_ENDIAN).getInt();
        if (binary.length != 4 + 4L * count || count < 1 || (dimension != 0 && count != dimension)) {
            throw new SqlError(SqlError.TYPE_MISMATCH, "inconsistent datatype: not a REAL_VECTOR(" + dimension + ")");
        }
        return binary;
    }
}
