package datax.connectors.hana;

import datax.connectors.jdbc.type.Mapping;
import datax.connectors.row.type.FieldType.Kind;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.FieldCalendar;
import datax.connectors.row.value.JobZone;
import datax.connectors.row.value.NoValue;
import datax.connectors.row.value.Values;
import datax.connectors.row.value.WallClock;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDate;
import java.util.Date;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * The mapping of HANA's dates and times. Of the driver's accessors, only those that take a UTC calendar are exact: the
 * others go through the JVM's zone, and move a time that daylight saving skips there.
 */
final class WallClockMapping {
    private static final TimeZone UTC = TimeZone.getTimeZone("UTC");
    private static final long MILLIS_PER_DAY = 86_400_000;
    private static final long GREGORIAN_START = LocalDate.of(1582, 10, 15).toEpochDay() * MILLIS_PER_DAY;

    private final Kind type;
    private final int fractionDigits;
    private final JobZone zone;
    private final UtcCalendar forDriver = new UtcCalendar();
    private final FieldCalendar julian = new FieldCalendar(UTC);

    WallClockMapping(Kind type, int fractionDigits, JobZone zone) {
        this.type = type;
        this.fractionDigits = fractionDigits;
        this.zone = zone;
    }

    Mapping<WallClock> mapping() {
        return new Mapping<>(
                        Types.TIMESTAMP, type == Kind.TIME ? this::readTime : this::readDate, this::convert, this::bind)
                .withEmptyDate("");
    }

    @SuppressWarnings("JavaUtilDate")
    private @Nullable Object readDate(ResultSet row, int index) throws SQLException, BadValue {
        Date value = type == Kind.DATE ? row.getDate(index, forDriver) : row.getTimestamp(index, forDriver);
        if (value == null) {
            return null;
        }
        long millis = value.getTime();
        WallClock date;
        if (millis >= GREGORIAN_START) {
            date = forDriver.dateOf(Math.floorDiv(millis, MILLIS_PER_DAY));
        } else if (isEmpty(row, index)) {
            return NoValue.EMPTY_DATE;
        } else {
            date = julian.wallClock(millis, Kind.DATE);
        }
        if (type == Kind.DATE) {
            return date;
        }
        long second = Math.floorMod(millis, MILLIS_PER_DAY) / 1000;
        return date.at(second * WallClock.NANOS_PER_SECOND + ((Timestamp) value).getNanos());
    }

    @SuppressWarnings("JavaUtilDate")
    private @Nullable Object readTime(ResultSet row, int index) throws SQLException, BadValue {
        Time value = row.getTime(index, forDriver);
        if (value == null) {
            return null;
        }
        long millis = value.getTime();
        boolean mayBeEmpty = millis <= 0 || millis >= MILLIS_PER_DAY - 1000;
        return mayBeEmpty && isEmpty(row, index) ? NoValue.EMPTY_DATE : WallClock.time(millis * 1_000_000);
    }

    /** The other accessors make up a value for the empty date. */
    private static boolean isEmpty(ResultSet row, int index) throws SQLException {
        return row.getString(index).isEmpty();
    }

    private WallClock convert(Object given) throws BadValue {
        WallClock value = Values.wallClock(given, zone).as(type).withinFraction(fractionDigits);
        if (value.year() == 1582 && value.month() == 10 && value.day() > 4 && value.day() < 15) {
            throw new BadValue(value.toString(), "is one of the ten days that HANA's calendar skips in October 1582");
        }
        return value;
    }

    private void bind(PreparedStatement statement, int index, WallClock value) throws SQLException {
        if (type == Kind.TIME) {
            statement.setString(index, value.toString());
            return;
        }
        long millis = value.year() > 1582
                ? LocalDate.of(value.year(), value.month(), value.day()).toEpochDay() * MILLIS_PER_DAY
                        + value.secondOfDay() * 1000L
                : julian.epochMillis(value);
        if (type == Kind.DATE) {
            statement.setDate(index, new java.sql.Date(millis), forDriver);
        } else {
            Timestamp timestamp = new Timestamp(millis);
            timestamp.setNanos(value.nano());
            statement.setTimestamp(index, timestamp, forDriver);
        }
    }
}
