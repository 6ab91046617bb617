package datax.connectors.testing.hana.type;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Datetimes as HANA counts them: 100 ns ticks since the Julian 0001-01-01, plus one, so that zero is the empty date and
 * sorts first.
 */
public final class Ticks {
    public static final long EMPTY = 0;
    public static final long SECOND = 10_000_000;
    public static final long DAY = 86_400 * SECOND;

    private static final long DAYS_BEFORE_1970 = 719_164;
    private static final long LAST = 3_652_061 * DAY;
    private static final long MILLIS_PER_DAY = 86_400_000;
    private static final String CLOCK = "(\\d\\d?)(?::?(\\d\\d?)(?::?(\\d\\d?)(?:\\.(\\d*))?)?)?";
    private static final Pattern TIME = Pattern.compile(CLOCK);
    private static final Pattern DATETIME =
            Pattern.compile("(\\d{4})[-/]?(\\d\\d?)[-/]?(\\d\\d?)(?:[ T]?" + CLOCK + ")?");
    private static final Pattern EMPTY_TEXT = Pattern.compile("(0000-?00-?00[ 0:.]*)?");
    private static final Pattern FORMAT_ELEMENT =
            Pattern.compile("YYYY|MM|DD|HH24|MI|SS|FF([1-7])?|[^A-Z]|T", Pattern.CASE_INSENSITIVE);

    private Ticks() {}

    public static long of(LocalDateTime time) {
        long day = time.getLong(ChronoField.EPOCH_DAY) + DAYS_BEFORE_1970;
        return day * DAY + time.toLocalTime().toNanoOfDay() / 100 + 1;
    }

    public static long truncate(long ticks, long unit) {
        return ticks == EMPTY ? EMPTY : (ticks - 1) / unit * unit + 1;
    }

    public static long add(long ticks, long amount) {
        if (ticks == EMPTY || ticks + amount < 1 || ticks + amount > LAST) {
            throw invalid("a result outside the years 1 to 9999");
        }
        return ticks + amount;
    }

    public static long addMonths(long ticks, int months) {
        Calendar day = calendar(ticks);
        long before = day.getTimeInMillis();
        day.add(Calendar.MONTH, months);
        return add(ticks, (day.getTimeInMillis() - before) / MILLIS_PER_DAY * DAY);
    }

    static long parse(String text, Family family) {
        String value = text.strip();
        if (EMPTY_TEXT.matcher(value).matches()) {
            return EMPTY;
        }
        Matcher time = TIME.matcher(value);
        if (family == Family.TIME && time.matches()) {
            return clock(time, 1, text) + 1;
        }
        Matcher parts = DATETIME.matcher(value);
        if (!parts.matches()) {
            throw invalid(text);
        }
        long clock = clock(parts, 4, text);
        return add(family == Family.TIME ? 1 : midnight(parts, text), clock);
    }

    /** Reads a time of day, which may be the empty one or 24:00:00. An empty format stands for the default. */
    public static long parseTime(String text, String format) {
        if (format.isEmpty() || text.isEmpty()) {
            return truncate(parse(text, Family.TIME), SECOND);
        }
        long ticks = truncate(parse(text, format), SECOND);
        return ticks == DAY + 1 ? ticks : (ticks - 1) % DAY + 1;
    }

    /** Reads text by a format of YYYY, MM, DD, HH24, MI, SS and FF. */
    public static long parse(String text, String format) {
        StringBuilder regex = new StringBuilder();
        List<String> order = new ArrayList<>();
        for (String element : elements(format)) {
            if (element.length() == 1) {
                regex.append(Pattern.quote(element));
            } else {
                order.add(element.substring(0, 2));
                regex.append(
                        element.startsWith("FF") ? "(\\d{1,7})" : element.equals("YYYY") ? "(\\d{4})" : "(\\d\\d?)");
            }
        }
        Matcher parts = Pattern.compile(regex.toString()).matcher(text);
        if (!parts.matches()) {
            throw invalid(text);
        }
        Map<String, String> found = new HashMap<>();
        for (int i = 0; i < order.size(); i++) {
            found.put(order.get(i), parts.group(i + 1));
        }
        String canonical = found.getOrDefault("YY", "0001") + "-" + found.getOrDefault("MM", "1") + "-"
                + found.getOrDefault("DD", "1") + " " + found.getOrDefault("HH", "0") + ":"
                + found.getOrDefault("MI", "0") + ":" + found.getOrDefault("SS", "0") + "."
                + found.getOrDefault("FF", "");
        return parse(canonical, Family.DATETIME);
    }

