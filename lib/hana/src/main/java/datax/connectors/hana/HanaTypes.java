package datax.connectors.hana;

import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.type.ColumnType;
import datax.connectors.jdbc.type.KeySizeLimit;
import datax.connectors.jdbc.type.TypeSystem;
import datax.connectors.row.type.FieldType;
import datax.connectors.row.type.FieldType.Kind;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** HANA's types by their names, and the one for each of ours. */
final class HanaTypes extends TypeSystem {
    private static final int SMALL_FLOATING_DIGITS = 16;
    private static final int SECONDDATE_LENGTH = "2024-03-31 02:30:00".length();
    private static final int MAX_INLINE_LENGTH = 5000;
    private static final Pattern DECLARATION = Pattern.compile("(\\w+)(?:\\((\\d{1,9})(?:,(\\d{1,2}))?\\))?");

    HanaTypes() {
        super("");
    }

    /**
     * A result names SECONDDATE as TIMESTAMP, and a floating decimal as a DECIMAL with scale 0. Their widths tell them
     * apart: the first has no room for a fraction, and the second has room for an exponent.
     */
    @Override
    public HanaType ofResult(ResultSetMetaData result, int column) throws SQLException {
        String name = result.getColumnTypeName(column);
        int length = result.getPrecision(column);
        int scale = result.getScale(column);
        if (result.getColumnType(column) == Types.ARRAY && !name.endsWith("VECTOR") && !name.endsWith("ARRAY")) {
            name += " ARRAY";
        }
        if (name.equals("TIMESTAMP") && length == SECONDDATE_LENGTH) {
            return HanaType.of("SECONDDATE", length, 0);
        }
        boolean mayFloat = scale == 0 && (length == HanaType.FLOATING_DIGITS || length == SMALL_FLOATING_DIGITS);
        if (name.equals("DECIMAL") && mayFloat && result.getColumnDisplaySize(column) > length + "-.".length()) {
            return HanaType.of(length == HanaType.FLOATING_DIGITS ? name : "SMALLDECIMAL", length, null);
        }
        return HanaType.of(name, name.startsWith("ST_") || name.endsWith("VECTOR") ? 0 : length, scale);
    }

    @Override
    public Optional<ColumnType> parse(String declaration) {
        Matcher parts = DECLARATION.matcher(declaration.toUpperCase(Locale.ROOT).replace(" ", ""));
        if (!parts.matches()) {
            return Optional.empty();
        }
        int length = parts.group(2) == null ? 0 : Integer.parseInt(parts.group(2));
        Integer scale = parts.group(2) == null ? null : Integer.valueOf(parts.group(3) == null ? "0" : parts.group(3));
        return Optional.<ColumnType>of(HanaType.of(parts.group(1), length, scale))
                .filter(ColumnType::isSupported);
    }

    /** HANA would give a bare VARCHAR one character, and its TEXT is rare. Its FLOAT has 64 bits, unless it asks for at most 24. */
    @Override
    public Optional<ColumnType> named(String text) {
        if (text.matches("(?i)n?(var)?char|(var)?binary|text")) {
            return Optional.empty();
        }
        return parse(text.replaceFirst("(?i)^float\\s*\\(\\s*(1?\\d|2[0-4])\\s*\\)$", "REAL")
                .replaceFirst("(?i)^float\\s*(\\(.*\\))?$", "DOUBLE"));
    }

    @Override
    protected ColumnType holding(FieldType type, boolean fromDatabase, boolean inKey) {
        int size = type.precision();
        boolean large = size > MAX_INLINE_LENGTH || (size == 0 && fromDatabase && !inKey);
        int inline = size == 0 ? MAX_INLINE_LENGTH : size;
        switch (type.kind()) {
            case STRING:
                return HanaType.of(large ? "NCLOB" : "NVARCHAR", inline, null);
            case BYTES:
                return HanaType.of(large ? "BLOB" : "VARBINARY", inline, null);
            case DECIMAL:
                return decimal(type, fromDatabase);
            case SHORT:
                return HanaType.of("SMALLINT", 0, null);
            case INT:
                return HanaType.of("INTEGER", 0, null);
            case LONG:
                return HanaType.of("BIGINT", 0, null);
            case FLOAT:
                return HanaType.of("REAL", 0, null);
            case BOOLEAN:
                return HanaType.of("BOOLEAN", 0, null);
            case DOUBLE:
                return HanaType.of("DOUBLE", 0, null);
            case DATE:
                return HanaType.of("DATE", 0, null);
            case TIME:
                return HanaType.of("TIME", 0, null);
            case TIMESTAMP:
            case TIMESTAMPTZ:
                return HanaType.of("TIMESTAMP", 0, null);
        }
        throw new AssertionError(type);
    }

    /** Key columns of unknown length share the size of a key. */
    @Override
    public List<TableColumn> withinRowLimit(List<TableColumn> columns, List<String> key) {
        return new HanaKeySizeLimit().apply(columns, key);
    }

    private static HanaType decimal(FieldType type, boolean fromDatabase) {
        boolean tooWide = type.precision() > HanaType.MAX_FIXED_DIGITS;
        if (tooWide && fromDatabase) {
            throw new IllegalArgumentException(
                    "has " + type.precision() + " digits, but HANA allows at most " + HanaType.MAX_FIXED_DIGITS);
        }
        return HanaType.of("DECIMAL", type.precision(), type.isFixedDecimal() && !tooWide ? type.scale() : null);
    }

    private static final class HanaKeySizeLimit extends KeySizeLimit {
        private static final int MAX_KEY_BYTES = 16_383;
        private static final int MAX_FIXED_TYPE_BYTES = 16;

        /** In CESU-8, one UTF-16 unit takes up to three bytes. */
        private static final int CHARACTER_BYTES = 3;

        HanaKeySizeLimit() {
            super(MAX_KEY_BYTES);
        }

        @Override
        protected int getMaxBytes(ColumnType type) {
            return type.takesAnyContent() ? type.fieldType().precision() * getUnitBytes(type) : MAX_FIXED_TYPE_BYTES;
        }

        @Override
        protected ColumnType shorten(ColumnType type, int maxBytes) {
            return type.takesAnyContent() && type.fieldType().precision() == MAX_INLINE_LENGTH
                    ? HanaType.of(
                            type.kind() == Kind.BYTES ? "VARBINARY" : "NVARCHAR", maxBytes / getUnitBytes(type), null)
                    : type;
        }

        private static int getUnitBytes(ColumnType type) {
            return type.kind() == Kind.BYTES ? 1 : CHARACTER_BYTES;
        }
    }
}
