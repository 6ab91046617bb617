package datax.connectors.mysql;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.jdbc.type.ColumnType;
import datax.connectors.jdbc.type.TypeSystem;
import datax.connectors.row.type.FieldType;
import datax.connectors.row.type.FieldType.Kind;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** MySQL's types by their names, and the one for each of ours. */
final class MySqlTypes extends TypeSystem {
    private static final Pattern LABEL = Pattern.compile("'((?:[^'\\\\]++|''|\\\\.)*+)'");
    private static final Pattern DECLARATION = Pattern.compile("(?is)(?<name>\\w+) ?"
            + "(?:\\( ?(?<size>\\d{1,8}) ?(?:, ?(?<scale>\\d{1,2}) ?)?\\)|\\((?<labels>(?:" + LABEL + ", ?)*+" + LABEL
            + ")\\))?"
            + "(?<unsigned> unsigned)?(?: zerofill)?");

    private static final int MAX_PRECISION = 65;
    private static final int MAX_SCALE = 30;
    private static final int MAX_FRACTION_DIGITS = 6;

    private static final int MAX_INLINE_LENGTH = 1000;

    /** The server's errors for an unknown character set and an unknown collation. */
    private static final List<Integer> UNKNOWN_COLLATION_ERRORS = Arrays.asList(1115, 1273);

    MySqlTypes() {
        super("mysql:");
    }

    /** A COLUMN_TYPE of information_schema, in which MariaDB may add a comment on how the column is stored. */
    static MySqlType ofCatalog(String columnType, @Nullable String collation) {
        String declaration = columnType.replaceFirst(" /\\*[^*']*\\*/$", "");
        return read(declaration, collation)
                .orElseGet(() -> new MySqlType(null, declaration, 0, 0, false, Collections.emptyList(), null));
    }

    /** A result shows an ENUM or a SET as CHAR, and the width of a text in units that differ between servers. */
    @Override
    public ColumnType ofResult(ResultSetMetaData result, int column) throws SQLException {
        String[] words =
                result.getColumnTypeName(column).toLowerCase(Locale.ROOT).split(" ", 2);
        BaseType base = BaseType.named(words[0]).orElse(null);
        int precision = result.getPrecision(column);
        int scale = result.getScale(column);
        String name = words[0];
        if (name.equals("null")) {
            name = "varchar(1)";
        } else if (base == BaseType.BIT && result.getTableName(column).isEmpty()) {
            // MariaDB takes its digits for its bits, also within an outer query.
            name = MySqlType.COMPUTED_BIT;
        } else if (base == BaseType.DECIMAL) {
            name += "(" + Math.max(1, Math.max(precision, scale)) + "," + scale + ")";
        } else if (base == BaseType.FLOAT && scale <= MAX_SCALE) {
            // A FLOAT without declared decimals has the scale 31.
            name += "(" + Math.max(precision, scale) + "," + scale + ")";
        } else if (base != null && (base.needsLength() || base == BaseType.BIT)) {
            name = name.replaceFirst("^(char|binary)$", "var$1") + "(" + Math.max(1, precision) + ")";
        } else if (base != null && base.family == BaseType.Family.TIME && base != BaseType.DATE) {
            name += "(" + Math.min(scale, MAX_FRACTION_DIGITS) + ")";
        }
        return ofCatalog(words.length > 1 && base != BaseType.BIT ? name + " " + words[1] : name, null);
    }

    /** What a backslash means in a label depends on the server's mode, so such a declaration is not safe. */
    @Override
    public Optional<ColumnType> parse(String declaration) {
        return read(declaration, null)
                .filter(type -> declaration.indexOf('\\') < 0
                        && (type.size > 0 || !requireNonNull(type.base()).needsLength()))
                .map(ColumnType.class::cast);
    }

    /** MySQL's bare DECIMAL has no digits after the point, which is not what a job means by it. */
    @Override
    public Optional<ColumnType> named(String text) {
        return text.matches("(?i)decimal|numeric") ? Optional.empty() : parse(text);
    }

    /** A TIMESTAMP ends in 2038, so an instant gets a DATETIME. A TINYINT(1) would come back as a number. */
    @Override
    protected ColumnType holding(FieldType type, boolean fromDatabase, boolean inKey) {
        String fraction = "(" + Math.min(type.scale(), MAX_FRACTION_DIGITS) + ")";
        switch (type.kind()) {
            case STRING:
                return sized("varchar", "longtext", type.precision(), inKey);
            case BYTES:
                return sized("varbinary", "longblob", type.precision(), inKey);
            case DECIMAL:
                return decimal(type);
            case BOOLEAN:
                return ofCatalog("bit(1)", null);
            case SHORT:
                return ofCatalog("smallint", null);
            case INT:
                return ofCatalog("int", null);
            case LONG:
                return ofCatalog("bigint", null);
            case FLOAT:
                return ofCatalog("float", null);
            case DOUBLE:
                return ofCatalog("double", null);
            case DATE:
                return ofCatalog("date", null);
            case TIME:
                return ofCatalog("time" + fraction, null);
            case TIMESTAMP:
            case TIMESTAMPTZ:
                return ofCatalog("datetime" + fraction, null);
        }
        throw new AssertionError(type);
    }

