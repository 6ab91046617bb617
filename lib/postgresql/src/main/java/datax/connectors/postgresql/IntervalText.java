package datax.connectors.postgresql;

import datax.connectors.row.value.BadValue;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Parses an interval into the months, days and microseconds that the server stores, and prints those in ISO 8601. The server
 * would round a fraction of any unit, and take a number without a unit for seconds.
 */
final class IntervalText {
    private static final String NUMBER = "[-+]?(?:\\d{1,20}(?:\\.\\d{0,30})?|\\.\\d{1,30})";
    private static final Pattern ISO_PART = Pattern.compile("(" + NUMBER + ")([ymwdhs])|t");
    private static final Pattern ISO_ALTERNATIVE = Pattern.compile("^p(\\d{4})-(\\d\\d)-(\\d\\d)(?:t(?=\\d\\d:)|$)");

    /** In the SQL standard, a leading minus applies to all fields. In PostgreSQL it applies to one, so it is refused. */
    private static final Pattern UNITLESS_DAYS =
            Pattern.compile("(?<!\\S)(\\+?\\d{1,20}|(?<= )-\\d{1,20}(?= [-+])) (?=[-+]?\\d+:)");

    private static final Pattern PART = Pattern.compile("[\\s,@]*+(?:"
            + "(?<sign>[-+]?)(?<major>\\d{1,20})"
            + "(?::(?<minutes>[0-5]?\\d)(?::(?<seconds>[0-5]?\\d(?:\\.\\d{1,30})?))?|-(?<months>1[01]|0?\\d))(?!\\S)"
            + "|(?<amount>" + NUMBER + ")\\s*+(?<unit>[a-z]++))");

    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final long MICROS_PER_MINUTE = 60 * MICROS_PER_SECOND;
    private static final long MICROS_PER_HOUR = 60 * MICROS_PER_MINUTE;
    private static final int MONTHS = 0;
    private static final int DAYS = 1;
    private static final int MICROS = 2;

    private static final Map<String, Unit> UNITS_BY_NAME = new ConcurrentHashMap<>();

    private enum Unit {
        MILLENNIUM("mils?|millennium|millennia|millenniums", MONTHS, 12_000),
        CENTURY("c|cent|century|centuries", MONTHS, 1200),
        DECADE("decs?|decades?", MONTHS, 120),
        YEAR("y|yrs?|years?", MONTHS, 12),
        MONTH("mons?|months?", MONTHS, 1),
        WEEK("w|weeks?", DAYS, 7),
        DAY("d|days?", DAYS, 1),
        HOUR("h|hrs?|hours?", MICROS, MICROS_PER_HOUR),
        MINUTE("m|mins?|minutes?", MICROS, MICROS_PER_MINUTE),
        SECOND("s|secs?|seconds?", MICROS, MICROS_PER_SECOND),
        MILLISECOND("ms|msecs?|mseconds?|milliseconds?", MICROS, 1000),
        MICROSECOND("us|usecs?|useconds?|microseconds?", MICROS, 1);

        final Pattern names;
        final int fieldIndex;
        final long factor;

        Unit(String names, int fieldIndex, long factor) {
            this.names = Pattern.compile(names);
            this.fieldIndex = fieldIndex;
            this.factor = factor;
        }
    }

    private final String text;
    private final BigDecimal[] fields = {BigDecimal.ZERO, BigDecimal.ZERO, BigDecimal.ZERO};
    private final Set<Unit> usedUnits = EnumSet.noneOf(Unit.class);

    private IntervalText(String text) {
        this.text = text;
    }

    /** With {@code startsWithMinutes}, the column's type reads 10:30 as minutes and seconds. */
    static String convert(String text, int fractionDigits, boolean startsWithMinutes) throws BadValue {
        String lowerCase = text.trim().toLowerCase(Locale.ROOT);
        if (lowerCase.equals("infinity") || lowerCase.equals("-infinity")) {
            return lowerCase;
        }
        IntervalText interval = new IntervalText(text);
        String traditional = lowerCase.startsWith("p") ? interval.parseIso(lowerCase) : lowerCase;
        boolean isNegated = traditional.endsWith(" ago");
        if (!traditional.isEmpty() || lowerCase.isEmpty()) {
            interval.parseTraditional(traditional.replaceFirst(" ago$", "").trim(), startsWithMinutes);
        }
        try {
            return interval.format(isNegated ? -1 : 1, fractionDigits);
        } catch (ArithmeticException e) {
            throw new BadValue(text, "is outside the range of an interval");
        }
    }

