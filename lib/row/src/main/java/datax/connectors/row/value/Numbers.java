package datax.connectors.row.value;

import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;

/** Reads and narrows numbers without losing a digit. */
public final class Numbers {
    /** Bounds the cost of hostile input such as 1E999999999. HANA's widest decimal has 6,176 digits. */
    private static final int MAX_DIGITS = 10_000;

    private static final int MAX_LONG_DIGITS = 18;

    /** From this size on, the JDK's quadratic algorithms are slower than divide and conquer. */
    private static final int LARGE_NUMBER_DIGITS = 200;

    private Numbers() {}

    /** Reads digits with an optional sign, point and exponent. */
    public static BigDecimal decimal(String text) throws BadValue {
        if (text.length() <= MAX_DIGITS) {
            BigDecimal number;
            try {
                number = new BigDecimal(text.trim());
            } catch (NumberFormatException e) {
                boolean hasComma = text.matches("\\s*+[-+]?[\\d.' ]*+,[\\d.,]*+\\s*+");
                throw new BadValue(
                        text,
                        hasComma
                                ? "has a comma, which may mark decimals or thousands. Write it as in 1234.5"
                                : "is not a number");
            }
            if (Math.abs((long) number.scale()) <= MAX_DIGITS) {
                return number;
            }
        }
        throw new BadValue(text, "has more than " + MAX_DIGITS + " digits, the limit for a number");
    }

    /** Parses a valid number of any size, such as one that a server has printed. */
    public static BigDecimal parseDecimal(String text) {
        return text.length() < LARGE_NUMBER_DIGITS ? new BigDecimal(text) : NumberInput.parseBigDecimal(text, true);
    }

    /** Equals {@link BigDecimal#stripTrailingZeros}, which takes seconds for 1E+100000 since it divides once per zero. */
    public static BigDecimal stripTrailingZeros(BigDecimal number) {
        if (number.precision() < LARGE_NUMBER_DIGITS) {
            return number.stripTrailingZeros();
        }
        BigInteger digits = number.unscaledValue();
        int scale = number.scale();
        // A multiple of 10^n is a multiple of 2^n, so the lowest set bit bounds the number of zeros.
        for (int zeroCount = Integer.highestOneBit(digits.getLowestSetBit()); zeroCount > 0; zeroCount /= 2) {
            BigInteger[] division = digits.divideAndRemainder(BigInteger.TEN.pow(zeroCount));
            if (division[1].signum() == 0) {
                digits = division[0];
                scale -= zeroCount;
            }
        }
        return new BigDecimal(digits, scale);
    }

    /** SAP writes 310.00-, and typographers have a minus sign of their own. */
    static String withLeadingSign(String text) {
        String number = text.trim().replace('\u2212', '-');
        boolean trailing = number.length() > 1 && number.endsWith("-");
        return trailing ? "-" + number.substring(0, number.length() - 1).trim() : number;
    }

    /** Reads a whole number of any size. {@code 10.0} and {@code 1E3} are whole. */
    public static Number integer(String text) throws BadValue {
        boolean negative = text.startsWith("-");
        long digits = ofDigits(negative ? text.substring(1) : text);
        if (digits >= 0) {
            return negative ? -digits : digits;
        }
        try {
            return narrowest(decimal(text).toBigIntegerExact());
        } catch (ArithmeticException e) {
            throw new BadValue(text, "is not a whole number");
        }
    }

    /** The value of a text of up to 18 digits and nothing else, or -1. */
    static long ofDigits(String text) {
        if (text.isEmpty() || text.length() > MAX_LONG_DIGITS) {
            return -1;
        }
        long number = 0;
        for (int i = 0; i < text.length(); i++) {
            int digit = text.charAt(i) - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            number = number * 10 + digit;
        }
        return number;
    }

    /** With no exponent. At these scales {@code toString} has none either, and it is quicker. */
    static String plain(BigDecimal number) {
        return number.scale() >= 0 && number.scale() <= 6 ? number.toString() : number.toPlainString();
    }

    /** A {@link Long} where the number fits one. */
    public static Number narrowest(BigInteger number) {
        if (number.bitLength() < Long.SIZE) {
            return number.longValue();
        }
        return number;
    }

