package datax.connectors.jdbc.type;

import datax.connectors.row.value.Numbers;
import datax.connectors.row.value.Values;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.Types;

/** The mappings of numbers that all databases have. JDBC gives NULL as zero, so only a zero costs a second call. */
public final class NumberMappings {
    private NumberMappings() {}

    public static Mapping<Long> integer(long min, long max) {
        return new Mapping<>(
                Types.BIGINT,
                (row, index) -> {
                    long value = row.getLong(index);
                    return (value == 0 && row.wasNull()) ? null : value;
                },
                value -> Values.integer(value, min, max),
                PreparedStatement::setLong);
    }

    public static Mapping<Boolean> bool() {
        return new Mapping<>(
                Types.BOOLEAN,
                (row, index) -> {
                    boolean value = row.getBoolean(index);
                    return (!value && row.wasNull()) ? null : value;
                },
                Values::bool,
                PreparedStatement::setBoolean);
    }

    public static Mapping<BigDecimal> fixedDecimal(int precision, int scale) {
        return decimal(value -> Numbers.fixed(Values.decimal(value), precision, scale));
    }

    public static Mapping<BigDecimal> decimal(Mapping.Converter<BigDecimal> converter) {
        return new Mapping<>(Types.DECIMAL, ResultSet::getBigDecimal, converter, PreparedStatement::setBigDecimal);
    }

    public static Mapping<Float> real() {
        return new Mapping<>(
                Types.REAL,
                (row, index) -> {
                    float value = row.getFloat(index);
                    return (value == 0 && row.wasNull()) ? null : value;
                },
                Values::exactFloat,
                PreparedStatement::setFloat);
    }

    public static Mapping<Double> doublePrecision() {
        return new Mapping<>(
                Types.DOUBLE,
                (row, index) -> {
                    double value = row.getDouble(index);
                    return (value == 0 && row.wasNull()) ? null : value;
                },
                Values::exactDouble,
                PreparedStatement::setDouble);
    }
}
