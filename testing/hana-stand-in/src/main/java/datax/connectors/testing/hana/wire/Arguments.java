package datax.connectors.testing.hana.wire;

import datax.connectors.testing.hana.type.Cesu8;
import datax.connectors.testing.hana.type.Conversion;
import datax.connectors.testing.hana.type.DataType;
import datax.connectors.testing.hana.type.Family;
import datax.connectors.testing.hana.type.SqlError;
import datax.connectors.testing.hana.type.Ticks;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One row of parameters. Each value starts with its own type code, which need not be the declared one. */
final class Arguments {
    static final Arguments NONE = new Arguments(List.of());

    private static final int NULL_BIT = 0x80;

    private final List<DataType> declared;
    private final List<Argument> arguments = new ArrayList<>();
    private final List<Lob> lobs = new ArrayList<>();

    /** Text stays in bytes until it is used, so that a bad one fails only its row. */
    private record Argument(DataType type, @Nullable Object value) {}

    /** A LOB, of which more may come in later requests. */
    static final class Lob {
        private final ByteArrayOutputStream content = new ByteArrayOutputStream();
        private final int firstChunk;
        private boolean complete;

        private Lob(int flags, int firstChunk) {
            this.firstChunk = firstChunk;
            complete = (flags & ResultLobs.LAST) != 0;
        }

        void append(byte[] chunk, int flags) {
            content.writeBytes(chunk);
            complete = (flags & ResultLobs.LAST) != 0;
        }
    }

    private Arguments(List<DataType> declared) {
        this.declared = declared;
    }

    static Arguments read(Part part, List<DataType> declared) {
        Arguments row = new Arguments(declared);
        for (DataType type : declared) {
            int code = Byte.toUnsignedInt(part.data().get());
            row.arguments.add((code & NULL_BIT) != 0 ? new Argument(type, null) : row.read(part, code, type));
        }
        row.lobs.forEach(lob -> lob.content.writeBytes(part.bytes(lob.firstChunk)));
        return row;
    }

    /** Passes over a row of a sink table without decoding it, and gives its key. */
    static long skip(Part part, int count, int keyParameter) {
        long key = 0;
        for (int i = 0; i < count; i++) {
            int code = Byte.toUnsignedInt(part.data().get());
            if (i == keyParameter && code == DataType.BIGINT.wireCode()) {
                key = part.data().getLong();
            } else if ((code & NULL_BIT) == 0) {
                part.skip(
                        switch (code) {
                            case 28 -> 1;
                            case 3, 63 -> 4;
                            case 4, 7, 61, 81 -> 8;
                            default -> part.length();
                        });
            }
        }
        return key;
    }

    List<Lob> openLobs() {
        return lobs.stream().filter(lob -> !lob.complete).toList();
    }

    /** The values in their declared types. A LOB that is still open counts as empty. */
    List<?> values() {
        Object[] values = new Object[arguments.size()];
        for (int i = 0; i < values.length; i++) {
            DataType type = arguments.get(i).type();
            Object value = arguments.get(i).value();
            if (value instanceof Lob lob) {
                value = lob.complete ? lob.content.toByteArray() : new byte[0];
            }
            if (value instanceof byte[] bytes && declared.get(i).family() == Family.TEXT) {
                value = Cesu8.decode(bytes);
                type = DataType.STRING;
            } else if (value instanceof byte[] bytes && type.family() == Family.TEXT) {
                value = Cesu8.decode(bytes);
            }
            if (value != null) {
                values[i] = Conversion.convert(value, type, declared.get(i).unbounded());
            }
        }
        return Arrays.asList(values);
    }

    private Argument read(Part part, int code, DataType type) {
        ByteBuffer data = part.data();
        return switch (code) {
            case 1 -> new Argument(DataType.BIGINT, Byte.toUnsignedLong(data.get()));
            case 2 -> new Argument(DataType.BIGINT, (long) data.getShort());
            case 3 -> new Argument(DataType.BIGINT, (long) data.getInt());
            case 4 -> new Argument(DataType.BIGINT, data.getLong());
            case 5 -> new Argument(DataType.DECIMAL, floating(littleEndian(part, 16)));
            case 76, 81, 82 ->
                new Argument(
                        DataType.DECIMAL,
                        new BigDecimal(littleEndian(part, ValueWriter.fixedWidth(code)), type.scale()));
            case 6 -> new Argument(DataType.DOUBLE, (double) data.getFloat());
            case 7 -> new Argument(DataType.DOUBLE, data.getDouble());
            case 28 -> {
                byte truth = data.get();
                yield new Argument(DataType.BOOLEAN, truth == 1 ? null : Boolean.valueOf(truth != 0));
            }
            case 61 -> new Argument(DataType.TIMESTAMP, data.getLong());
            case 62 -> new Argument(DataType.TIMESTAMP, ticks(data.getLong(), Ticks.SECOND));
            case 63 -> new Argument(DataType.DATE, ticks(data.getInt(), Ticks.DAY));
            case 64 -> new Argument(DataType.TIME, ticks(data.getInt(), Ticks.SECOND));
            case 8, 9, 10, 11, 29, 30, 52, 55 -> new Argument(DataType.STRING, part.variable());
            case 12, 13, 33, 74, 75, 96 -> new Argument(DataType.BYTES, part.variable());
            case 25, 26, 27, 51, 53 -> {
                Lob lob = new Lob(data.get(), data.getInt());
                // Clients disagree on where the position counts from, but the data always follows the row.
                part.skip(Integer.BYTES);
                lobs.add(lob);
                yield new Argument(DataType.BYTES, lob);
            }
            default -> throw SqlError.unsupported("a parameter of type code " + code);
        };
    }

    private static long ticks(long count, long unit) {
        return count == 0 ? Ticks.EMPTY : (count - 1) * unit + 1;
    }

    private static BigInteger littleEndian(Part part, int width) {
        byte[] bigEndian = new byte[width];
        for (int i = width - 1; i >= 0; i--) {
            bigEndian[i] = part.data().get();
        }
        return new BigInteger(bigEndian);
    }

    private static BigDecimal floating(BigInteger bits) {
        BigInteger exponent = bits.shiftRight(ValueWriter.COEFFICIENT_BITS);
        BigInteger coefficient = bits.subtract(exponent.shiftLeft(ValueWriter.COEFFICIENT_BITS));
        return new BigDecimal(
                bits.signum() < 0 ? coefficient.negate() : coefficient,
                ValueWriter.EXPONENT_BIAS - (exponent.intValue() & 0x3FFF));
    }
}
