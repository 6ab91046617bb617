package datax.connectors.hana;

import static java.util.Objects.requireNonNull;

import datax.connectors.jdbc.Dialect;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.jdbc.type.ColumnType;
import datax.connectors.jdbc.type.Mapping;
import datax.connectors.row.type.FieldType;
import datax.connectors.row.type.FieldType.Kind;
import datax.connectors.row.value.JobZone;
import datax.connectors.row.value.Values;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** A column type of HANA's, with its size. */
public final class HanaType implements ColumnType {
    static final int FLOATING_DIGITS = 34;
    static final int MAX_FIXED_DIGITS = 38;

    private final String name;
    private final @Nullable BaseType base;
    private final int length;
    private final @Nullable Integer scale;

    private HanaType(String name, int length, @Nullable Integer scale) {
        this.name = name;
        this.base = BaseType.named(name);
        this.length = length;
        this.scale = scale;
    }

    /** {@code length} is also a decimal's precision, a vector's dimension, or a spatial reference system. */
    public static HanaType of(String name, int length, @Nullable Integer scale) {
        return new HanaType(name, length, scale);
    }

    @Override
    public Dialect dialect() {
        return HanaDialect.INSTANCE;
    }

    @Override
    public boolean isSupported() {
        return base != null;
    }

    @Override
    public String readableForm(String column) {
        return "CAST(" + (name.endsWith("ARRAY") ? "MEMBER_AT(" + column + ", 1)" : column) + " AS NVARCHAR(5000))";
    }

    public boolean isLob() {
        return base != null && base.form == BaseType.Form.LOB;
    }

    @Override
    public boolean isComparable() {
        return base != null && base.form != BaseType.Form.LOB && base.form != BaseType.Form.OPAQUE;
    }

    @Override
    public boolean takesAnyContent() {
        return base != null && (base.form == BaseType.Form.SIZED || base.form == BaseType.Form.LOB);
    }

    @Override
    public Sql isEmptyDate(String expression) {
        return Sql.comparing(expression, "=", this, "");
    }

    /** The catalog's scale for a floating decimal is not documented, so its DECIMAL(34,0) may be one. */
    boolean mayBeFloatingDecimal() {
        return base == BaseType.DECIMAL && length == FLOATING_DIGITS && scale != null && scale == 0;
    }

    @Override
    public boolean mayShowAs(ColumnType other) {
        HanaType shown = (HanaType) other;
        if (base == null || shown.base == null || base.kind != shown.base.kind) {
            return false;
        }
        return base.kind == Kind.DECIMAL ? length == shown.length : base == shown.base && !takesAnyContent();
    }

    @Override
    public HanaType widenedForSums() {
        return base == BaseType.DECIMAL && scale != null && !mayBeFloatingDecimal()
                ? of(name, MAX_FIXED_DIGITS, scale)
                : this;
    }

    @Override
    public boolean isPadded() {
        return base == BaseType.ALPHANUM || base == BaseType.CHAR || base == BaseType.NCHAR || base == BaseType.BINARY;
    }

    @Override
    public String canonical(String text) {
        if (base == BaseType.ALPHANUM) {
            return text.replaceFirst("^0+(?=\\d+$)", "");
        }
        return isPadded() ? Values.stripTrailingSpaces(text) : text;
    }

    /** The server pads a BINARY, and snaps the points of a geometry to the grid of its reference system. */
    @Override
    public boolean isReformattedByServer() {
        return base == BaseType.BINARY || base == BaseType.ST_GEOMETRY || base == BaseType.ST_POINT;
    }

    @Override
    public boolean isNarrowerThan(ColumnType other) {
        return (base == BaseType.TINYINT && ((HanaType) other).base == BaseType.SMALLINT)
                || ColumnType.super.isNarrowerThan(other);
    }

    @Override
    public FieldType fieldType() {
        BaseType known = requireNonNull(base, name);
        if (known == BaseType.DECIMAL && scale != null && !mayBeFloatingDecimal()) {
            return FieldType.decimal(length, scale);
        }
        if (known.kind == Kind.TIME || known.kind == Kind.TIMESTAMP) {
            return FieldType.withFraction(known.kind, known == BaseType.TIMESTAMP ? 7 : 0);
        }
        return known.form == BaseType.Form.SIZED ? FieldType.sized(known.kind, length) : FieldType.of(known.kind);
    }

    /** A time goes as text, since the driver turns 24:00:00 into 00:00:00. */
    @Override
    public String placeholder() {
        return base == BaseType.TIME ? "TO_TIME(CAST(? AS NVARCHAR(8)), 'HH24:MI:SS')" : "?";
    }

    /** Like {@link #placeholder}, for a place that gives the value no type. Plain text gets none, as a CAST might cut it. */
    String typedPlaceholder() {
        if (base == BaseType.ST_GEOMETRY || base == BaseType.ST_POINT) {
            return "ST_GeomFromWKB(?, " + length + ")";
        }
        boolean plainText = base != null
                && base.kind == Kind.STRING
                && base.form == BaseType.Form.SIZED
                && base != BaseType.ALPHANUM;
        return plainText || base == BaseType.TIME ? placeholder() : "CAST(? AS " + this + ")";
    }

    @Override
    public Mapping<?> mapping(JobZone zone) {
        return requireNonNull(base, name).mapping(this, zone);
    }

    /** This type with the size of a wider one of its kind. Empty where it would have to become a LOB or a floating decimal. */
    Optional<HanaType> widenedTo(HanaType wider) {
        if (takesAnyContent()) {
            return wider.isLob() || isPadded() ? Optional.empty() : Optional.of(of(name, wider.length, null));
        }
        return kind() == Kind.DECIMAL && !wider.fieldType().isFixedDecimal() ? Optional.empty() : Optional.of(wider);
    }

    /** A default as SQL, from the text that the catalog shows for it. Empty where that cannot be told. */
    Optional<String> literalOfDefault(String shown) {
        if (shown.matches("CURRENT_[A-Z]+|SESSION_USER") || (kind().isNumber() && shown.matches("-?\\d+(\\.\\d+)?"))) {
            return Optional.of(shown);
        }
        return kind() == Kind.BYTES || kind().isNumber()
                ? Optional.empty()
                : Optional.of("'" + shown.replace("'", "''") + "'");
    }

    int length() {
        return length;
    }

    /** Empty for a floating decimal. */
    OptionalInt scale() {
        return scale == null ? OptionalInt.empty() : OptionalInt.of(scale);
    }

    /** The type as CREATE TABLE takes it. */
    @Override
    public String toString() {
        if (base == BaseType.DECIMAL) {
            return scale == null ? name : name + "(" + length + "," + scale + ")";
        }
        boolean sized = base != null && (base.form == BaseType.Form.SIZED || base.form == BaseType.Form.OPAQUE);
        return sized && length > 0 ? name + "(" + length + ")" : name;
    }
}
