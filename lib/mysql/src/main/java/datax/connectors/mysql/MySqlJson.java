package datax.connectors.mysql;

import datax.connectors.error.Excerpt;
import datax.connectors.jdbc.type.JsonText;
import datax.connectors.jdbc.type.Mapping;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.Numbers;
import datax.connectors.row.value.Utf8;
import datax.connectors.row.value.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The mapping of MySQL's JSON, which stores each number in 64 bits. MariaDB's JSON is a LONGTEXT, and never comes here.
 *
 * <p>The server converts the digits of a number to a double and then scales it by a power of ten. That rounds twice, and changes
 * about one in ten doubles (MySQL bug 116160). So such a number is sent in a representation for which both roundings cancel out.
 */
final class MySqlJson {
    /** Up to these limits, the digits and the power of ten are exact doubles, so the server rounds only once. */
    private static final int MAX_EXACT_DIGITS = 15;

    private static final int MAX_EXACT_EXPONENT = 22;
    private static final int MAX_EXPONENT = 308;
    private static final int MAX_SIGNIFICAND_DIGITS = 19;
    private static final int MAX_ZERO_COUNT = 40;

    /** The significands that are tried, as distances in units in the last place from the nearest one. */
    private static final double[] ULP_OFFSETS = {0, -0.45, 0.45};

    private static final double[] POWERS_OF_TEN = IntStream.rangeClosed(0, MAX_EXPONENT)
            .mapToDouble(exponent -> Double.parseDouble("1e" + exponent))
            .toArray();

    private MySqlJson() {}

    static Mapping<String> createMapping(boolean allowChanges) {
        return MySqlStrings.createMapping(value -> JsonText.convert(
                Utf8.requireWhole(Values.text(value)), allowChanges, number -> convertNumber(number, allowChanges)));
    }

    static String canonicalize(String text) throws BadValue {
        return JsonText.canonicalize(
                text, number -> isInteger64(number) ? number : Numbers.shortest(Double.parseDouble(number)));
    }

    private static String convertNumber(String text, boolean allowChanges) throws BadValue {
        if (isInteger64(text)) {
            return text;
        }
        BigDecimal number = Numbers.decimal(text);
        if (number.precision() <= MAX_EXACT_DIGITS && Math.abs(number.scale()) <= MAX_EXACT_EXPONENT) {
            return text;
        }
        double nearest = Double.parseDouble(text);
        Optional<String> exact = Double.isFinite(nearest) && (allowChanges || fitsDouble(number, nearest))
                ? findExactRepresentation(nearest)
                : Optional.empty();
        if (!exact.isPresent() && !allowChanges) {
            throw new BadValue("the document holds the number " + Excerpt.of(text)
                    + ", which MySQL's JSON would round. " + JsonText.ALLOW_CHANGES_ADVICE);
        }
        return exact.orElse(text);
    }

    /** A whole number, such as an id, must be printed again with the same digits. */
    private static boolean fitsDouble(BigDecimal number, double nearest) {
        try {
            return Numbers.exactDouble(number) == nearest
                    && (number.scale() != 0 || new BigDecimal(Numbers.shortest(nearest)).compareTo(number) == 0);
        } catch (BadValue e) {
            return false;
        }
    }

    /** Finds digits that give this double, both with the server's algorithm and with a correct one. */
    private static Optional<String> findExactRepresentation(double value) {
        if (value == 0) {
            return Optional.of("0.0");
        }
        BigDecimal shortest = new BigDecimal(Numbers.shortest(value));
        if (parseAsServer(shortest.unscaledValue(), 0, -shortest.scale()) == value) {
            return Optional.of(shortest.unscaledValue() + "e" + -shortest.scale());
        }
        for (double offset : ULP_OFFSETS) {
            BigDecimal exact = new BigDecimal(value)
                    .add(new BigDecimal(Math.ulp(Math.nextDown(Math.abs(value)))).multiply(BigDecimal.valueOf(offset)));
            boolean fitsAllDigits = fits64Bits(
                    exact.round(new MathContext(MAX_SIGNIFICAND_DIGITS)).unscaledValue());
            int maxDigits = fitsAllDigits ? MAX_SIGNIFICAND_DIGITS : MAX_SIGNIFICAND_DIGITS - 1;
            for (int length = MAX_SIGNIFICAND_DIGITS - 2; length < MAX_SIGNIFICAND_DIGITS + MAX_ZERO_COUNT; length++) {
                BigDecimal rounded = exact.round(new MathContext(Math.min(length, maxDigits)));
                int zeroCount = length - rounded.precision();
                int exponent = -rounded.scale() - zeroCount;
                if (parseAsServer(rounded.unscaledValue(), zeroCount, exponent) == value
                        && rounded.doubleValue() == value) {
                    return Optional.of(
                            rounded.unscaledValue().multiply(BigInteger.TEN.pow(zeroCount)) + "e" + exponent);
                }
            }
        }
        return Optional.empty();
    }

    /** What the server makes of the digits, followed by {@code zeroCount} zeros and an exponent. */
    private static double parseAsServer(BigInteger digits, int zeroCount, int exponent) {
        BigInteger longer = digits.multiply(BigInteger.TEN);
        if (zeroCount > 0 && fits64Bits(longer)) {
            return parseAsServer(longer, zeroCount - 1, exponent);
        }
        double value = digits.doubleValue();
        for (int i = 0; i < zeroCount; i++) {
            value *= 10;
        }
        if (exponent < -MAX_EXPONENT) {
            return value / POWERS_OF_TEN[MAX_EXPONENT] / POWERS_OF_TEN[-exponent - MAX_EXPONENT];
        }
        return exponent < 0 ? value / POWERS_OF_TEN[-exponent] : value * POWERS_OF_TEN[exponent];
    }

    private static boolean isInteger64(String number) {
        if (number.length() > MAX_SIGNIFICAND_DIGITS + 1
                || number.indexOf('.') >= 0
                || number.indexOf('e') >= 0
                || number.indexOf('E') >= 0) {
            return false;
        }
        return number.length() < MAX_SIGNIFICAND_DIGITS || fits64Bits(new BigInteger(number));
    }

    /** The server collects digits in a signed integer after a minus sign, and else in an unsigned one. */
    private static boolean fits64Bits(BigInteger number) {
        return number.bitLength() <= (number.signum() < 0 ? Long.SIZE - 1 : Long.SIZE);
    }
}
