package datax.connectors.row.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import datax.connectors.row.type.FieldType.Kind;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.Year;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A date, a time of day, or both, as the fields that a person would write down. It has no zone and no calendar, so it
 * also holds what databases store and java.time cannot: the time 24:00:00, and Julian leap days such as 1500-02-29.
 */
public final class WallClock {
    public static final long NANOS_PER_SECOND = 1_000_000_000L;

    /** The longest text that {@link #print} writes. */
    public static final int MAX_TEXT_LENGTH = 29;

    private static final Kind[] KINDS = Kind.values();
    private static final int SECONDS_PER_DAY = 86_400;
    private static final long NANOS_PER_DAY = SECONDS_PER_DAY * NANOS_PER_SECOND;
    private static final int LAST_JULIAN_YEAR = 1582;
    private static final int SHORTEST_MONTH = 28;

    // They are not final for the same reason as the fields of Row.
    private Kind kind;
    private int date;
    private long nanoOfDay;

    /** The date is the number yyyymmdd. */
    private WallClock(Kind kind, int date, long nanoOfDay) {
        this.kind = kind;
        this.date = date;
        this.nanoOfDay = nanoOfDay;
    }

    public static WallClock date(int year, int month, int day) throws BadValue {
        if (year < 1 || year > 9999 || month < 1 || month > 12 || day < 1 || isBeyondMonth(year, month, day)) {
            throw new BadValue(
                    String.format(Locale.ROOT, "%04d-%02d-%02d", year, month, day),
                    year < 1 || year > 9999 ? "is not a date from year 1 to 9999" : "is not a date that exists");
        }
        return new WallClock(Kind.DATE, year * 10_000 + month * 100 + day, 0);
    }

    private static boolean isBeyondMonth(int year, int month, int day) {
        return day > SHORTEST_MONTH
                && day > Month.of(month).length(year <= LAST_JULIAN_YEAR ? year % 4 == 0 : Year.isLeap(year));
    }

    /** A time of day from 00:00:00 to 24:00:00. */
    public static WallClock time(long nanoOfDay) throws BadValue {
        if (nanoOfDay < 0 || nanoOfDay > NANOS_PER_DAY) {
            throw new BadValue(nanoOfDay + " nanoseconds are not a time of day");
        }
        return new WallClock(Kind.TIME, 0, nanoOfDay);
    }

    public static WallClock of(LocalDate date) throws BadValue {
        return date(date.getYear(), date.getMonthValue(), date.getDayOfMonth());
    }

    public static WallClock of(LocalDateTime time) throws BadValue {
        return of(time.toLocalDate()).at(time.toLocalTime().toNanoOfDay());
    }

    /** This date at a time of day. 24:00:00 is the start of the next day. */
    public WallClock at(long nanos) throws BadValue {
        if ((nanos < 0 || nanos >= NANOS_PER_DAY) && time(nanos).isEndOfDay()) {
            return of(toLocalDate().plusDays(1)).at(0);
        }
        return new WallClock(Kind.TIMESTAMP, date, nanos);
    }

    public Kind kind() {
        return kind;
    }

    public int year() {
        return date / 10_000;
    }

    public int month() {
        return date / 100 % 100;
    }

    public int day() {
        return date % 100;
    }

    public long nanoOfDay() {
        return nanoOfDay;
    }

    public int secondOfDay() {
        return (int) (nanoOfDay / NANOS_PER_SECOND);
    }

    public int nano() {
        return (int) (nanoOfDay % NANOS_PER_SECOND);
    }

    public boolean isEndOfDay() {
        return secondOfDay() == SECONDS_PER_DAY;
    }

    /** The value in two numbers, for code in another class loader. */
    @SuppressWarnings("EnumOrdinal") // Both ends come from one release.
    public long[] pack() {
        return new long[] {(long) kind.ordinal() << Integer.SIZE | date, nanoOfDay};
    }

    public static WallClock unpack(long[] packed) {
        return new WallClock(KINDS[(int) (packed[0] >> Integer.SIZE)], (int) packed[0], packed[1]);
    }

    /** The same value as another kind, where nothing is lost or made up but the midnight of a date. */
    public WallClock as(Kind target) throws BadValue {
        if (kind == target) {
            return this;
        }
        if (kind == Kind.TIME) {
            throw new BadValue(toString(), "has no date");
        }
        if (target == Kind.TIME) {
            // Stock readers put a time of day on the first day of 1970.
            if (kind == Kind.DATE || date != 1970_01_01) {
                throw new BadValue(toString(), "has a date, which a time of day cannot hold");
            }
            return time(nanoOfDay);
        }
        if (nanoOfDay != 0) {
            throw new BadValue(toString(), "has a time of day, which a date cannot hold. Use a timestamp");
        }
        return new WallClock(target, date, 0);
    }

    /** This value, if it needs no more than so many digits after the second. */
    public WallClock withinFraction(int digits) throws BadValue {
        if (fractionDigits() > digits) {
            throw new BadValue(toString(), "has more than " + digits + " digits after the second");
        }
        return this;
    }

    public LocalDate toLocalDate() throws BadValue {
        try {
            return LocalDate.of(year(), month(), day());
        } catch (DateTimeException e) {
            throw new BadValue(toString(), "is not a date of the Gregorian calendar");
        }
    }

    public LocalDateTime toLocalDateTime() throws BadValue {
        return as(Kind.TIMESTAMP).toLocalDate().atTime(LocalTime.ofNanoOfDay(nanoOfDay));
    }

    /** Writes the value in ASCII with {@code separator} between date and time, and returns where it ends. */
    public int print(byte[] text, int start, char separator) {
        int at = start;
        if (kind != Kind.TIME) {
            at = printPair(year() / 100, text, at);
            at = printPair(year() % 100, text, at);
            text[at++] = '-';
            at = printPair(month(), text, at);
            text[at++] = '-';
            at = printPair(day(), text, at);
        }
        if (kind == Kind.DATE) {
            return at;
        }
        if (kind == Kind.TIMESTAMP) {
            text[at++] = (byte) separator;
        }
        int second = secondOfDay();
        at = printPair(second / 3600, text, at);
        text[at++] = ':';
        at = printPair(second / 60 % 60, text, at);
        text[at++] = ':';
        at = printPair(second % 60, text, at);
        if (nano() == 0) {
            return at;
        }
        text[at++] = '.';
        for (int i = at + 8, rest = nano(); i >= at; i--, rest /= 10) {
            text[i] = (byte) ('0' + rest % 10);
        }
        return at + fractionDigits();
    }

    /** The value in ISO 8601. */
    public String toIsoString() {
        return toString('T');
    }

    /** The value as SQL writes it, with a space between date and time. */
    @Override
    public String toString() {
        return toString(' ');
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof WallClock && toString().equals(other.toString());
    }

    @Override
    public int hashCode() {
        return Objects.hash(date, nanoOfDay);
    }

    private String toString(char separator) {
        byte[] text = new byte[MAX_TEXT_LENGTH];
        return new String(text, 0, print(text, 0, separator), ISO_8859_1);
    }

    /** The digits that it needs after the second. */
    public int fractionDigits() {
        int digits = nano() == 0 ? 0 : 9;
        for (int rest = nano(); digits > 0 && rest % 10 == 0; rest /= 10) {
            digits--;
        }
        return digits;
    }

    private static int printPair(int number, byte[] text, int at) {
        text[at] = (byte) ('0' + number / 10);
        text[at + 1] = (byte) ('0' + number % 10);
        return at + 2;
    }
}
