package datax.connectors.mysql;

import static java.util.stream.Collectors.toList;

import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.jdbc.type.ColumnType;
import datax.connectors.jdbc.type.KeySizeLimit;
import datax.connectors.row.type.FieldType.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Changes a new table's columns so that they stay within the limits of MySQL and InnoDB. */
final class InnoDbLimits extends KeySizeLimit {
    static final int UNSIZED_KEY_LENGTH = 255;

    private static final int MAX_KEY_BYTES = 3072;

    /** All the VARCHARs of a row share these. */
    private static final int MAX_ROW_BYTES = 65_535;

    /** The most that a number or a time takes. */
    private static final int OTHER_COLUMN_BYTES = 32;

    /** What must stay in an index page of 16 KB, without the record's header and system columns. */
    private static final int MAX_RECORD_BYTES = 8126 - 28;

    /** Room for the columns that a staging table adds. */
    private static final int RESERVED_BYTES = 10;

    private static final int MYSQL_MAX_INLINE_BYTES = 40;
    private static final int MARIADB_MAX_INLINE_BYTES = 255;
    private static final int POINTER_BYTES = 20;

    private InnoDbLimits() {
        super(MAX_KEY_BYTES);
    }

    /** Shortens the key, and turns the widest other columns into TEXT or BLOB, whose values do not count. */
    static List<TableColumn> fitKeyAndRow(List<TableColumn> columns, List<String> key) {
        List<TableColumn> indexable = columns.stream()
                .map(column -> key.contains(column.name()) && getType(column).isLob()
                        ? column.withType(getType(column).withLength(UNSIZED_KEY_LENGTH))
                        : column)
                .collect(toList());
        return replaceColumns(
                new InnoDbLimits().apply(indexable, key),
                key,
                MAX_ROW_BYTES,
                type -> type.getDeclaredBytes() + OTHER_COLUMN_BYTES,
                InnoDbLimits::convertToLob);
    }

    /**
     * Short columns always stay in the index page. On MariaDB they become TEXT, which can leave it. On MySQL a TEXT takes as much
     * of the page, so they become utf8mb3, in which an emoji is a bad record.
     */
    static List<TableColumn> fitPage(Session session, List<TableColumn> columns, List<String> key) {
        int maxBytes = MAX_RECORD_BYTES - (columns.size() + 7) / 8;
        if (sumBytes(columns, type -> Math.max(getRecordBytes(type, true), getRecordBytes(type, false))) <= maxBytes) {
            return columns;
        }
        List<String> versions = session.texts(
                "read the limits of InnoDB",
                Sql.of("SELECT VERSION() FROM DUAL WHERE @@innodb_strict_mode AND @@innodb_page_size = 16384"));
        boolean isMariaDb = versions.stream().anyMatch(version -> version.contains("MariaDB"));
        ToIntFunction<MySqlType> recordBytes = type -> getRecordBytes(type, isMariaDb);
        if (versions.isEmpty() || sumBytes(columns, recordBytes) <= maxBytes) {
            return columns;
        }
        return replaceColumns(
                columns,
                key,
                maxBytes - RESERVED_BYTES,
                recordBytes,
                isMariaDb ? InnoDbLimits::convertToLob : type -> type.withCollation("utf8_bin"));
    }

    @Override
    protected int getMaxBytes(ColumnType type) {
        MySqlType mySqlType = (MySqlType) type;
        return mySqlType.hasLength() ? mySqlType.getDeclaredBytes() : getFixedBytes(mySqlType);
    }

    @Override
    protected ColumnType shorten(ColumnType type, int maxBytes) {
        MySqlType mySqlType = (MySqlType) type;
        return mySqlType.hasLength() ? mySqlType.withLength(Math.max(1, maxBytes / mySqlType.getUnitBytes())) : type;
    }

    /** Replaces the types that save the most, outside the key, until the sum of all sizes is at most {@code maxBytes}. */
    private static List<TableColumn> replaceColumns(
            List<TableColumn> columns,
            List<String> key,
            int maxBytes,
            ToIntFunction<MySqlType> size,
            UnaryOperator<MySqlType> replace) {
        long excess = sumBytes(columns, size) - maxBytes;
        if (excess <= 0) {
            return columns;
        }
        int[] savings = columns.stream()
                .mapToInt(column ->
                        key.contains(column.name()) || !getType(column).hasLength()
                                ? 0
                                : size.applyAsInt(getType(column)) - size.applyAsInt(replace.apply(getType(column))))
                .toArray();
        List<Integer> indexes = IntStream.range(0, savings.length)
                .filter(index -> savings[index] > 0)
                .boxed()
                .sorted(Comparator.comparingInt(index -> -savings[index]))
                .collect(toList());
        List<TableColumn> result = new ArrayList<>(columns);
        for (int index : indexes) {
            if (excess > 0) {
                result.set(index, columns.get(index).withType(replace.apply(getType(columns.get(index)))));
                excess -= savings[index];
            }
        }
        return result;
    }

    private static MySqlType convertToLob(MySqlType type) {
        return MySqlTypes.ofCatalog(type.kind() == Kind.BYTES ? "blob" : "mediumtext", type.collation);
    }

    /** The bytes that the server counts for a column when it checks CREATE TABLE. */
    private static int getRecordBytes(MySqlType type, boolean isMariaDb) {
        if (!type.hasLength() && !type.isLob()) {
            return getFixedBytes(type);
        }
        int bytes = type.isLob() ? Integer.MAX_VALUE : type.getDeclaredBytes();
        if (isMariaDb) {
            return 1 + (bytes > MARIADB_MAX_INLINE_BYTES ? POINTER_BYTES : bytes);
        }
        return 1 + Math.min(bytes, MYSQL_MAX_INLINE_BYTES);
    }

    private static int getFixedBytes(MySqlType type) {
        BaseType base = type.base();
        if (base == null) {
            return OTHER_COLUMN_BYTES;
        }
        switch (base.family) {
            case INTEGER:
            case FLOATING:
                return base.bits / Byte.SIZE;
            case DECIMAL:
                // Nine digits take four bytes, on each side of the point.
                return ((type.size - type.scale) * 4 + 8) / 9 + (type.scale * 4 + 8) / 9;
            case TIME:
                return (base == BaseType.DATE || base == BaseType.TIME ? 3 : base == BaseType.TIMESTAMP ? 4 : 5)
                        + (type.size + 1) / 2;
            case BITS:
                return (type.size + 7) / Byte.SIZE;
            case LABELS:
                return base == BaseType.SET ? Long.BYTES : Short.BYTES;
            case YEAR:
                return 1;
            default:
                return 2 * Long.BYTES;
        }
    }

    private static long sumBytes(List<TableColumn> columns, ToIntFunction<MySqlType> size) {
        return columns.stream()
                .mapToLong(column -> size.applyAsInt(getType(column)))
                .sum();
    }

    private static MySqlType getType(TableColumn column) {
        return (MySqlType) column.type();
    }
}
