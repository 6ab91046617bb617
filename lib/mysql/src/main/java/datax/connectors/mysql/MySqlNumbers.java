package datax.connectors.mysql;

import datax.connectors.jdbc.type.Mapping;
import datax.connectors.jdbc.type.NumberMappings;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.NumberStyle;
import datax.connectors.row.value.Numbers;
import datax.connectors.row.value.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.sql.Types;

/** The mappings of the numbers that are particular to MySQL. */
final class MySqlNumbers {
    private static final BigInteger MAX_UNSIGNED =
            BigInteger.ONE.shiftLeft(Long.SIZE).subtract(BigInteger.ONE);
    private static final int FIRST_YEAR = 1901;
    private static final int LAST_YEAR = 2155;

    private MySqlNumbers() {}

    /** A TINYINT(1) is read as the number that it holds, which may well be 2. It also takes the words for true and false. */
    static Mapping<?> integer(int bits, boolean unsigned, boolean takesBooleans) {
        if (unsigned && bits == Long.SIZE) {
            return unsignedLong();
        }
        long max = unsigned ? (1L << bits) - 1 : Long.MAX_VALUE >> (Long.SIZE - bits);
        long min = unsigned ? 0 : -max - 1;
        Mapping<Long> mapping = NumberMappings.integer(min, max);
        return !takesBooleans
                ? mapping
                : mapping.convertingBy(value -> {
                    boolean isWord = value instanceof String && !NumberStyle.isNumber((String) value);
                    return Values.integer(isWord ? Values.bool(value) : value, min, max);
                });
    }

    /** A single bit is a boolean, and more are the unsigned number that they spell. */
    static Mapping<?> bits(int count) {
        if (count == 1) {
            return NumberMappings.bool();
        }
        if (count == Long.SIZE) {
            return unsignedLong();
        }

        return NumberMappings.integer(0, Long.MAX_VALUE >> (Long.SIZE - 1 - count));
    }

    /** The server would take 24 for 2024. */
    static Mapping<Long> year() {
        return NumberMappings.integer(0, LAST_YEAR).convertingBy(value -> {
            long year = Values.integer(value, Long.MIN_VALUE, Long.MAX_VALUE);
            return year == 0 ? 0 : Values.integer(year, FIRST_YEAR, LAST_YEAR);
        });
    }

    /** It comes and goes as the double that is equal to it, since the server would round its short text twice. */
    static Mapping<Float> real(int precision, int scale) {
        return new Mapping<>(
                Types.REAL,
                (row, index) -> {
                    double value = row.getDouble(index);
                    if (row.wasNull()) {
                        return null;
                    }
                    return precision == 0 ? (Object) (float) value : roundAsDisplayed(value, scale);
                },
                value -> within(Values.exactFloat(value), precision, scale),
                (statement, index, value) -> statement.setDouble(index, value));
    }

    /** The server prints a FLOAT(9,6) with six decimals, which may be more digits than the float's shortest text has. */
    private static Number roundAsDisplayed(double value, int scale) {
        BigDecimal displayed = new BigDecimal(Numbers.shortest(value));
        if (displayed.scale() > scale) {
            displayed = new BigDecimal(value).setScale(scale, RoundingMode.HALF_EVEN);
        }
        if (displayed.compareTo(new BigDecimal(Numbers.shortest((float) value))) == 0) {
            return (float) value;
        }
        return displayed;
    }

    static Mapping<Double> doublePrecision(int precision, int scale) {
        return NumberMappings.doublePrecision()
                .convertingBy(value -> within(Values.exactDouble(value), precision, scale));
    }

    /** A FLOAT(7,2) or a DOUBLE(7,2) rounds, even in strict mode. */
    private static <T extends Number> T within(T number, int precision, int scale) throws BadValue {
        if (precision > 0) {
            Numbers.fixed(Values.decimal(number), precision, scale);
        }
        return number;
    }

    private static Mapping<BigDecimal> unsignedLong() {
        return NumberMappings.decimal(value -> {
            BigInteger number = new BigInteger(Values.integer(value).toString());
            if (number.signum() < 0 || number.compareTo(MAX_UNSIGNED) > 0) {
                throw new BadValue(number.toString(), "is outside the range from 0 to " + MAX_UNSIGNED);
            }
            return new BigDecimal(number);
        });
    }
}
