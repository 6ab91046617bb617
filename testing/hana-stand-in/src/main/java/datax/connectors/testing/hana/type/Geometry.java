package datax.connectors.testing.hana.type;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spatial values as well-known binary. Any shape is stored; only points convert to and from text. */
public final class Geometry {
    private static final Pattern POINT =
            Pattern.compile("\\s*POINT\\s*\\(\\s*([-+.\\dE]+)\\s+([-+.\\dE]+)\\s*\\)\\s*", Pattern.CASE_INSENSITIVE);
    private static final int POINT_BYTES = 21;

    private Geometry() {}

    public static byte[] point(double x, double y) {
        ByteBuffer binary = ByteBuffer.allocate(POINT_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        return binary.put((byte) 1).putInt(1).putDouble(x).putDouble(y).array();
    }

    public static byte[] parse(String text) {
        Matcher point = POINT.matcher(text);
        if (!point.matches()) {
            throw SqlError.unsupported("well-known text other than POINT (x y): " + text);
        }
        return point(Double.parseDouble(point.group(1)), Double.parseDouble(point.group(2)));
    }

    public static String format(byte[] binary) {
        ByteBuffer point = open(checked(binary, Kind.ST_POINT));
        return "POINT (" + plain(point.getDouble(5)) + " " + plain(point.getDouble(13)) + ")";
    }

    static byte[] checked(byte[] binary, Kind kind) {
        int shape =
                binary.length < 9 || (binary[0] & ~1) != 0 ? 0 : open(binary).getInt(1) % 1000;
        boolean known = shape > 1 && shape <= 8 && kind == Kind.ST_GEOMETRY;
        if (!known && !(shape == 1 && binary.length >= POINT_BYTES)) {
            throw new SqlError(SqlError.BAD_GEOMETRY, "spatial error: not the well-known binary of an " + kind);
        }
        return binary;
    }

    private static ByteBuffer open(byte[] binary) {
        return ByteBuffer.wrap(binary).order(binary[0] == 1 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    }

    private static String plain(double coordinate) {
        return BigDecimal.valueOf(coordinate).stripTrailingZeros().toPlainString();
    }
}
