package datax.connectors.format;

import datax.connectors.row.type.FieldType.Kind;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.Values;
import datax.connectors.row.value.WallClock;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;

/** Dates and times as formats with schemas count them: in days or fractions of a second, from 1970 or from midnight. */
public final class EpochCounts {
    public static final int MILLIS = 3;
    public static final int MICROS = 6;
    public static final int NANOS = 9;

    private static final long SECONDS_PER_DAY = 86_400;
    private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

    private final long unitsPerSecond;
    private final long nanosPerUnit;

    /** For units of so many digits after the second. */
    public EpochCounts(int digits) {
        unitsPerSecond = BigInteger.TEN.pow(digits).longValue();
        nanosPerUnit = WallClock.NANOS_PER_SECOND / unitsPerSecond;
    }

    public static long days(Object date) throws BadValue {
        return ((WallClock) date).toLocalDate().toEpochDay();
    }

    static WallClock date(long days) throws BadValue {
        return date(days, days);
    }

    /** For a time, a timestamp or an instant that has no finer digits. A timestamp counts as if it were in UTC. */
    public long count(Object value) throws BadValue {
        if (value instanceof Instant) {
            Instant instant = (Instant) value;
            return instant.getEpochSecond() * unitsPerSecond + instant.getNano() / nanosPerUnit;
        }
        WallClock time = (WallClock) value;
        if (time.isEndOfDay()) {
            throw new BadValue(
                    time.toString(),
                    "is past the last time of day that this format holds. Give the column the type string");
        }
        long days = time.kind() == Kind.TIME ? 0 : days(time);
        return days * SECONDS_PER_DAY * unitsPerSecond + time.nanoOfDay() / nanosPerUnit;
    }

    WallClock time(Object count) throws BadValue {
        return WallClock.time(Values.integer(count, 0, SECONDS_PER_DAY * unitsPerSecond) * nanosPerUnit);
    }

    WallClock timestamp(long count) throws BadValue {
        long unitsPerDay = SECONDS_PER_DAY * unitsPerSecond;
        return date(Math.floorDiv(count, unitsPerDay), count).at(Math.floorMod(count, unitsPerDay) * nanosPerUnit);
    }

    Instant instant(long count) throws BadValue {
        return timestamp(count).toLocalDateTime().toInstant(ZoneOffset.UTC);
    }

    private static WallClock date(long days, long count) throws BadValue {
        if (days < FIRST_DAY || days > LAST_DAY) {
            throw new BadValue(Long.toString(count), "is not a date from year 1 to 9999");
        }
        return WallClock.of(LocalDate.ofEpochDay(days));
    }
}