    /** Reads digits into a {@link BigDecimal}, and what that lacks into a {@link Double}: NaN, infinity and -0.0. */
    public static Number floating(String text) throws BadValue {
        if (isNotFinite(text)) {
            double infinity = text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
            return text.equalsIgnoreCase("NaN") ? Double.NaN : infinity;
        }
        BigDecimal number = decimal(text);
        if (number.signum() == 0 && text.startsWith("-")) {
            return -0.0;
        }
        return number;
    }

    static String withoutExponent(String number) {
        return number.indexOf('E') < 0 ? number : new BigDecimal(number).toPlainString();
    }

    /** Whether the text is one of the three words that a double may be besides a number. */
    public static boolean isNotFinite(String text) {
        return text.equalsIgnoreCase("NaN") || text.equalsIgnoreCase("Infinity") || text.equalsIgnoreCase("-Infinity");
    }

    /** The number at exactly this scale. */
    public static BigDecimal fixed(BigDecimal number, int precision, int scale) throws BadValue {
        BigDecimal scaled;
        try {
            scaled = number.setScale(scale, RoundingMode.UNNECESSARY);
        } catch (ArithmeticException e) {
            throw new BadValue(number.toPlainString(), "has more than " + scale + " digits after the point");
        }
        if (scaled.precision() > precision) {
            throw new BadValue(
                    number.toPlainString(), "has more than " + (precision - scale) + " digits before the point");
        }
        return scaled;
    }

    /** Like {@link #exactDouble(BigDecimal)}, and quick for the usual spellings. */
    static double exactDouble(String text) throws BadValue {
        if (isPlain(text)) {
            double nearest = NumberInput.parseDouble(text, true);
            if (text.length() <= 15 || shortest(nearest).equals(text)) {
                return nearest;
            }
        }
        return exactDouble(decimal(text));
    }

    /** The nearest double, if the number's digits can be had back from it. */
    public static double exactDouble(BigDecimal number) throws BadValue {
        double nearest = NumberInput.parseDouble(number.toString(), true);
        boolean surelyFits = number.precision() <= 15 && Math.abs(number.scale()) < 280;
        if (surelyFits || givesBack(number, nearest, shortest(nearest), Double.toString(nearest))) {
            return nearest;
        }
        throw new BadValue(
                number.toPlainString(), "does not fit a 64-bit floating-point number exactly. Use a decimal");
    }

    /** The nearest float, if the number's digits can be had back from it. */
    public static float exactFloat(BigDecimal number) throws BadValue {
        float nearest = Float.parseFloat(number.toString());
        // MySQL prints a FLOAT(M,D) as a double.
        if (givesBack(number, nearest, shortest(nearest), Float.toString(nearest))
                || (Float.isFinite(nearest) && new BigDecimal(shortest((double) nearest)).compareTo(number) == 0)) {
            return nearest;
        }
        throw new BadValue(
                number.toPlainString(),
                "does not fit a 32-bit floating-point number exactly. Use a double or a decimal");
    }

    /** The fewest digits that give the number back. Before Java 19 the JDK prints 1E23 as 9.999999999999999E22. */
    public static String shortest(double number) {
        return NumberOutput.toString(number, true);
    }

    public static String shortest(float number) {
        return NumberOutput.toString(number, true);
    }

    /** A binary number is printed in its shortest form, in the longer one of Java before 19, or rounded to some digits. */
    private static boolean givesBack(BigDecimal number, double binary, String shortest, String ofJdk) {
        if (Double.isInfinite(binary)) {
            return false;
        }
        MathContext digits = new MathContext(number.precision(), RoundingMode.HALF_EVEN);
        return new BigDecimal(shortest).compareTo(number) == 0
                || new BigDecimal(ofJdk).compareTo(number) == 0
                || new BigDecimal(binary, digits).compareTo(number) == 0;
    }

    /** Whether the text is a JSON number with no exponent. */
    private static boolean isPlain(String text) {
        int length = text.length();
        int start = length > 0 && text.charAt(0) == '-' ? 1 : 0;
        int point = skipDigits(text, start);
        if (point == start || length > MAX_DIGITS || (point > start + 1 && text.charAt(start) == '0')) {
            return false;
        }
        return point == length
                || (text.charAt(point) == '.' && point + 1 < length && skipDigits(text, point + 1) == length);
    }

    private static int skipDigits(String text, int start) {
        int at = start;
        while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            at++;
        }
        return at;
    }
}
