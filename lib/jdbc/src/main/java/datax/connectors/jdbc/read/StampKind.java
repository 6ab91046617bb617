package datax.connectors.jdbc.read;

import static java.util.stream.Collectors.toList;

import datax.connectors.row.type.FieldType;
import datax.connectors.row.type.FieldType.Kind;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.JobZone;
import datax.connectors.row.value.Values;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** What the values of a change column mean. */
enum StampKind {
    /** One of the database's own date types. */
    NATIVE,
    /** Text or a number of the form yyyymmdd. */
    DAY_DIGITS,
    /** Text or a number of the form yyyymmddhhmmss, perhaps with a fraction. */
    SECOND_DIGITS,
    /** A number that only grows, or digits of one width. */
    COUNTER;

    private static final Pattern DIGITS = Pattern.compile("\\d{8}(\\d{6}(\\.\\d+)?)?");

    /**
     * Judges by distinct values that are not initial. Most of a counter's are no dates, and a few of a date column's may
     * be none. A tie goes to the dates, since a date taken for a counter would let 99991231 become the watermark.
     */
    static StampKind of(List<String> values) {
        List<String> times = values.stream()
                .filter(value ->
                        DIGITS.matcher(value).matches() && timeOf(value).isPresent())
                .collect(toList());
        if (2 * times.size() < values.size()) {
            return COUNTER;
        }
        return times.stream().allMatch(time -> time.length() == 8) ? DAY_DIGITS : SECOND_DIGITS;
    }

    static Optional<LocalDateTime> timeOf(String stamp) {
        try {
            return Optional.of(Values.wallClock(stamp, JobZone.UTC).toLocalDateTime());
        } catch (BadValue e) {
            return Optional.empty();
        }
    }

    /** The latest stamp of this kind and type that is not after the time. */
    String stampAt(LocalDateTime time, FieldType type) {
        LocalDateTime valid = time.getYear() < 1 ? LocalDateTime.of(1, 1, 1, 0, 0) : time;
        if (this == DAY_DIGITS || type.kind() == Kind.DATE) {
            return DateTimeFormatter.BASIC_ISO_DATE.format(valid);
        }
        int digits = Math.min(type.kind() == Kind.DECIMAL && !type.isFixedDecimal() ? 7 : type.scale(), 7);
        String fraction = digits == 0
                ? ""
                : String.format(Locale.ROOT, ".%09d", valid.get(ChronoField.NANO_OF_SECOND))
                        .substring(0, 1 + digits);
        return DateTimeFormatter.ofPattern(this == NATIVE ? "uuuu-MM-dd HH:mm:ss" : "uuuuMMddHHmmss", Locale.ROOT)
                        .format(valid)
                + fraction;
    }
}
