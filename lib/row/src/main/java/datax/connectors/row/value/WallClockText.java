package datax.connectors.row.value;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads dates and times in every spelling that has only one meaning: ISO 8601, {@code 2024/3/31 2:30},
 * {@code 31.03.2024}, {@code 31 Mar 2024}, {@code 20240331023000} and their like. An offset is honoured, never dropped.
 */
public final class WallClockText {
    /** Between year, month and day: the usual marks, and the Chinese words. */
    private static final String AFTER_YEAR = "-/.\u5e74";

    private static final String AFTER_MONTH = "-/.\u6708";
    private static final char AFTER_DAY = '\u65e5';

    private static final Pattern ZERO_DATE =
            Pattern.compile("(?:0{8}|0{4}[-/.]00[-/.]00|00[-/.]00[-/.]0{4})(?:[ T]?00:?00:?00(?:\\.0+)?)?");

    private final String text;
    private int at;
    private @Nullable ZoneOffset offset;

    private WallClockText(String text) {
        this.text = text.trim();
    }

    /** A {@link WallClock}, or an {@link Instant} where the text has an offset. */
    public static Object parse(String text) throws BadValue {
        WallClockText reader = new WallClockText(text);
        WallClock value = reader.readAsWritten();
        return reader.offset == null ? value : value.toLocalDateTime().toInstant(reader.offset);
    }

    /** Whether the text is what SAP and MySQL write where there is no date, such as {@code 00.00.0000}. */
    public static boolean isZeroDate(String text) {
        String trimmed = text.trim();
        return trimmed.startsWith("00") && ZERO_DATE.matcher(trimmed).matches();
    }

    private WallClock readAsWritten() throws BadValue {
        try {
            return read();
        } catch (BadValue e) {
            throw e.showing(text);
        }
    }

    private WallClock read() throws BadValue {
        int digits = digitsAhead();
        WallClock value;
        if (digits == 14) {
            value = date(8).at(timeOfDay());
        } else if (digits == 6 || (digits <= 2 && peek(digits) == ':')) {
            value = WallClock.time(timeOfDay());
        } else {
            value = date(digits);
            // GoldenGate puts a colon between date and time.
            if (skip('T') || skip('t') || skip(':') || skipSpaces()) {
                value = value.at(timeOfDay());
            }
        }
        skipSpaces();
        if (at < text.length()) {
            offset = readOffset();
        }
        return value;
    }

    private WallClock date(int digits) throws BadValue {
        if (digits == 8) {
            return WallClock.date(number(4, 4), number(2, 2), number(2, 2));
        }
        if (digits == 4) {
            WallClock date = WallClock.date(numberBefore(4, AFTER_YEAR), numberBefore(2, AFTER_MONTH), number(1, 2));
            skip(AFTER_DAY);
            return date;
        }
        boolean digitFollows = digits > 0 && isDigit(peek(digits + 1));
        Optional<NamedMonthDate> named = digitFollows ? Optional.empty() : NamedMonthDate.atStartOf(text);
        if (named.isPresent()) {
            at = named.get().length;
            return named.get().date;
        }
        if (text.matches("\\d\\d?[-/]\\d\\d?[-/]\\d\\d.*")) {
            throw new BadValue(
                            text,
                            "does not show whether the day or the month comes first. Write it as"
                                    + " yyyy-MM-dd, or give the reader's column a format")
                    .needingOption();
        }
        if (!isDigit(peek(8)) && text.matches("\\d\\d?\\.\\d\\d?\\.\\d\\d( .*)?")) {
            throw new BadValue(
                            text,
                            "does not show its century. Write the year in full, or give the reader's column a format")
                    .needingOption();
        }
        int day = numberBefore(2, ".");
        int month = numberBefore(2, ".");
        return WallClock.date(number(4, 4), month, day);
    }

    private long timeOfDay() throws BadValue {
        boolean compact = digitsAhead() == 6;
        int hour = compact ? number(2, 2) : numberBefore(2, ":");
        int minute = number(2, 2);
        boolean hasSeconds = compact || skip(':');
        int second = hasSeconds ? number(2, 2) : 0;
        long nano = hasSeconds && (skip('.') || skip(',')) ? fraction() : 0;
        hour = on24HourClock(hour);
        if (minute > 59 || second > 59 || hour > 24 || (hour == 24 && minute + second + nano > 0)) {
            throw new BadValue(text, "holds no valid time of day");
        }
        return (hour * 3600L + minute * 60L + second) * WallClock.NANOS_PER_SECOND + nano;
    }

    private int on24HourClock(int hour) throws BadValue {
        skipSpaces();
        if (at == text.length()) {
            return hour;
        }
        boolean afternoon = text.regionMatches(true, at, "PM", 0, 2);
        if (!afternoon && !text.regionMatches(true, at, "AM", 0, 2)) {
            return hour;
        }
        if (hour < 1 || hour > 12) {
            throw unreadable();
        }
        at += 2;
        return hour % 12 + (afternoon ? 12 : 0);
    }

    private long fraction() throws BadValue {
        int digits = Math.min(digitsAhead(), 9);
        long nano = number(1, 9);
        for (int i = digits; i < 9; i++) {
            nano *= 10;
        }
        while (digitsAhead() > 0) {
            if (!skip('0')) {
                throw new BadValue(text, "is finer than a nanosecond");
            }
        }
        return nano;
    }

    private ZoneOffset readOffset() throws BadValue {
        String rest = text.substring(at).toUpperCase(Locale.ROOT);
        try {
            return rest.equals("UTC") || rest.equals("GMT") ? ZoneOffset.UTC : ZoneOffset.of(rest);
        } catch (DateTimeException e) {
            throw unreadable();
        }
    }

    private int numberBefore(int maxDigits, String separators) throws BadValue {
        int number = number(1, maxDigits);
        char next = peek(0);
        if (next != separators.charAt(0) && separators.indexOf(next) < 0) {
            throw unreadable();
        }
        at++;
        return number;
    }

    private int number(int minDigits, int maxDigits) throws BadValue {
        int end = Math.min(text.length(), at + maxDigits);
        int next = at;
        int number = 0;
        while (next < end && isDigit(text.charAt(next))) {
            number = number * 10 + text.charAt(next++) - '0';
        }
        if (next - at < minDigits) {
            throw unreadable();
        }
        at = next;
        return number;
    }

    private int digitsAhead() {
        int count = 0;
        while (count < 16 && isDigit(peek(count))) {
            count++;
        }
        return count;
    }

    private boolean skipSpaces() {
        int start = at;
        while (peek(0) == ' ') {
            at++;
        }
        return at > start;
    }

    private boolean skip(char expected) {
        boolean found = peek(0) == expected;
        at += found ? 1 : 0;
        return found;
    }

    private char peek(int ahead) {
        return at + ahead < text.length() ? text.charAt(at + ahead) : 0;
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }

    private BadValue unreadable() {
        return new BadValue(text, "is not a date or time such as 2024-03-31, 02:30:00 or 2024-03-31 02:30:00.5");
    }
}
