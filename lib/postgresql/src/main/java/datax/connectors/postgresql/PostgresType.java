package datax.connectors.postgresql;

import static java.util.Objects.requireNonNull;

import datax.connectors.jdbc.Dialect;
import datax.connectors.jdbc.type.ColumnType;
import datax.connectors.jdbc.type.JsonText;
import datax.connectors.jdbc.type.Mapping;
import datax.connectors.row.type.FieldType;
import datax.connectors.row.type.FieldType.Kind;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.JobZone;
import datax.connectors.row.value.Values;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A column type of PostgreSQL's: a type of single values with its size, or an array of one. A domain counts as its base type. */
final class PostgresType implements ColumnType {
    static final int NO_SIZE = -1;
    static final int MAX_FRACTION_DIGITS = 6;
    static final String CITEXT = "citext";
    static final PostgresType ENUM = new PostgresType(BaseType.ENUM, "text", NO_SIZE, 0, false, null, false);

    private static final Pattern TAKES_EMPTY_TEXT =
            Pattern.compile("text|varchar|bpchar|citext|name|bytea|varbit|hstore|ltree|tsvector|tsquery|xml");
    private static final Pattern XML_PROLOG = Pattern.compile("^(?:<\\?xml\\s[^>]*+>)?\\n*+");
    private static final int UUID_LENGTH = 36;
    private static final int MAX_NAME_LENGTH = 63;

    private final @Nullable BaseType base;
    private final String name;
    private final int size;
    private final int scale;
    private final boolean array;

    /** The declaration in the catalog, which may name a domain, an enum or a collation of that database. */
    private final @Nullable String declaration;

    private final boolean looseCollation;

    private PostgresType(
            @Nullable BaseType base,
            String name,
            int size,
            int scale,
            boolean array,
            @Nullable String declaration,
            boolean looseCollation) {
        this.base = base;
        this.name = name;
        this.size = size;
        this.scale = scale;
        this.array = array;
        this.declaration = declaration;
        this.looseCollation = looseCollation;
    }

    /** {@code size} is a length, a precision or a number of digits after the second, as the type has it. */
    static PostgresType of(String name, int size, int scale) {
        BaseType base = BaseType.named(name).orElse(null);
        boolean sized = base != null && (base.hasLength() || base.hasFraction() || base == BaseType.NUMERIC);
        return new PostgresType(
                base, base == null ? name : base.ownName(name), sized ? size : NO_SIZE, scale, false, null, false);
    }

    PostgresType array() {
        return new PostgresType(base, name, size, scale, true, declaration, looseCollation);
    }

    PostgresType declaredAs(String inCatalog, boolean nondeterministic) {
        return new PostgresType(base, name, size, scale, array, inCatalog, nondeterministic);
    }

    String getName() {
        return name;
    }

    int size() {
        return size;
    }

    int scale() {
        return scale;
    }

    int fractionDigits() {
        return size == NO_SIZE ? MAX_FRACTION_DIGITS : size;
    }

    /** Whether a wider type of its kind differs from it only in size. A domain has rules that it would lose. */
    boolean canGrowInto(PostgresType wider) {
        boolean domain = !dialect()
                .types()
                .parse(toString().replaceFirst(" COLLATE .*", ""))
                .isPresent();
        boolean unlimited = base == BaseType.VARCHAR && wider.name.equals("text") && wider.base != BaseType.ENUM;
        // The values of a bit(n) do not fit a longer one.
        boolean sameBase = base == wider.base && base != BaseType.BIT;
        return !domain && !wider.array && (sameBase || unlimited || kind().isWholeNumber() || isNarrowerThan(wider));
    }

    /** The kind of its single values. */
    Kind elementKind() {
        return requireNonNull(base, name).kind;
    }

    @Override
    public Dialect dialect() {
        return PostgresDialect.INSTANCE;
    }

    @Override
    public boolean isSupported() {
        return base != null;
    }

    /** An interval that is declared with fields, as in {@code interval day}, drops the finer ones. */
    @Override
    public boolean isWritable() {
        return isSupported() && !name.matches("interval (?!.*second).*");
    }

    /** The text of money depends on the server's locale. */
    @Override
    public String readableForm(String column) {
        return column + (name.equals("money") && !array ? "::numeric" : "::text");
    }

    @Override
    public FieldType fieldType() {
        Kind kind = array ? Kind.STRING : elementKind();
        if (kind == Kind.DECIMAL && size > 0 && scale >= 0 && scale <= size) {
            return FieldType.decimal(size, scale);
        }
        if (kind.hasTimeOfDay()) {
            return FieldType.withFraction(kind, fractionDigits());
        }
        return kind == Kind.STRING && !array ? FieldType.sized(kind, maxLength()) : FieldType.of(kind);
    }

    @Override
    public Mapping<?> mapping(JobZone zone) {
        return createMapping(requireNonNull(base, name).mapping(this, zone));
    }

    /** The server keeps the last value of a duplicate key. */
    @Override
    public Mapping<?> createLenientMapping(JobZone zone) {
        return base == BaseType.JSONB ? createMapping(PostgresMappings.text(0)) : mapping(zone);
    }

