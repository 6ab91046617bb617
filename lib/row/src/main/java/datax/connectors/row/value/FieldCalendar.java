package datax.connectors.row.value;

import datax.connectors.row.type.FieldType.Kind;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;

/**
 * Converts between wall-clock fields and the epoch milliseconds of java.util.Date, which DataX and JDBC use. That is
 * not java.time's count: it is Julian before October 1582, and knows no local mean times. Not thread-safe.
 */
public final class FieldCalendar {
    private static final int NANOS_PER_MILLI = 1_000_000;

    private final Calendar calendar;

    public FieldCalendar(TimeZone zone) {
        calendar = new GregorianCalendar(zone, Locale.ROOT);
    }

    /** A time of day lands on the first day of 1970. Fields that do not exist in this zone roll forward. */
    public long epochMillis(WallClock value) {
        calendar.clear();
        if (value.kind() != Kind.TIME) {
            calendar.set(value.year(), value.month() - 1, value.day());
        }
        int second = value.secondOfDay();
        calendar.set(Calendar.HOUR_OF_DAY, second / 3600);
        calendar.set(Calendar.MINUTE, second / 60 % 60);
        calendar.set(Calendar.SECOND, second % 60);
        return calendar.getTimeInMillis() + value.nano() / NANOS_PER_MILLI;
    }

    public WallClock wallClock(long epochMillis, Kind type) throws BadValue {
        calendar.setTimeInMillis(epochMillis);
        long second = calendar.get(Calendar.HOUR_OF_DAY) * 3600L
                + calendar.get(Calendar.MINUTE) * 60L
                + calendar.get(Calendar.SECOND);
        long nanoOfDay =
                second * WallClock.NANOS_PER_SECOND + (long) calendar.get(Calendar.MILLISECOND) * NANOS_PER_MILLI;
        if (type == Kind.TIME) {
            return WallClock.time(nanoOfDay);
        }
        int year = calendar.get(Calendar.ERA) == GregorianCalendar.AD
                ? calendar.get(Calendar.YEAR)
                : 1 - calendar.get(Calendar.YEAR);
        WallClock date = WallClock.date(year, calendar.get(Calendar.MONTH) + 1, calendar.get(Calendar.DAY_OF_MONTH));
        return type == Kind.DATE ? date : date.at(nanoOfDay);
    }
}
