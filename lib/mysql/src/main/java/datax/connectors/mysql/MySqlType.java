package datax.connectors.mysql;

import static java.util.Objects.requireNonNull;

import datax.connectors.jdbc.Dialect;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.jdbc.type.ColumnType;
import datax.connectors.jdbc.type.IpAddresses;
import datax.connectors.jdbc.type.Mapping;
import datax.connectors.jdbc.type.NumberMappings;
import datax.connectors.jdbc.type.StringMappings;
import datax.connectors.row.type.FieldType;
import datax.connectors.row.type.FieldType.Kind;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.JobZone;
import datax.connectors.row.value.Values;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A column type of MySQL's, with its size. */
final class MySqlType implements ColumnType {
    static final String COMPUTED_BIT = "computed bit";

    private static final Pattern GEOMETRY = Pattern.compile("geom.*|(multi)?(point|linestring|polygon)");
    private static final int MAX_ADDRESS_LENGTH = 45;
    private static final int UUID_LENGTH = 36;

    private final @Nullable BaseType base;

    /** The declaration, without a collation. */
    private final String declaration;

    /** A length, a precision or a number of digits after the second. Zero where the declaration has none. */
    final int size;

    final int scale;
    final boolean unsigned;
    final List<String> labels;

    /** Null for a type without one, and for a new column, which takes its table's. */
    final @Nullable String collation;

    /** MySQL declares a BIT that a view computes as an unsigned integer. */
    private boolean mayBeComputedBit;

    /** Whether a question mark in a label may stand for another character. */
    private boolean hasUnresolvedLabels;

    MySqlType(
            @Nullable BaseType base,
            String declaration,
            int size,
            int scale,
            boolean unsigned,
            List<String> labels,
            @Nullable String collation) {
        this.base = base;
        this.declaration = declaration;
        this.size = size;
        this.scale = scale;
        this.unsigned = unsigned;
        this.labels = labels;
        this.collation = collation;
    }

    @Nullable
    BaseType base() {
        return base;
    }

    @Override
    public Dialect dialect() {
        return MySqlDialect.INSTANCE;
    }

    @Override
    public boolean isSupported() {
        return base != null;
    }

    @Override
    public String readableForm(String column) {
        if (declaration.equals(COMPUTED_BIT)) {
            return "(its expression) + 0";
        }
        return GEOMETRY.matcher(declaration).matches() ? "ST_AsWKB(" + column + ")" : "CAST(" + column + " AS BINARY)";
    }

    @Override
    public FieldType fieldType() {
        BaseType known = requireNonNull(base, declaration);
        switch (known.family) {
            case INTEGER:
                return wholeNumbers(unsigned ? known.bits + 1 : known.bits);
            case BITS:
                return size == 1 ? FieldType.of(Kind.BOOLEAN) : wholeNumbers(size + 1);
            case YEAR:
                return FieldType.of(Kind.SHORT);
            case DECIMAL:
                return FieldType.decimal(size, scale);
            case FLOATING:
                return FieldType.of(known == BaseType.FLOAT ? Kind.FLOAT : Kind.DOUBLE);
            case TEXT:
            case LABELS:
            case PARSED:
                return FieldType.sized(Kind.STRING, maxLength(known));
            case BYTES:
                return FieldType.sized(Kind.BYTES, maxLength(known));
            case TIME:
                return known == BaseType.DATE ? FieldType.of(Kind.DATE) : FieldType.withFraction(timeKind(known), size);
        }
        throw new AssertionError(known);
    }

    @Override
    public Mapping<?> mapping(JobZone zone) {
        BaseType known = requireNonNull(base, declaration);
        switch (known.family) {
            case INTEGER:
                return MySqlNumbers.integer(known.bits, unsigned, known == BaseType.TINYINT && size == 1);
            case BITS:
                return MySqlNumbers.bits(size);
            case YEAR:
                return MySqlNumbers.year();
            case DECIMAL:
                return NumberMappings.fixedDecimal(size, scale);
            case FLOATING:
                return known == BaseType.FLOAT
                        ? MySqlNumbers.real(size, scale)
                        : MySqlNumbers.doublePrecision(size, scale);
            case TEXT:
                return MySqlStrings.text(this, known);
            case LABELS:
                return MySqlStrings.labels(labels, known == BaseType.SET);
            case PARSED:
                return known == BaseType.JSON ? MySqlJson.createMapping(false) : MySqlStrings.parsedByServer();
            case BYTES:
                return known == BaseType.BINARY
                        ? MySqlStrings.paddedBytes(size)
                        : StringMappings.bytes(maxLength(known));
            case TIME:
                return MySqlTimes.mapping(kind(), size, zone);
        }
        throw new AssertionError(known);
    }