    /** Returns the time of the alternative format, as in P0001-02-03T04:05:06, or else an empty text. */
    private String parseIso(String iso) throws BadValue {
        Matcher date = ISO_ALTERNATIVE.matcher(iso);
        if (date.lookingAt()) {
            addAmount(date.group(1), Unit.YEAR);
            addAmount(date.group(2), Unit.MONTH);
            addAmount(date.group(3), Unit.DAY);
            return iso.substring(date.end());
        }
        Matcher part = ISO_PART.matcher(iso);
        boolean isInTime = false;
        int index = 1;
        do {
            requirePart(part.region(index, iso.length()));
            String unit = part.group(2);
            if (unit == null) {
                isInTime = true;
            } else {
                addAmount(part.group(1), !isInTime && unit.equals("m") ? Unit.MONTH : findUnit(unit));
            }
            index = part.end();
        } while (index < iso.length());
        return "";
    }

    private void parseTraditional(String traditional, boolean startsWithMinutes) throws BadValue {
        if (traditional.matches("(@ )?0")) {
            return;
        }
        String parts = UNITLESS_DAYS.matcher(traditional).replaceFirst("$1 days ");
        Matcher part = PART.matcher(parts);
        int index = 0;
        do {
            requirePart(part.region(index, parts.length()));
            String sign = part.group("sign");
            if (part.group("unit") != null) {
                addAmount(part.group("amount"), findUnit(part.group("unit")));
            } else if (part.group("months") != null) {
                addAmount(sign + part.group("major"), Unit.YEAR);
                addAmount(sign + part.group("months"), Unit.MONTH);
            } else if (part.group("seconds") == null && startsWithMinutes) {
                addAmount(sign + part.group("major"), Unit.MINUTE);
                addAmount(sign + part.group("minutes"), Unit.SECOND);
            } else {
                addAmount(sign + part.group("major"), Unit.HOUR);
                addAmount(sign + part.group("minutes"), Unit.MINUTE);
                addAmount(sign + Objects.toString(part.group("seconds"), "0"), Unit.SECOND);
            }
            index = part.end();
        } while (index < parts.length());
    }

    private void requirePart(Matcher part) throws BadValue {
        if (!part.lookingAt()) {
            throw createSyntaxError();
        }
    }

    private Unit findUnit(String name) throws BadValue {
        Unit found = UNITS_BY_NAME.computeIfAbsent(
                name,
                key -> Stream.of(Unit.values())
                        .filter(unit -> unit.names.matcher(key).matches())
                        .findFirst()
                        .orElse(null));
        if (found == null) {
            throw createSyntaxError();
        }
        return found;
    }

    /** As on the server, a fraction of a month is a part of 30 days, and a fraction of a day is a part of 24 hours. */
    private void addAmount(String amount, Unit unit) throws BadValue {
        if (!usedUnits.add(unit)) {
            throw createSyntaxError();
        }
        BigDecimal remainder = new BigDecimal(amount).multiply(BigDecimal.valueOf(unit.factor));
        for (int index = unit.fieldIndex; remainder.signum() != 0; index++) {
            BigDecimal whole = remainder.setScale(0, RoundingMode.DOWN);
            fields[index] = fields[index].add(whole);
            remainder =
                    remainder.subtract(whole).multiply(BigDecimal.valueOf(index == MONTHS ? 30 : 24 * MICROS_PER_HOUR));
            if (remainder.signum() != 0 && (index == MICROS || (index == MONTHS && unit != Unit.MONTH))) {
                throw new BadValue(
                        text,
                        "has a fraction of a " + (index == MICROS ? "microsecond" : "month")
                                + ", which the server would round");
            }
        }
    }

    private String format(int sign, int fractionDigits) throws BadValue {
        long months = (long) sign * fields[MONTHS].intValueExact();
        long days = (long) sign * fields[DAYS].intValueExact();
        long micros = Math.multiplyExact(fields[MICROS].longValueExact(), (long) sign);
        BigDecimal seconds = BigDecimal.valueOf(micros % MICROS_PER_MINUTE, 6).stripTrailingZeros();
        if (seconds.scale() > fractionDigits) {
            throw new BadValue(text, "has more than " + fractionDigits + " digits after the second");
        }
        String date = formatField(months / 12, "Y") + formatField(months % 12, "M") + formatField(days, "D");
        String time = formatField(micros / MICROS_PER_HOUR, "H")
                + formatField(micros % MICROS_PER_HOUR / MICROS_PER_MINUTE, "M")
                + (seconds.signum() == 0 ? "" : seconds.toPlainString() + "S");
        if (time.isEmpty()) {
            return date.isEmpty() ? "PT0S" : "P" + date;
        }
        return "P" + date + "T" + time;
    }

    private static String formatField(long amount, String designator) {
        return amount == 0 ? "" : amount + designator;
    }

    private BadValue createSyntaxError() {
        return new BadValue(text, "is not an interval with a unit for each number, such as P1DT2H or 1 day 02:00:00");
    }
}