    private Mapping<?> createMapping(Mapping<?> element) {
        if (!array) {
            return element.bindingAsText(PostgresText::of);
        }
        // Bytes in an array are in the server's own format already.
        TextConverter elements = base == BaseType.BYTEA ? text -> text : TextConverter.fromMapping(element);
        return PostgresMappings.createParsedMapping(text -> ArrayText.convert(text, getArraySeparator(), elements))
                .bindingAsText(PostgresText::of);
    }

    private String getArraySeparator() {
        return name.equals("box") ? ";" : ",";
    }

    @Override
    public boolean isComparable() {
        return isSupported() && !isAnyOf(BaseType.JSON, BaseType.JSONPATH, BaseType.XML, BaseType.GEOMETRY);
    }

    @Override
    public boolean takesAnyContent() {
        return !array
                && (base == BaseType.ENUM || TAKES_EMPTY_TEXT.matcher(name).matches());
    }

    /** The server also takes several spellings for a value of the types that it parses, such as an interval. */
    @Override
    public boolean isCollated() {
        return looseCollation
                || array
                || isAnyOf(
                        BaseType.CITEXT,
                        BaseType.INTERVAL,
                        BaseType.JSONB,
                        BaseType.PG_LSN,
                        BaseType.RANGE,
                        BaseType.TSQUERY);
    }

    @Override
    public String canonical(String text) {
        try {
            return array
                    ? ArrayText.canonicalize(text, getArraySeparator(), this::canonicalizeElement)
                    : canonicalizeElement(text);
        } catch (BadValue e) {
            // The server refuses such text, so it equals no stored value.
            return text;
        }
    }

    /** For the types that are not listed, the mapping's result is canonical. */
    String canonicalizeElement(String text) throws BadValue {
        switch (requireNonNull(base, name)) {
            case CHAR:
                return Values.stripTrailingSpaces(text);
            case NUMERIC:
                return JsonText.canonicalizeNumber(text);
            case JSONB:
                return JsonText.canonicalizeKeepingScale(text);
            case RANGE:
                return RangeText.forType(name).canonicalize(text);
            case GEOMETRY:
                return GeometryText.canonicalize(text, name);
            case PG_LSN:
                return AddressText.canonicalizeLsn(text);
            case XML:
                // The server omits these when it prints the value.
                return XML_PROLOG.matcher(text).replaceFirst("");
            default:
                return text;
        }
    }

    private boolean isAnyOf(BaseType... types) {
        return Arrays.asList(types).contains(base);
    }

    @Override
    public String portableDeclaration() {
        String limits = size == NO_SIZE ? "" : "(" + size + (base == BaseType.NUMERIC ? "," + scale : "") + ")";
        // Without a length, bit would hold a single one. An extension's type may be missing on another server.
        String portable = base == BaseType.BIT && size == NO_SIZE
                ? "varbit"
                : name.replaceFirst("^(citext|hstore|ltree)$", "text").replaceFirst("^interval .*", "interval");
        return portable + limits + (array ? "[]" : "");
    }

    @Override
    public String toString() {
        return declaration == null ? portableDeclaration() : declaration;
    }

    private int maxLength() {
        if (base == BaseType.UUID) {
            return UUID_LENGTH;
        }
        if (base == BaseType.ENUM || base == BaseType.NAME) {
            return MAX_NAME_LENGTH;
        }
        return requireNonNull(base).hasLength() ? Math.max(0, size) : 0;
    }

    @Override
    public Optional<String> getCollation() {
        if (base == BaseType.CITEXT) {
            return Optional.of(CITEXT);
        }
        return looseCollation ? Optional.of(toString().replaceFirst(".* COLLATE ", "")) : Optional.empty();
    }

    @Override
    public PostgresType withCollation(@Nullable String collation) {
        if (CITEXT.equals(collation)) {
            return asCitext(CITEXT);
        }
        PostgresType plain = base == BaseType.CITEXT
                ? new PostgresType(BaseType.TEXT, "text", NO_SIZE, 0, array, null, false)
                : new PostgresType(base, name, size, scale, array, null, false);
        return collation == null || !isText() ? plain : plain.declaredAs(plain + " COLLATE " + collation, true);
    }

    /** {@code typeName} is that of the extension's type on one server, with its schema where that is needed. */
    PostgresType asCitext(String typeName) {
        return isText()
                ? new PostgresType(BaseType.CITEXT, CITEXT, NO_SIZE, 0, array, typeName + (array ? "[]" : ""), false)
                : this;
    }

    private boolean isText() {
        return isAnyOf(BaseType.TEXT, BaseType.VARCHAR, BaseType.CHAR, BaseType.CITEXT);
    }

    @Override
    public boolean hasInexactEquality() {
        return !array && (looseCollation || base == BaseType.CITEXT);
    }

    @Override
    public String castToExactText(String expression) {
        return "CAST(" + (base == BaseType.CHAR ? "CAST(" + expression + " AS bpchar)" : expression)
                + " AS text) COLLATE \"C\"";
    }

    @Override
    public boolean isReformattedByServer() {
        return isAnyOf(BaseType.TSQUERY, BaseType.JSONPATH)
                || name.endsWith("multirange")
                || (array && base == BaseType.BYTEA);
    }
}
