package datax.connectors.row.value;

import datax.connectors.row.type.FieldType;
import datax.connectors.row.type.FieldType.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Reads a value as the type that a target needs: exactly, or not at all. A value's class says what it is:
 *
 * <ul>
 *   <li>{@link String}, {@link Boolean} and {@code byte[]};
 *   <li>{@link Long} for a whole number, and {@link BigInteger} for one of more than 64 bits;
 *   <li>{@link BigDecimal} for decimal digits, and {@link Float} or {@link Double} for a binary number;
 *   <li>{@link WallClock} for a date, a time or a timestamp;
 *   <li>{@link Instant} for an instant, and {@link OffsetDateTime} for one that {@linkplain FieldType#utcByDefault takes UTC by default}.
 * </ul>
 */
public final class Values {
    /** Continues "A number ...". */
    public static final String BARE_NUMBER_ADVICE =
            "could mean several different dates or times. Give the reader's column a"
                    + " type and a format, as in \"type\": \"time\", \"format\": \"HHmmss\". kafkareader also takes a count such as epochMillis. In hanareader, use abapTypes";
    /** Spreadsheets save a boolean in their user's language. */
    private static final List<String> TRUE_WORDS =
            Arrays.asList("true 1 t yes y wahr ja vrai oui verdadero verdadeiro vero waar \u662f".split(" "));

    private static final List<String> FALSE_WORDS =
            Arrays.asList("false 0 f no n falsch nein faux non falso onwaar \u5426".split(" "));

    private Values() {}

    public static boolean isNull(@Nullable Object value) {
        return value == null || value == NoValue.EMPTY_DATE;
    }

    /** The widest kind that the value's class carries. */
    public static Kind kindOf(Object value) {
        if (value instanceof String) {
            return Kind.STRING;
        } else if (value instanceof Long || value instanceof BigInteger) {
            return Kind.LONG;
        } else if (value instanceof BigDecimal) {
            return Kind.DECIMAL;
        } else if (value instanceof Double || value instanceof Float) {
            return Kind.DOUBLE;
        } else if (value instanceof WallClock) {
            return ((WallClock) value).kind();
        } else if (value instanceof Boolean) {
            return Kind.BOOLEAN;
        } else if (value instanceof byte[]) {
            return Kind.BYTES;
        } else if (isInstant(value)) {
            return Kind.TIMESTAMPTZ;
        }
        throw new IllegalArgumentException("Not a value: " + value);
    }

    public static boolean isInstant(@Nullable Object value) {
        return value instanceof Instant || value instanceof OffsetDateTime;
    }

    /** About the bytes of a value's data. */
    public static int byteSize(@Nullable Object value) {
        if (value instanceof String) {
            return ((String) value).length();
        }
        if (value instanceof byte[]) {
            return ((byte[]) value).length;
        }
        return value == null ? 0 : Long.BYTES;
    }

    /** Whether the value is text that stands for NULL in a target other than text and bytes: blank, or a date of zeros. */
    public static boolean standsForNull(Object value, Kind target) {
        if (!(value instanceof String)) {
            return false;
        }
        String text = (String) value;
        return text.trim().isEmpty()
                || (target.isDateOrTime() && target != Kind.TIME && WallClockText.isZeroDate(text));
    }

    /** Numbers have no exponent, times a space after the date, instants are in UTC, and bytes in base64. */
    public static String text(Object value) {
        if (value instanceof String) {
            return (String) value;
        } else if (value instanceof BigDecimal) {
            return Numbers.plain((BigDecimal) value);
        } else if (value instanceof Double) {
            return Numbers.withoutExponent(Numbers.shortest((double) (Double) value));
        } else if (value instanceof Float) {
            return Numbers.withoutExponent(Numbers.shortest((float) (Float) value));
        } else if (value instanceof byte[]) {
            return Base64.getEncoder().encodeToString((byte[]) value);
        }
        return isInstant(value) ? isoText(value).replace('T', ' ') : value.toString();
    }

    /** Like {@link #text}, but with times in ISO 8601. */
    public static String isoText(Object value) {
        if (isInstant(value)) {
            return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                    Instant.from((TemporalAccessor) value).atOffset(ZoneOffset.UTC));
        }
        return value instanceof WallClock ? ((WallClock) value).toIsoString() : text(value);
    }

    /** Whether the text has more characters than this. An emoji is one, although Java needs two units for it. */
    public static boolean isLongerThan(String text, int characters) {
        return text.length() > characters && text.codePointCount(0, text.length()) > characters;
    }

    /** Removes the padding of a CHAR. The pattern {@code " +$"} would be quadratic in the number of other spaces. */
    public static String stripTrailingSpaces(String text) {
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) == ' ') {
            end--;
        }
        return text.substring(0, end);
    }

    /** False for NaN and infinity. */
    public static boolean isFinite(Object value) {
        return !(value instanceof Double || value instanceof Float) || Double.isFinite(((Number) value).doubleValue());
    }

    public static boolean bool(Object value) throws BadValue {
        if (value instanceof Boolean) {
            return (Boolean) value;
        }
        if (value.equals("true") || value.equals("false")) {
            return value.equals("true");
        }
        String text = text(value);
        String word = text.trim().toLowerCase(Locale.ROOT);
        boolean isTrue = TRUE_WORDS.contains(word);
        if (!isTrue && !FALSE_WORDS.contains(word)) {
            throw new BadValue(text, "is not true, false, 1, 0, yes or no");
        }
        return isTrue;
    }

    /** A whole number of any size. */
    public static Number integer(Object value) throws BadValue {
        if (value instanceof Long || value instanceof BigInteger) {
            return (Number) value;
        }
        long digits = value instanceof String ? Numbers.ofDigits((String) value) : -1;
        return digits >= 0 ? Long.valueOf(digits) : Numbers.integer(numberText(value));
    }

    public static long integer(Object value, long min, long max) throws BadValue {
        Number number = integer(value);
        if (!(number instanceof Long) || number.longValue() < min || number.longValue() > max) {
            throw new BadValue(number.toString(), "is outside the range from " + min + " to " + max);
        }
        return number.longValue();
    }

    public static BigDecimal decimal(Object value) throws BadValue {
        if (value instanceof BigDecimal) {
            return (BigDecimal) value;
        }
        return value instanceof Long ? BigDecimal.valueOf((Long) value) : Numbers.decimal(numberText(value));
    }

    /** A number with all its digits, or NaN or infinity. */
    public static Number floating(Object value) throws BadValue {
        boolean ready = value instanceof Double || value instanceof Float || value instanceof BigDecimal;
        return ready ? (Number) value : Numbers.floating(numberText(value));
    }

    /** The nearest double, if the number is finite and its digits can be had back from it. */
    public static double exactDouble(Object value) throws BadValue {
        if (value instanceof Double && isFinite(value)) {
            return (Double) value;
        }
        return value instanceof BigDecimal
                ? Numbers.exactDouble((BigDecimal) value)
                : Numbers.exactDouble(numberText(value));
    }

    /** The nearest float, likewise. */
    public static float exactFloat(Object value) throws BadValue {
        if (value instanceof Float && isFinite(value)) {
            return (Float) value;
        }
        String text = numberText(value);
        // A BigDecimal has no negative zero.
        return Math.copySign(Numbers.exactFloat(Numbers.decimal(text)), text.startsWith("-") ? -1 : 1);
    }

    /** A date, a time or both. An instant is moved to the zone. */
    public static WallClock wallClock(Object value, JobZone zone) throws BadValue {
        Object time = time(value);
        if (time instanceof WallClock) {
            return (WallClock) time;
        }
        if (time instanceof OffsetDateTime && !zone.isNamed()) {
            return WallClock.of(((OffsetDateTime) time).toLocalDateTime());
        }
        return zone.wallClock(Instant.from((TemporalAccessor) time));
    }

    /** A wall-clock value is taken to be in the zone. */
    public static Instant instant(Object value, JobZone zone) throws BadValue {
        Object time = time(value);
        return time instanceof WallClock ? zone.instant((WallClock) time) : Instant.from((TemporalAccessor) time);
    }

    /** Text is read as base64. */
    public static byte[] bytes(Object value) throws BadValue {
        if (value instanceof byte[]) {
            return (byte[]) value;
        }
        if (!(value instanceof String)) {
            throw new BadValue(text(value), "is not binary data");
        }
        try {
            return Base64.getDecoder().decode(((String) value).trim());
        } catch (IllegalArgumentException e) {
            throw new BadValue((String) value, "is not base64");
        }
    }

    /** A bare number is refused, since 120000 may be noon or two minutes in milliseconds. */
    private static Object time(Object value) throws BadValue {
        if (value instanceof Number) {
            throw new BadValue(text(value), "is a number, which " + BARE_NUMBER_ADVICE).needingOption();
        }
        return value instanceof WallClock || isInstant(value) ? value : WallClockText.parse(text(value));
    }

    private static String numberText(Object value) throws BadValue {
        if (value instanceof String) {
            return Numbers.withLeadingSign((String) value);
        }
        if (value instanceof Boolean) {
            return (Boolean) value ? "1" : "0";
        }
        if (!(value instanceof Number)) {
            throw new BadValue(text(value), "is not a number");
        }
        return text(value);
    }
}
