package datax.connectors.testing.hana.catalog;

import datax.connectors.testing.hana.type.Field;
import datax.connectors.testing.hana.type.SqlError;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/** A table as HANA would describe it. {@code storage} names the H2 table that holds the rows. */
public record Table(
        Name name,
        String storage,
        boolean columnStore,
        List<Column> columns,
        List<Key> keys,
        List<Reference> references,
        Partitioning partitioning)
        implements Relation {

    public Optional<Key> primaryKey() {
        return keys.stream().filter(Key::primary).findFirst();
    }

    public Column column(String columnName) {
        return columns.stream()
                .filter(column -> column.name().equals(columnName))
                .findFirst()
                .orElseThrow(() -> new SqlError(SqlError.NO_COLUMN, "invalid column name: " + columnName));
    }

    public List<Field> fields() {
        return columns.stream().map(column -> column.field(name)).toList();
    }

    public Table renamed(Name newName) {
        return new Table(newName, storage, columnStore, columns, keys, references, partitioning);
    }

    /** A primary key or unique constraint. */
    public record Key(String name, boolean primary, List<String> columns) {}

    /** A foreign key. It knows its parent by {@code storage}, which a rename does not change. */
    public record Reference(
            String name,
            List<String> columns,
            String parentStorage,
            List<String> parentColumns,
            String deleteRule,
            String updateRule) {}

    /**
     * One level of partitions. Without any, every row is in number 0.
     *
     * @param type HASH, RANGE or ROUNDROBIN
     * @param expression the columns that decide, as they were written
     * @param ranges the definition of each partition, as it was written; empty texts unless the type is RANGE
     * @param idSql H2 SQL that gives a row's partition
     */
    public record Partitioning(String type, String expression, List<String> ranges, String idSql) {
        public static final Partitioning NONE = new Partitioning("", "", List.of(), "0");

        public int count() {
            return ranges.size();
        }

        List<Long> ids() {
            return LongStream.rangeClosed(Math.min(1, count()), count()).boxed().toList();
        }
    }
}