    @Override
    public List<TableColumn> withinRowLimit(List<TableColumn> columns, List<String> key) {
        return InnoDbLimits.fitKeyAndRow(columns, key);
    }

    /** A column whose collation the server lacks gets the exact one, in which a character may take more bytes. */
    @Override
    public List<TableColumn> adaptToServer(Session session, List<TableColumn> columns, List<String> key) {
        Set<Optional<String>> missing = columns.stream()
                .map(column -> column.type().getCollation())
                .distinct()
                .filter(collation -> collation.isPresent() && !hasCollation(session, collation.get()))
                .collect(toSet());
        Predicate<TableColumn> isDefaultTextKey = column -> key.contains(column.name())
                && column.type().kind() == Kind.STRING
                && !column.type().getCollation().isPresent();
        if (missing.isEmpty() && columns.stream().noneMatch(isDefaultTextKey)) {
            return InnoDbLimits.fitPage(session, columns, key);
        }
        String exact = new MySqlCatalog(session).exactCollation();
        List<TableColumn> adapted = new ArrayList<>();
        for (TableColumn column : columns) {
            ColumnType type = column.type().withCollation(exact);
            // On MySQL 5.7 even the table's collation ignores trailing spaces, which the writer must know of a key.
            boolean needsCollation = missing.contains(column.type().getCollation())
                    || (isDefaultTextKey.test(column) && type.hasInexactEquality());
            adapted.add(needsCollation ? column.withType(type) : column);
        }
        return InnoDbLimits.fitPage(session, missing.isEmpty() ? adapted : withinRowLimit(adapted, key), key);
    }

    /** The catalog lists neither aliases, such as utf8_bin, nor the full names of MariaDB's uca1400 collations. */
    private static boolean hasCollation(Session session, String collation) {
        Sql probe = Sql.of("SELECT CONVERT('' USING " + MySqlCharset.getName(collation) + ") COLLATE " + collation);
        try (PreparedStatement statement = session.prepare(probe)) {
            return statement.execute();
        } catch (SQLException e) {
            if (UNKNOWN_COLLATION_ERRORS.contains(e.getErrorCode())) {
                return false;
            }
            throw session.failure("check the collation " + collation, e);
        }
    }

    private static MySqlType sized(String inline, String large, int length, boolean inKey) {
        if (length > 0 && length <= MAX_INLINE_LENGTH) {
            return ofCatalog(inline + "(" + length + ")", null);
        }
        return ofCatalog(inKey ? inline + "(" + InnoDbLimits.UNSIZED_KEY_LENGTH + ")" : large, null);
    }

    private static MySqlType decimal(FieldType type) {
        if (type.precision() > MAX_PRECISION || type.scale() > MAX_SCALE) {
            throw new IllegalArgumentException("is a " + type + ", but MySQL allows at most " + MAX_PRECISION
                    + " digits, " + MAX_SCALE + " of them after the point");
        }
        return ofCatalog((type.isFixedDecimal() ? type : FieldType.decimal(MAX_PRECISION, MAX_SCALE)).toString(), null);
    }

    private static Optional<MySqlType> read(String declaration, @Nullable String collation) {
        Matcher parts = DECLARATION.matcher(declaration);
        if (!parts.matches()) {
            return Optional.empty();
        }
        List<String> labels = new ArrayList<>();
        for (Matcher label = LABEL.matcher(Objects.toString(parts.group("labels"), "")); label.find(); ) {
            labels.add(unescaped(label.group(1)));
        }
        return BaseType.named(parts.group("name"))
                .filter(base -> (base.family == BaseType.Family.LABELS) != labels.isEmpty())
                .map(base -> new MySqlType(
                        base,
                        declaration,
                        parts.group("size") == null
                                ? (base == BaseType.BIT ? 1 : 0)
                                : Integer.parseInt(parts.group("size")),
                        parts.group("scale") == null ? 0 : Integer.parseInt(parts.group("scale")),
                        parts.group("unsigned") != null,
                        labels,
                        collation));
    }

    private static String unescaped(String label) {
        return Stream.of(label.replace("''", "'").split("\\\\\\\\", -1))
                .map(part -> part.replace("\\n", "\n").replace("\\r", "\r").replace("\\0", "\0"))
                .collect(joining("\\"));
    }
}