    @Override
    public Mapping<?> createLenientMapping(JobZone zone) {
        return base == BaseType.JSON ? MySqlJson.createMapping(true) : mapping(zone);
    }

    @Override
    public boolean isComparable() {
        return isSupported() && base != BaseType.JSON;
    }

    /** Labels sort by their place and compare as text. A TIMESTAMP compares on the session's clock, which repeats an hour. */
    @Override
    public boolean isOrdered() {
        return isComparable()
                && !EnumSet.of(BaseType.ENUM, BaseType.SET, BaseType.BIT, BaseType.YEAR, BaseType.TIMESTAMP)
                        .contains(base);
    }

    @Override
    public boolean takesAnyContent() {
        return is(BaseType.Family.TEXT) || is(BaseType.Family.BYTES) || base == BaseType.SET || labels.contains("");
    }

    @Override
    public boolean isCollated() {
        return is(BaseType.Family.PARSED)
                || (is(BaseType.Family.TEXT) && collation != null && !collation.endsWith("_bin"));
    }

    @Override
    public String canonical(String text) {
        try {
            if (base == BaseType.JSON) {
                return MySqlJson.canonicalize(text);
            }
            if (base == BaseType.INET4 || base == BaseType.INET6) {
                return IpAddresses.canonicalize(text);
            }
        } catch (BadValue e) {
            return text;
        }
        if (base == BaseType.UUID) {
            return text.replace("-", "").toLowerCase(Locale.ROOT);
        }
        return base == BaseType.CHAR ? Values.stripTrailingSpaces(text) : text;
    }

    @Override
    public String placeholder() {
        return base == BaseType.TIMESTAMP ? MySqlTimes.INSTANT_PLACEHOLDER : "?";
    }

    /** A server with NO_ZERO_DATE refuses to compare with the zero date's text, and MySQL 8 finds a zero TIMESTAMP only by the number. */
    @Override
    public Sql isEmptyDate(String expression) {
        return Sql.of(expression + " < '0001-01-01'").or(Sql.of(expression + " = 0"));
    }

    @Override
    public ColumnType widenedForSums() {
        MySqlType computed = new MySqlType(base, declaration, size, scale, unsigned, labels, collation);
        computed.mayBeComputedBit = unsigned && is(BaseType.Family.INTEGER);
        computed.hasUnresolvedLabels = hasUnresolvedLabels;
        return computed;
    }

    MySqlType withUnresolvedLabels() {
        MySqlType copy = new MySqlType(base, declaration, size, scale, unsigned, labels, collation);
        copy.hasUnresolvedLabels = true;
        return copy;
    }

    @Override
    public Optional<String> exactForm(String column) {
        if (base == null && !declaration.equals(COMPUTED_BIT)) {
            // The driver cannot even describe a result with a VECTOR, and the job must get far enough to refuse it by
            // name.
            return Optional.of(readableForm(column));
        }
        if (base == BaseType.FLOAT) {
            // As text, a FLOAT has six digits.
            return Optional.of(column + " + 0E0");
        }
        if (is(BaseType.Family.TEXT) && MySqlCharset.hasUndefinedBytes(getCharset())) {
            return Optional.of(MySqlCharset.markUndefinedBytes(column));
        }
        if (base == BaseType.BIT || mayBeComputedBit) {
            // The server sends one that a view computes as digits, and calls them bits.
            return Optional.of(column + " + 0");
        }
        // Of an inner query's zero date, the function gives NULL.
        return base == BaseType.TIMESTAMP
                ? Optional.of("IF(" + column + " + 0 = 0, 0, UNIX_TIMESTAMP(" + column + "))")
                : Optional.empty();
    }

    /** Only a comparison on the session's clock can use an index. */
    @Override
    public ColumnType asStamp() {
        return base == BaseType.TIMESTAMP ? MySqlTypes.ofCatalog("datetime(" + size + ")", null) : this;
    }

    /** Only MariaDB has types for UUIDs and addresses. A new column must not get a label that may be wrong. */
    @Override
    public String portableDeclaration() {
        return hasUnresolvedLabels || (is(BaseType.Family.PARSED) && base != BaseType.JSON)
                ? "varchar(" + fieldType().precision() + ")"
                : declaration;
    }

    /** An older server would refuse NULL in a bare TIMESTAMP, and set one without a default to the time of each update. */
    @Override
    public String columnDefinition(boolean nullable) {
        String now = base == BaseType.TIMESTAMP ? " DEFAULT CURRENT_TIMESTAMP(" + size + ")" : "";
        return this + (nullable ? " NULL" : " NOT NULL" + now);
    }

    @Override
    public String toString() {
        return declaration + (collation == null ? "" : " COLLATE " + collation);
    }

