package datax.connectors.testing.hana.type;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Pattern;

/** HANA's rules for putting a value into a type: surplus fraction digits are cut, and all else must fit. */
public final class Conversion {
    private static final Pattern DIGITS = Pattern.compile("\\d+");

    private Conversion() {}

    public static Object convert(Object value, DataType from, DataType to) {
        return switch (to.family()) {
            case UNKNOWN -> value;
            case BOOLEAN -> truth(value, from);
            case INTEGER -> integer(number(value, from, to), to);
            case DECIMAL -> decimal(number(value, from, to), to);
            case FLOAT ->
                floating(value instanceof Double d ? d : number(value, from, to).doubleValue(), to);
            case TEXT -> fitText(text(value, from), to);
            case BINARY -> binary(value, from, to);
            case DATETIME, TIME -> datetime(value, from, to);
        };
    }

    /** Whether an ALPHANUM value counts as a number, and is padded with zeros. */
    public static boolean isDigits(String text) {
        return DIGITS.matcher(text).matches();
    }

    static BigDecimal number(String text) {
        try {
            return new BigDecimal(text.strip());
        } catch (NumberFormatException e) {
            throw new SqlError(SqlError.BAD_NUMBER, "invalid number: not a valid number string '" + text + "'");
        }
    }

    private static BigDecimal number(Object value, DataType from, DataType to) {
        return switch (from.family()) {
            case BOOLEAN -> (Boolean) value ? BigDecimal.ONE : BigDecimal.ZERO;
            case INTEGER, DECIMAL -> value instanceof BigDecimal exact ? exact : BigDecimal.valueOf((Long) value);
            case FLOAT, TEXT -> number(text(value, from));
            case UNKNOWN, BINARY, DATETIME, TIME -> throw from.mismatch(to);
        };
    }

    private static boolean truth(Object value, DataType from) {
        return switch (text(value, from).toUpperCase(Locale.ROOT)) {
            case "TRUE", "1" -> true;
            case "FALSE", "0" -> false;
            default -> throw from.mismatch(DataType.BOOLEAN);
        };
    }

    private static long integer(BigDecimal number, DataType to) {
        BigInteger whole = number.toBigInteger();
        boolean fits =
                switch (to.kind()) {
                    case TINYINT -> whole.signum() >= 0 && whole.bitLength() <= 8;
                    case SMALLINT -> whole.bitLength() < 16;
                    case INTEGER -> whole.bitLength() < 32;
                    default -> whole.bitLength() < 64;
                };
        if (!fits) {
            throw overflow(number, to);
        }
        return whole.longValue();
    }

    private static BigDecimal decimal(BigDecimal number, DataType to) {
        if (to.isFloatingDecimal()) {
            BigDecimal cut = number.round(new MathContext(to.length(), RoundingMode.DOWN));
            int exponentLimit = to.kind() == Kind.SMALLDECIMAL ? 369 : 6111;
            if (cut.precision() - cut.scale() > exponentLimit + to.length()) {
                throw overflow(number, to);
            }
            return cut.setScale(Math.min(Math.max(cut.scale(), -exponentLimit), 6176), RoundingMode.DOWN);
        }
        BigDecimal cut = number.setScale(to.scale(), RoundingMode.DOWN);
        if (cut.precision() > to.length()) {
            throw overflow(number, to);
        }
        return cut;
    }

    private static double floating(double number, DataType to) {
        double stored = to.kind() == Kind.REAL ? (float) number : number;
        if (!Double.isFinite(stored)) {
            throw overflow(number, to);
        }
        return stored == 0 ? 0 : stored;
    }

    private static String text(Object value, DataType from) {
        return switch (from.family()) {
            case UNKNOWN, TEXT, INTEGER -> value.toString();
            case BOOLEAN -> (Boolean) value ? "TRUE" : "FALSE";
            case DECIMAL -> value instanceof BigDecimal exact ? exact.toPlainString() : value.toString();
            case FLOAT ->
                (from.kind() == Kind.REAL ? Float.toString(((Number) value).floatValue()) : value.toString())
                        .replaceFirst("\\.0$", "");
            case BINARY ->
                from.kind() == Kind.REAL_VECTOR
                        ? RealVector.format((byte[]) value)
                        : HexFormat.of().withUpperCase().formatHex((byte[]) value);
            case DATETIME, TIME -> Ticks.format((Long) value, from.kind());
        };
    }

    private static String fitText(String text, DataType to) {
        boolean countsBytes = to.kind() == Kind.VARCHAR || to.kind() == Kind.CHAR;
        requireLength(countsBytes ? Cesu8.encode(text).length : Cesu8.length(text), to);
        return to.kind() == Kind.ALPHANUM && isDigits(text) ? "0".repeat(to.length() - text.length()) + text : text;
    }

    private static byte[] binary(Object value, DataType from, DataType to) {
        if (to.kind().isSpatial()) {
            return Geometry.checked(
                    value instanceof String text ? Geometry.parse(text) : bytes(value, from), to.kind());
        }
        if (to.kind() == Kind.REAL_VECTOR) {
            return RealVector.checked(
                    value instanceof String text ? RealVector.parse(text) : bytes(value, from), to.length());
        }
        byte[] bytes = bytes(value, from);
        requireLength(bytes.length, to);
        return bytes;
    }

    private static byte[] bytes(Object value, DataType from) {
        return value instanceof byte[] bytes ? bytes : Cesu8.encode(text(value, from));
    }

    private static long datetime(Object value, DataType from, DataType to) {
        long ticks;
        if (from.family() == to.family()) {
            ticks = (Long) value;
        } else if (from.family() == Family.TEXT) {
            ticks = Ticks.parse((String) value, to.family());
        } else if (from.family() == Family.DATETIME) {
            ticks = ((Long) value - 1) % Ticks.DAY + 1;
        } else {
            throw from.mismatch(to);
        }
        return switch (to.kind()) {
            case DATE -> Ticks.truncate(ticks, Ticks.DAY);
            case TIMESTAMP -> ticks;
            default -> Ticks.truncate(ticks, Ticks.SECOND);
        };
    }

    private static void requireLength(int length, DataType to) {
        if (length > to.length()) {
            throw new SqlError(
                    SqlError.TOO_LONG,
                    "inserted value too large for column: length " + length + " for " + to.name() + "(" + to.length()
                            + ")");
        }
    }

    private static SqlError overflow(Object number, DataType to) {
        return new SqlError(SqlError.OVERFLOW, "numeric overflow: " + number + " does not fit " + to.name());
    }
}
