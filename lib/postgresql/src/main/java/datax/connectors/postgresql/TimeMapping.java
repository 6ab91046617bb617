package datax.connectors.postgresql;

import datax.connectors.jdbc.type.Mapping;
import datax.connectors.row.type.FieldType.Kind;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.JobZone;
import datax.connectors.row.value.Values;
import datax.connectors.row.value.WallClock;
import datax.connectors.row.value.WallClockText;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The mapping of PostgreSQL's dates and times. Those outside the years 1 to 9999 travel as the server's own text, such as
 * {@code infinity} or {@code 0044-03-15 BC}, so that a target either takes them as they are or refuses them.
 */
final class TimeMapping {
    private static final Pattern INFINITE = Pattern.compile("(?i)-?infinity");
    private static final String FAR_DATE = "(?<year>\\d{4,7})-(?<month>\\d\\d)-(?<day>\\d\\d)";
    private static final Pattern FAR_VALUE = Pattern.compile(
            FAR_DATE + "(?: (?<time>\\d\\d:\\d\\d:\\d\\d(?:\\.\\d+)?)(?<offset>[-+]\\d\\d(?::\\d\\d){0,2})?)?(?: BC)?");
    private static final Pattern OFFSET = Pattern.compile("(?i)(?:Z|UTC|GMT|(?<amount>[-+]\\d\\d?(?::?\\d\\d){0,2}))$");
    private static final DateTimeFormatter DATE = new DateTimeFormatterBuilder()
            .appendValue(ChronoField.YEAR_OF_ERA, 4, 8, SignStyle.NOT_NEGATIVE)
            .appendPattern("-MM-dd")
            .toFormatter(Locale.ROOT);
    private static final DateTimeFormatter TIMESTAMP = new DateTimeFormatterBuilder()
            .append(DATE)
            .appendPattern(" HH:mm:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 6, true)
            .toFormatter(Locale.ROOT);

    private final Kind kind;
    private final int fractionDigits;
    private final JobZone zone;

    private TimeMapping(Kind kind, int fractionDigits, JobZone zone) {
        this.kind = kind;
        this.fractionDigits = fractionDigits;
        this.zone = zone;
    }

    static Mapping<Object> of(PostgresType type, JobZone zone) {
        TimeMapping mapping = new TimeMapping(type.elementKind(), type.fractionDigits(), zone);
        Mapping.Reader reader =
                mapping.kind == Kind.TIMESTAMPTZ ? TimeMapping::readInstant : TimeMapping::readWallClock;
        return new Mapping<>(Types.OTHER, reader, mapping::convert, PreparedStatement::setObject);
    }

    /** The server would give a time without an offset the one that its session has today. */
    static String convertTimeWithOffset(String text, int fractionDigits, JobZone zone) throws BadValue {
        Matcher suffix = OFFSET.matcher(text.trim());
        boolean hasOffset = suffix.find();
        Object time = WallClockText.parse(suffix.replaceFirst(""));
        if (!(time instanceof WallClock) || ((WallClock) time).kind() != Kind.TIME) {
            throw new BadValue(text, "is not a time of day with an offset, such as 10:30:00+02");
        }
        Optional<ZoneOffset> offset = hasOffset ? Optional.of(parseOffset(text)) : zone.getFixedOffset();
        if (!offset.isPresent()) {
            throw new BadValue(
                            text,
                            "has no offset, which a timetz needs. Set timeZone to a fixed offset, such as \"UTC\" or \"+02:00\"")
                    .needingOption();
        }
        return ((WallClock) time).withinFraction(fractionDigits)
                + offset.get().getId().replace("Z", "+00:00");
    }

    /** Returns the day after a converted date. */
    static String getNextDay(String date) {
        Matcher parts = FAR_VALUE.matcher(date);
        if (!parts.matches()) {
            return date;
        }
        LocalDate next = parseDate(parts).plusDays(1);
        return DATE.format(next) + formatEra(next.getYear());
    }

    private static ZoneOffset parseOffset(String text) throws BadValue {
        Matcher suffix = OFFSET.matcher(text.trim());
        String amount = suffix.find() ? suffix.group("amount") : null;
        try {
            return amount == null ? ZoneOffset.UTC : ZoneOffset.of(amount.replaceFirst("^(.)(\\d:)", "$10$2"));
        } catch (DateTimeException e) {
            throw new BadValue(text, "has an invalid offset");
        }
    }

    private static LocalDate parseDate(Matcher parts) {
        int year = Integer.parseInt(parts.group("year"));
        ChronoField.YEAR_OF_ERA.checkValidValue(year);
        return LocalDate.of(
                parts.group().endsWith("BC") ? 1 - year : year,
                Integer.parseInt(parts.group("month")),
                Integer.parseInt(parts.group("day")));
    }

    private static String formatEra(int year) {
        return year < 1 ? " BC" : "";
    }

    /** The driver's other accessors go through the JVM's zone and the Julian calendar. */
    private static @Nullable Object readWallClock(ResultSet row, int index) throws SQLException, BadValue {
        String text = row.getString(index);
        return text == null || mayBeFar(text) ? text : WallClockText.parse(text);
    }

    private static @Nullable Object readInstant(ResultSet row, int index) throws SQLException, BadValue {
        String text = row.getString(index);
        if (text == null || text.endsWith("infinity")) {
            return text;
        }
        if (!mayBeFar(text) && !isInFirstOrLastYear(text)) {
            return WallClockText.parse(text);
        }
        OffsetDateTime time = row.getObject(index, OffsetDateTime.class).withOffsetSameInstant(ZoneOffset.UTC);
        if (time.getYear() >= 1 && time.getYear() <= 9999) {
            return time.toInstant();
        }
        return TIMESTAMP.format(time) + "+00" + formatEra(time.getYear());
    }

    private static boolean mayBeFar(String text) {
        return text.endsWith("BC") || text.endsWith("y") || text.endsWith("Y") || text.indexOf('-') > 4;
    }

    /** There, the year in the session's zone may not be the year in UTC. */
    private static boolean isInFirstOrLastYear(String text) {
        return text.startsWith("0001") || text.startsWith("9999");
    }

    private boolean isFarValueOfColumnType(Matcher parts) {
        return parts.matches()
                && (parts.group("offset") != null) == (kind == Kind.TIMESTAMPTZ)
                && (kind != Kind.DATE || parts.group("time") == null);
    }

    /** An instant is moved to UTC, since the server prints those in arrays and ranges in the session's zone. */
    private String convertFarValue(Matcher parts) throws BadValue {
        LocalDateTime time;
        try {
            time = parseDate(parts).atStartOfDay();
        } catch (DateTimeException e) {
            throw new BadValue(parts.group(), "is not a date");
        }
        if (parts.group("time") != null) {
            time = time.plusNanos(Values.wallClock(parts.group("time"), zone)
                    .withinFraction(fractionDigits)
                    .nanoOfDay());
        }
        if (kind != Kind.TIMESTAMPTZ) {
            return (kind == Kind.DATE ? DATE : TIMESTAMP).format(time) + formatEra(time.getYear());
        }
        time = time.minusSeconds(parseOffset(parts.group("offset")).getTotalSeconds());
        return TIMESTAMP.format(time) + "+00" + formatEra(time.getYear());
    }

    private Object convert(Object value) throws BadValue {
        String text = value instanceof String && kind != Kind.TIME ? (String) value : "";
        if (mayBeFar(text) || (kind == Kind.TIMESTAMPTZ && isInFirstOrLastYear(text))) {
            if (INFINITE.matcher(text).matches()) {
                return text.toUpperCase(Locale.ROOT);
            }
            Matcher parts = FAR_VALUE.matcher(text);
            if (isFarValueOfColumnType(parts)) {
                return convertFarValue(parts);
            }
        }
        if (kind != Kind.TIMESTAMPTZ) {
            return Values.wallClock(value, zone).as(kind).withinFraction(fractionDigits);
        }
        return JobZone.UTC.wallClock(Values.instant(value, zone)).withinFraction(fractionDigits) + "+00";
    }
}