    /** Whether a wider type of its kind differs from it only in size. */
    boolean canGrowInto(MySqlType wider) {
        BaseType known = requireNonNull(base, declaration);
        if (!wider.is(known.family)
                || is(BaseType.Family.LABELS)
                || (wider.unsigned && !unsigned)
                || declaration.endsWith("zerofill")) {
            return false;
        }
        // A CHAR or a BINARY pads its values, and a longer one would pad them further.
        return known != BaseType.BINARY
                && wider.base != BaseType.BINARY
                && (known == BaseType.CHAR) == (wider.base == BaseType.CHAR);
    }

    @Override
    public boolean isNarrowerThan(ColumnType other) {
        MySqlType wider = (MySqlType) other;
        if (base == null || wider.base == null || base.family != wider.base.family || (wider.unsigned && !unsigned)) {
            return false;
        }
        if (base.family == BaseType.Family.FLOATING) {
            // A size of zero stands for any number of digits.
            boolean keepsDigits =
                    wider.size == 0 || (size > 0 && wider.scale >= scale && wider.size - wider.scale >= size - scale);
            return keepsDigits && wider.base.bits >= base.bits && (wider.base != base || wider.size != size);
        }
        return (base.family == BaseType.Family.INTEGER && wider.base.bits > base.bits)
                || (base == BaseType.BIT && wider.size > size);
    }

    @Override
    public MySqlType withCollation(@Nullable String name) {
        // The name becomes part of a statement.
        boolean applies =
                (is(BaseType.Family.TEXT) || is(BaseType.Family.LABELS)) && (name == null || name.matches("\\w+"));
        return applies ? new MySqlType(base, declaration, size, scale, unsigned, labels, name) : this;
    }

    /** A VARCHAR or a VARBINARY of this length. */
    MySqlType withLength(int length) {
        return MySqlTypes.ofCatalog((is(BaseType.Family.BYTES) ? "varbinary(" : "varchar(") + length + ")", collation);
    }

    String getCharset() {
        return MySqlCharset.getName(collation);
    }

    /** Whether it is a CHAR, a VARCHAR, a BINARY or a VARBINARY. */
    boolean hasLength() {
        return base != null && base.needsLength();
    }

    boolean isLob() {
        return base == BaseType.JSON || ((is(BaseType.Family.TEXT) || is(BaseType.Family.BYTES)) && !hasLength());
    }

    /** The most bytes that one unit of its length takes. */
    int getUnitBytes() {
        return is(BaseType.Family.TEXT) ? MySqlCharset.getMaxCharacterBytes(getCharset()) : 1;
    }

    /** Zero for a type without a length. */
    int getDeclaredBytes() {
        return hasLength() ? size * getUnitBytes() : 0;
    }

    private boolean is(BaseType.Family family) {
        return base != null && base.family == family;
    }

    /** Zero where it has no limit that matters. */
    private int maxLength(BaseType known) {
        if (known.family == BaseType.Family.LABELS) {
            IntStream lengths = labels.stream().mapToInt(String::length);
            return Math.max(
                    1,
                    known == BaseType.SET
                            ? lengths.sum() + labels.size()
                            : lengths.max().orElse(0));
        }
        if (known.family == BaseType.Family.PARSED) {
            return known == BaseType.JSON ? 0 : known == BaseType.UUID ? UUID_LENGTH : MAX_ADDRESS_LENGTH;
        }
        return known.needsLength() ? size : known.bits > 24 ? 0 : (1 << known.bits) - 1;
    }

    /** The type for signed numbers of so many bits. */
    private static FieldType wholeNumbers(int bits) {
        if (bits > Long.SIZE) {
            return FieldType.decimal(20, 0);
        }
        return FieldType.of(bits <= Short.SIZE ? Kind.SHORT : bits <= Integer.SIZE ? Kind.INT : Kind.LONG);
    }

    private static Kind timeKind(BaseType type) {
        return type == BaseType.TIME ? Kind.TIME : type == BaseType.DATETIME ? Kind.TIMESTAMP : Kind.TIMESTAMPTZ;
    }

    @Override
    public Optional<String> getCollation() {
        return Optional.ofNullable(collation);
    }

    /** All other binary collations ignore trailing spaces. */
    @Override
    public boolean hasInexactEquality() {
        return is(BaseType.Family.TEXT) && collation != null && !collation.matches(".*_(nopad|0900)_bin");
    }

    @Override
    public String castToExactText(String expression) {
        String text = "CONVERT(" + expression + " USING utf8mb4)";
        return "CAST(" + (base == BaseType.CHAR ? "RTRIM(" + text + ")" : text) + " AS BINARY)";
    }

    /** MariaDB also takes hexadecimal digits alone for an INET6, and newer versions an IPv4 address. */
    @Override
    public boolean isReformattedByServer() {
        return base == BaseType.INET6;
    }
}
