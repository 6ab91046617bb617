package datax.connectors.testing.hana.wire;

import datax.connectors.testing.hana.type.Cesu8;
import datax.connectors.testing.hana.type.Conversion;
import datax.connectors.testing.hana.type.DataType;
import datax.connectors.testing.hana.type.Field;
import datax.connectors.testing.hana.type.SqlError;
import datax.connectors.testing.hana.type.Ticks;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;

/** Encodes the values of results. */
final class ValueWriter {
    static final int EXPONENT_BIAS = 6176;
    static final int COEFFICIENT_BITS = 113;

    private ValueWriter() {}

    static void row(Output out, List<Field> fields, List<Object> values, ResultLobs lobs) {
        for (int i = 0; i < fields.size(); i++) {
            DataType type = fields.get(i).type();
            Object value = values.get(i);
            if (type.array()) {
                throw SqlError.unsupported("the stand-in cannot send ARRAY values");
            } else if (type.kind().isLob()) {
                lobs.write(out, type, value);
            } else if (value == null) {
                absent(out, type);
            } else {
                // H2 calculates in wider types than HANA does.
                present(out, type, type.family().isNumber() ? Conversion.convert(value, type, type) : value);
            }
        }
    }

    private static void absent(Output out, DataType type) {
        switch (type.kind()) {
            case TINYINT, SMALLINT, INTEGER, BIGINT, DECIMAL -> out.int8(0);
            case FLOATING_DECIMAL, SMALLDECIMAL -> out.zeros(15).int8(0x70);
            case BOOLEAN -> out.int8(1);
            case REAL -> out.int32(-1);
            case DOUBLE -> out.int64(-1);
            case DATE -> out.int32(3_652_062);
            case TIME -> out.int32(86_402);
            case SECONDDATE -> out.int64(315_538_070_401L);
            case TIMESTAMP -> out.int64(3_155_380_704_000_000_001L);
            default -> out.int8(255);
        }
    }

    private static void present(Output out, DataType type, Object value) {
        switch (type.kind()) {
            case BOOLEAN -> out.int8((Boolean) value ? 2 : 0);
            case TINYINT -> out.int8(1).int8(((Long) value).intValue());
            case SMALLINT -> out.int8(1).int16(((Long) value).intValue());
            case INTEGER -> out.int8(1).int32(((Long) value).intValue());
            case BIGINT -> out.int8(1).int64((Long) value);
            case DECIMAL ->
                littleEndian(out.int8(1), ((BigDecimal) value).unscaledValue(), fixedWidth(type.wireCode()));
            case FLOATING_DECIMAL, SMALLDECIMAL -> floating(out, (BigDecimal) value);
            case REAL -> out.int32(Float.floatToIntBits(((Double) value).floatValue()));
            case DOUBLE -> out.int64(Double.doubleToLongBits((Double) value));
            case DATE -> out.int32((int) inUnits((Long) value, Ticks.DAY));
            case TIME -> out.int32((int) inUnits((Long) value, Ticks.SECOND));
            case SECONDDATE -> out.int64(inUnits((Long) value, Ticks.SECOND));
            case TIMESTAMP -> out.int64((Long) value);
            case ALPHANUM -> alphanum(out, (String) value, type.length());
            default -> out.variable(value instanceof String text ? Cesu8.encode(text) : (byte[]) value);
        }
    }

    static int fixedWidth(int wireCode) {
        return switch (wireCode) {
            case 81 -> 8;
            case 82 -> 12;
            default -> 16;
        };
    }

    private static long inUnits(long ticks, long unit) {
        return Math.floorDiv(ticks - 1, unit) + 1;
    }

    private static void floating(Output out, BigDecimal number) {
        BigInteger exponent = BigInteger.valueOf((long) EXPONENT_BIAS - number.scale());
        BigInteger bits = number.unscaledValue().abs().or(exponent.shiftLeft(COEFFICIENT_BITS));
        littleEndian(out, number.signum() < 0 ? bits.setBit(127) : bits, 16);
    }

    private static void littleEndian(Output out, BigInteger number, int width) {
        for (int done = 0; done < width; done += Integer.BYTES) {
            out.int32(number.shiftRight(done * Byte.SIZE).intValue());
        }
    }

    /** Digits travel without their padding, which the driver restores. */
    private static void alphanum(Output out, String text, int size) {
        boolean digits = Conversion.isDigits(text);
        Output value = new Output().int8(digits ? size | 0x80 : size);
        out.variable(value.bytes(Cesu8.encode(digits ? text.replaceFirst("^0+(?=.)", "") : text))
                .toArray());
    }
}
