package datax.connectors.mysql;

import datax.connectors.jdbc.type.Mapping;
import datax.connectors.jdbc.type.NumberMappings;
import datax.connectors.jdbc.type.StringMappings;
import datax.connectors.row.type.FieldType.Kind;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.JobZone;
import datax.connectors.row.value.NoValue;
import datax.connectors.row.value.Values;
import datax.connectors.row.value.WallClock;
import datax.connectors.row.value.WallClockText;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The mappings of MySQL's dates and times. The zero date is the empty date. What is no date or time of day at all, such as
 * {@code 2024-02-00} or {@code -30:00:00}, travels as the server's own text, so that a target takes it as it is or refuses it.
 */
final class MySqlTimes {
    private static final String ZERO_DATE = "0000-00-00";

    /** A TIMESTAMP is bound as seconds since 1970, of which 0 stands for the zero date. The session's zone has no gaps. */
    static final String INSTANT_PLACEHOLDER =
            "REPLACE(FROM_UNIXTIME(?), FROM_UNIXTIME(0), '" + ZERO_DATE + " 00:00:00')";

    private static final Pattern PARTIAL_DATE = Pattern.compile(
            "(?<date>0000-\\d\\d-\\d\\d|\\d{4}-00-\\d\\d|\\d{4}-\\d\\d-00)(?: (?<time>\\d\\d:\\d\\d:\\d\\d(?:\\.\\d+)?))?");
    private static final Pattern LONG_TIME =
            Pattern.compile("(?<sign>-?)(?<hours>\\d{2,3})(?<rest>:\\d\\d:\\d\\d(?:\\.\\d+)?)");
    private static final int MAX_HOURS = 838;

    private final Kind kind;
    private final int fractionDigits;
    private final JobZone zone;

    private MySqlTimes(Kind kind, int fractionDigits, JobZone zone) {
        this.kind = kind;
        this.fractionDigits = fractionDigits;
        this.zone = zone;
    }

    static Mapping<?> mapping(Kind kind, int fractionDigits, JobZone zone) {
        MySqlTimes times = new MySqlTimes(kind, fractionDigits, zone);
        if (kind == Kind.TIMESTAMPTZ) {
            return NumberMappings.decimal(times::toEpochSeconds)
                    .readingBy(MySqlTimes::readInstant)
                    .withEmptyDate("0");
        }
        if (kind == Kind.TIME) {
            return StringMappings.text(times::toTime).readingBy(MySqlTimes::readTime);
        }
        return StringMappings.text(times::toDate)
                .readingBy(kind == Kind.DATE ? MySqlTimes::readDate : MySqlTimes::readDateTime)
                .withEmptyDate(ZERO_DATE);
    }

    private static @Nullable Object readDate(ResultSet row, int index) throws SQLException {
        String text = row.getString(index);
        return text != null && text.startsWith(ZERO_DATE) && WallClockText.isZeroDate(text)
                ? NoValue.EMPTY_DATE
                : parsedOrAsItIs(text);
    }

    /** The driver's text of a real date and time goes through the JVM's zone, so that is only for the others. */
    private static @Nullable Object readDateTime(ResultSet row, int index) throws SQLException, BadValue {
        try {
            LocalDateTime time = row.getObject(index, LocalDateTime.class);
            if (time == null) {
                return readDate(row, index);
            }
            return time.getYear() == 0
                    ? time.toLocalDate() + " "
                            + WallClock.time(time.toLocalTime().toNanoOfDay())
                    : WallClock.of(time);
        } catch (SQLDataException | DateTimeException e) {
            return row.getString(index);
        }
    }

    private static @Nullable Object readTime(ResultSet row, int index) throws SQLException {
        return parsedOrAsItIs(row.getString(index));
    }

    private static @Nullable Object readInstant(ResultSet row, int index) throws SQLException {
        BigDecimal seconds = row.getBigDecimal(index);
        if (seconds == null) {
            return null;
        }
        return seconds.signum() == 0
                ? NoValue.EMPTY_DATE
                : Instant.ofEpochSecond(0, seconds.movePointRight(9).longValueExact());
    }

    private static @Nullable Object parsedOrAsItIs(@Nullable String text) {
        try {
            return text == null ? null : WallClockText.parse(text);
        } catch (BadValue e) {
            return text;
        }
    }

    private String toDate(Object value) throws BadValue {
        Matcher partial = value instanceof String && ((String) value).contains("00")
                ? PARTIAL_DATE.matcher((String) value)
                : null;
        if (partial == null || !partial.matches()) {
            return Values.wallClock(value, zone)
                    .as(kind)
                    .withinFraction(fractionDigits)
                    .toString();
        }
        WallClock time = timeOfDay(Objects.toString(partial.group("time"), "00:00:00"));
        if (kind == Kind.DATE && time.nanoOfDay() != 0) {
            throw new BadValue((String) value, "has a time of day, which a date cannot hold. Use a DATETIME");
        }
        return kind == Kind.DATE ? partial.group("date") : partial.group("date") + " " + time;
    }

    private String toTime(Object value) throws BadValue {
        Matcher parts = value instanceof String ? LONG_TIME.matcher((String) value) : null;
        if (parts == null || !parts.matches()) {
            return Values.wallClock(value, zone)
                    .as(kind)
                    .withinFraction(fractionDigits)
                    .toString();
        }
        if (Integer.parseInt(parts.group("hours")) > MAX_HOURS) {
            throw new BadValue((String) value, "is beyond the " + MAX_HOURS + " hours that a TIME holds");
        }
        return parts.group("sign")
                + parts.group("hours")
                + timeOfDay("00" + parts.group("rest")).toString().substring(2);
    }

    private WallClock timeOfDay(String text) throws BadValue {
        return Values.wallClock(text, zone).withinFraction(fractionDigits);
    }

    /** Beyond its range FROM_UNIXTIME gives NULL, and no error. */
    private BigDecimal toEpochSeconds(Object value) throws BadValue {
        Instant instant = Values.instant(value, zone);
        JobZone.UTC.wallClock(instant).withinFraction(fractionDigits);
        if (instant.getEpochSecond() < 1 || instant.getEpochSecond() > Integer.MAX_VALUE) {
            throw new BadValue(
                    Values.text(instant),
                    "is outside the range of a TIMESTAMP, from 1970 to January 2038. Use a DATETIME");
        }
        return BigDecimal.valueOf(instant.getEpochSecond() * 1_000_000 + instant.getNano() / 1000, 6);
    }
}
