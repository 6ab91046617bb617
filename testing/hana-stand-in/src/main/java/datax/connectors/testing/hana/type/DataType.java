package datax.connectors.testing.hana.type;

/** A kind with its declared sizes. The length of a number is its precision, that of a vector its dimension. */
public record DataType(Kind kind, int length, int scale, int srid, boolean array) {
    public static final int MAX_LENGTH = 5000;
    public static final DataType UNKNOWN = of(Kind.UNKNOWN);
    public static final DataType BOOLEAN = of(Kind.BOOLEAN);
    public static final DataType INTEGER = of(Kind.INTEGER);
    public static final DataType BIGINT = of(Kind.BIGINT);
    public static final DataType DECIMAL = of(Kind.FLOATING_DECIMAL);
    public static final DataType DOUBLE = of(Kind.DOUBLE);
    public static final DataType DATE = of(Kind.DATE);
    public static final DataType TIME = of(Kind.TIME);
    public static final DataType TIMESTAMP = of(Kind.TIMESTAMP);
    public static final DataType STRING = of(Kind.NVARCHAR, MAX_LENGTH);
    public static final DataType BYTES = of(Kind.VARBINARY, MAX_LENGTH);

    public static DataType of(Kind kind) {
        return of(kind, kind.defaultLength);
    }

    public static DataType of(Kind kind, int length) {
        return new DataType(kind, length, kind == Kind.TIMESTAMP ? 7 : 0, 0, false);
    }

    /** A fixed decimal, or a floating one where the digits are too many for that. */
    public static DataType decimal(int precision, int scale) {
        return precision > Kind.DECIMAL.defaultLength
                ? DECIMAL
                : new DataType(Kind.DECIMAL, precision, scale, 0, false);
    }

    /** The inverse of {@link #id}. */
    public static DataType parse(String id) {
        String[] parts = id.split(" ", -1);
        return new DataType(
                Kind.valueOf(parts[0]),
                Integer.parseInt(parts[1]),
                Integer.parseInt(parts[2]),
                Integer.parseInt(parts[3]),
                Boolean.parseBoolean(parts[4]));
    }

    /** The type as text, for handing it through H2. */
    public String id() {
        return kind + " " + length + " " + scale + " " + srid + " " + array;
    }

    public DataType withArray(boolean isArray) {
        return new DataType(kind, length, scale, srid, isArray);
    }

    public Family family() {
        return kind.family;
    }

    public String name() {
        return (kind == Kind.FLOATING_DECIMAL ? "DECIMAL" : kind.name()) + (array ? " ARRAY" : "");
    }

    public int wireCode() {
        if (kind == Kind.DECIMAL && length <= 28) {
            return length <= 18 ? 81 : 82;
        }
        return kind.code;
    }

    /** Whether values can be keys, or be compared, sorted and grouped. */
    public boolean isComparable() {
        return !array && !kind.isLob() && !kind.isSpatial() && kind != Kind.REAL_VECTOR;
    }

    /** The same type without its limit on the length of a string. */
    public DataType unbounded() {
        boolean string = family() == Family.TEXT || family() == Family.BINARY;
        return string && isComparable() && kind != Kind.ALPHANUM ? of(kind, Integer.MAX_VALUE) : this;
    }

    /** The H2 type that holds the values. Ranges and lengths are left to {@link Conversion}. */
    public String storage() {
        String element =
                switch (family()) {
                    case UNKNOWN, TEXT -> "VARCHAR";
                    case BOOLEAN -> "BOOLEAN";
                    case INTEGER, DATETIME, TIME -> "BIGINT";
                    case DECIMAL -> kind == Kind.DECIMAL ? "NUMERIC(" + length + "," + scale + ")" : "DECFLOAT(38)";
                    case FLOAT -> "DOUBLE PRECISION";
                    case BINARY -> "VARBINARY";
                };
        return array ? element + " ARRAY" : element;
    }

    /** The type in which this one and the other meet, as in a comparison or the branches of a CASE. */
    public DataType common(DataType other) {
        if (equals(other) || other.kind == Kind.UNKNOWN) {
            return this;
        }
        if (kind == Kind.UNKNOWN) {
            return other;
        }
        if (family().isNumber() && other.family().isNumber()) {
            return commonNumber(other);
        }
        if (family() == other.family()) {
            return commonInFamily(other);
        }
        if (family() == Family.TEXT) {
            return other.family().isNumber() ? other.common(DECIMAL) : other;
        }
        if (other.family() == Family.TEXT) {
            return other.common(this);
        }
        throw mismatch(other);
    }

    public SqlError mismatch(DataType other) {
        return new SqlError(
                SqlError.TYPE_MISMATCH,
                "inconsistent datatype: " + name() + " type is incompatible with " + other.name() + " type");
    }

    private DataType commonNumber(DataType other) {
        if (family() == Family.FLOAT || other.family() == Family.FLOAT) {
            return DOUBLE;
        }
        if (family() == Family.INTEGER && other.family() == Family.INTEGER) {
            return length > other.length ? this : other;
        }
        if (isFloatingDecimal() || other.isFloatingDecimal()) {
            return DECIMAL;
        }
        int fraction = Math.max(scale, other.scale);
        return decimal(Math.max(length - scale, other.length - other.scale) + fraction, fraction);
    }

    private DataType commonInFamily(DataType other) {
        DataType longer = length > other.length ? this : other;
        if (family() == Family.DATETIME || !longer.isComparable()) {
            return longer;
        }
        return of(family() == Family.TEXT ? Kind.NVARCHAR : Kind.VARBINARY, longer.length);
    }

    public boolean isFloatingDecimal() {
        return kind == Kind.FLOATING_DECIMAL || kind == Kind.SMALLDECIMAL;
    }
}