    static String format(long ticks, Kind kind) {
        if (ticks == EMPTY) {
            return "";
        }
        return switch (kind) {
            case DATE -> format(ticks, "YYYY-MM-DD");
            case TIME -> ticks > DAY ? "24:00:00" : format(ticks, "HH24:MI:SS");
            case SECONDDATE -> format(ticks, "YYYY-MM-DD HH24:MI:SS");
            default -> format(ticks, "YYYY-MM-DD HH24:MI:SS.FF7");
        };
    }

    public static String format(long ticks, String format) {
        Calendar day = calendar(ticks);
        long clock = (ticks - 1) % DAY;
        StringBuilder text = new StringBuilder();
        for (String element : elements(format)) {
            String part =
                    switch (element) {
                        case "YYYY" -> digits(day.get(Calendar.YEAR), 4);
                        case "MM" -> digits(day.get(Calendar.MONTH) + 1, 2);
                        case "DD" -> digits(day.get(Calendar.DAY_OF_MONTH), 2);
                        case "HH24" -> digits(clock / SECOND / 3600, 2);
                        case "MI" -> digits(clock / SECOND / 60 % 60, 2);
                        case "SS" -> digits(clock / SECOND % 60, 2);
                        case "FF" -> digits(clock % SECOND, 7);
                        default ->
                            element.length() == 1
                                    ? element
                                    : digits(clock % SECOND, 7).substring(0, element.charAt(2) - '0');
                    };
            text.append(ticks == EMPTY && element.length() > 1 ? "0".repeat(part.length()) : part);
        }
        return text.toString();
    }

    private static List<String> elements(String format) {
        List<String> elements = FORMAT_ELEMENT
                .matcher(format)
                .results()
                .map(element -> element.group().toUpperCase(Locale.ROOT))
                .toList();
        if (String.join("", elements).length() != format.length()) {
            throw SqlError.unsupported("the datetime format " + format);
        }
        return elements;
    }

    private static String digits(long number, int width) {
        String text = Long.toString(Math.abs(number));
        return "0".repeat(width - text.length()) + text;
    }

    private static long midnight(Matcher parts, String text) {
        Calendar day = calendar(1);
        day.clear();
        day.setLenient(false);
        day.set(number(parts, 1), number(parts, 2) - 1, number(parts, 3));
        try {
            return (day.getTimeInMillis() / MILLIS_PER_DAY + DAYS_BEFORE_1970) * DAY + 1;
        } catch (IllegalArgumentException e) {
            throw invalid(text);
        }
    }

    private static long clock(Matcher parts, int hourGroup, String text) {
        int minute = number(parts, hourGroup + 1);
        int second = number(parts, hourGroup + 2);
        String fraction = Objects.requireNonNullElse(parts.group(hourGroup + 3), "") + "0000000";
        long ticks = (number(parts, hourGroup) * 3600L + minute * 60L + second) * SECOND
                + Long.parseLong(fraction.substring(0, 7));
        if (minute > 59 || second > 59 || ticks > DAY) {
            throw invalid(text);
        }
        return ticks;
    }

    private static int number(Matcher parts, int group) {
        return parts.group(group) == null ? 0 : Integer.parseInt(parts.group(group));
    }

    /** GregorianCalendar turns Julian on the same day as HANA does; java.time never does. */
    private static Calendar calendar(long ticks) {
        Calendar day = new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC), Locale.ROOT);
        day.setTimeInMillis(((ticks - 1) / DAY - DAYS_BEFORE_1970) * MILLIS_PER_DAY);
        return day;
    }

    private static SqlError invalid(String text) {
        return new SqlError(SqlError.BAD_DATE, "invalid DATE, TIME or TIMESTAMP value: " + text);
    }
}
