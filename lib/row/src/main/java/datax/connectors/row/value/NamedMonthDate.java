package datax.connectors.row.value;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A date whose month is a word, in English or German: {@code 2 Mar 2026}, {@code 02-MAR-2026}, {@code March 2, 2026}. */
final class NamedMonthDate {
    private static final String MONTH = "(?<month>\\p{L}{3,9})\\.?";
    private static final String YEAR = "(?<year>\\d{4})(?!\\d),?";
    private static final List<Pattern> FORMS = Arrays.asList(
            Pattern.compile("(?<day>\\d\\d?)\\.?[-/ ]?" + MONTH + "[-/ ]?" + YEAR),
            Pattern.compile(MONTH + " (?<day>\\d\\d?),? " + YEAR));

    /** For each month its names, which may be cut short after three letters. */
    private static final List<String> NAMES = Arrays.asList(
            " january januar",
            " february februar",
            " march m\u00e4rz mrz",
            " april",
            " may mai",
            " june juni",
            " july juli",
            " august",
            " september",
            " october oktober",
            " november",
            " december dezember");

    final WallClock date;

    /** How many characters of the text it takes. */
    final int length;

    private NamedMonthDate(WallClock date, int length) {
        this.date = date;
        this.length = length;
    }

    static Optional<NamedMonthDate> atStartOf(String text) throws BadValue {
        for (Pattern form : FORMS) {
            Matcher parts = form.matcher(text);
            int month = parts.lookingAt() ? monthOf(parts.group("month")) : 0;
            if (month > 0) {
                WallClock date = WallClock.date(
                        Integer.parseInt(parts.group("year")), month, Integer.parseInt(parts.group("day")));
                return Optional.of(new NamedMonthDate(date, parts.end()));
            }
        }
        return Optional.empty();
    }

    /** From 1 to 12, or 0 for any other word. */
    private static int monthOf(String word) {
        String start = " " + word.toLowerCase(Locale.ROOT);
        for (int i = 0; i < NAMES.size(); i++) {
            if (NAMES.get(i).contains(start)) {
                return i + 1;
            }
        }
        return 0;
    }
}
