package datax.connectors.postgresql;

import datax.connectors.jdbc.catalog.Catalog;
import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.catalog.TableColumn.Filling;
import datax.connectors.jdbc.catalog.TableFeature;
import datax.connectors.jdbc.catalog.TableName;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Looks tables up in pg_catalog, which every user may read. */
final class PostgresCatalog extends Catalog {
    /** The oid of the table that two parameters name. Unlike a cast to regclass, it needs no privilege. */
    private static final String OID =
            "(SELECT c.oid FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace"
                    + " WHERE n.nspname = ? AND c.relname = ?)";

    /** Follows each column's type through domains and arrays, down to the type of its single values. */
    private static final String COLUMNS = "WITH RECURSIVE step AS ("
            + "SELECT attrelid, attnum, atttypid AS type, atttypmod AS size, false AS in_array, 0 AS depth"
            + " FROM pg_catalog.pg_attribute WHERE attrelid = " + OID + " AND attnum > 0 AND NOT attisdropped"
            + " UNION ALL SELECT attrelid, attnum, CASE WHEN typtype = 'd' THEN typbasetype ELSE typelem END,"
            + " CASE WHEN typtype = 'd' THEN typtypmod ELSE size END, in_array OR typtype <> 'd', depth + 1"
            + " FROM step JOIN pg_catalog.pg_type t ON t.oid = type WHERE typtype = 'd' OR (typelem <> 0 AND typlen = -1))"
            + " SELECT DISTINCT ON (attnum) attname, format_type(type, size), t.typtype = 'e', in_array,"
            + " format_type(atttypid, atttypmod)"
            + " || CASE WHEN collisdeterministic IS FALSE THEN ' COLLATE ' || collnamespace::regnamespace || '.' || quote_ident(collname) ELSE '' END,"
            + " collisdeterministic IS FALSE,"
            // From version 18 on, a column with a NOT NULL constraint that is NOT VALID may hold NULL.
            + " NOT attnotnull OR EXISTS (SELECT FROM pg_catalog.pg_constraint"
            + " WHERE conrelid = attrelid AND contype = 'n' AND NOT convalidated AND attnum = ANY (conkey)),"
            + " CASE WHEN attgenerated <> '' THEN 'GENERATED' WHEN atthasdef OR attidentity <> '' OR own.typdefault IS NOT NULL THEN 'DEFAULT'"
            + " WHEN EXISTS (SELECT FROM pg_catalog.pg_trigger WHERE tgrelid = attrelid AND NOT tgisinternal) THEN 'TRIGGER' ELSE 'NONE' END"
            + " FROM step JOIN pg_catalog.pg_attribute USING (attrelid, attnum) JOIN pg_catalog.pg_type t ON t.oid = type"
            + " JOIN pg_catalog.pg_type own ON own.oid = atttypid LEFT JOIN pg_catalog.pg_collation l ON l.oid = attcollation"
            + " ORDER BY attnum, depth DESC";

    /** The indexes that make plain columns unique in all rows. */
    private static final String KEYS =
            "SELECT indisprimary, ARRAY(SELECT attname::text FROM unnest(indkey) WITH ORDINALITY part (number, place)"
                    + " JOIN pg_catalog.pg_attribute ON attrelid = indrelid AND attnum = number WHERE place <= indnkeyatts ORDER BY place)"
                    + " FROM pg_catalog.pg_index WHERE indrelid = " + OID
                    + " AND indisunique AND indisvalid AND indpred IS NULL AND indexprs IS NULL";

    private static final String DESCENDANTS =
            "WITH RECURSIVE child (id) AS (SELECT inhrelid FROM pg_catalog.pg_inherits WHERE inhparent = " + OID
                    + " UNION SELECT inhrelid FROM pg_catalog.pg_inherits JOIN child ON inhparent = id)"
                    + " SELECT nspname, relname FROM child JOIN pg_catalog.pg_class c ON c.oid = id"
                    + " JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace ORDER BY 1, 2";

    /** Gives a column name or NULL, a category and a name. {@code inhdetachpending} exists from version 14 on. */
    private static final String UNSUPPORTED_FEATURES =
            "WITH t AS (SELECT oid, relkind, relam FROM pg_catalog.pg_class WHERE oid = " + OID + ")"
                    + " SELECT NULL, 'table type', CASE relkind WHEN 'S' THEN 'SEQUENCE' ELSE relkind::text END FROM t"
                    + " WHERE relkind NOT IN ('r', 'p', 'v', 'm', 'f')"
                    + " UNION SELECT NULL, 'access method', amname::text FROM t JOIN pg_catalog.pg_am a ON a.oid = relam"
                    + " WHERE amname NOT IN ('heap', 'columnar', 'ao_row', 'ao_column', 'hypercore', 'orioledb', 'tde_heap')"
                    + " UNION SELECT NULL, 'partition state', 'DETACH PENDING' FROM t JOIN pg_catalog.pg_inherits i ON inhparent = t.oid"
                    + " WHERE to_jsonb(i) ->> 'inhdetachpending' = 'true'"
                    + " UNION SELECT attname::text, NULL, 'GENERATED ' || attgenerated::text FROM t JOIN pg_catalog.pg_attribute ON attrelid = t.oid"
                    + " WHERE attgenerated NOT IN ('', 's', 'v')";

    private static final int BYTES_PER_ROW = 200;

    PostgresCatalog(Session session) {
        super(session);
    }

    @Override
    protected List<String> readSearchPath() {
        return session.texts(READ, Sql.of("SELECT unnest(current_schemas(false))"));
    }

    @Override
    protected List<String> sharedSchemas() {
        return Collections.singletonList("pg_catalog");
    }

    @Override
    protected Optional<Table> lookUp(TableName name, Sql arguments) {
        List<String> kind = session.texts(
                READ,
                about(
                        name,
                        "SELECT relkind FROM pg_catalog.pg_class WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND oid = "
                                + OID));
        if (kind.isEmpty()) {
            return Optional.empty();
        }
        boolean isTable = kind.contains("r") || kind.contains("p");
        List<TableColumn> columns = session.query(READ, about(name, COLUMNS), row -> column(row, isTable));
        List<String> primaryKey = new ArrayList<>();
        List<List<String>> otherKeys = new ArrayList<>();
        session.query(READ, about(name, KEYS), row -> {
            List<String> key = Arrays.asList((String[]) row.getArray(2).getArray());
            return row.getBoolean(1) ? primaryKey.addAll(key) : otherKeys.add(key);
        });
        List<TableName> childTables = kind.contains("r")
                ? session.query(READ, about(name, DESCENDANTS), row -> nameOf(row.getString(1), row.getString(2)))
                : Collections.emptyList();
        return Optional.of(
                new Table(name, isTable ? Table.Kind.TABLE : Table.Kind.SQL_VIEW, columns, primaryKey, otherKeys)
                        .withChildTables(childTables));
    }

    @Override
    public List<TableFeature> findUnsupportedFeatures(Table table) {
        return session.query(
                READ,
                about(table.name(), UNSUPPORTED_FEATURES),
                row -> row.getString(1) == null
                        ? TableFeature.ofTable(row.getString(2), row.getString(3))
                        : TableFeature.ofColumn(row.getString(1), row.getString(3)));
    }

    /** Whether the table, a partition or a child table has out-of-line (TOAST) values, or is a foreign table and may have any. */
    boolean hasToastedValues(TableName table) {
        return holds(
                table,
                "WITH RECURSIVE tree (id) AS (SELECT " + OID
                        + " UNION SELECT inhrelid FROM pg_catalog.pg_inherits JOIN tree ON inhparent = id)"
                        + " SELECT FROM pg_catalog.pg_class WHERE oid = ANY (ARRAY(SELECT id FROM tree))"
                        + " AND (relkind = 'f' OR pg_relation_size(nullif(reltoastrelid, 0)) > 0)");
    }

    @Override
    protected Optional<List<String>> schemas() {
        return Optional.of(session.texts(READ, Sql.of("SELECT nspname FROM pg_catalog.pg_namespace")));
    }

    @Override
    public Optional<List<String>> tablesIn(String schema, String likePattern) {
        return Optional.of(session.texts(
                READ,
                Sql.of(
                        "SELECT tablename FROM pg_catalog.pg_tables WHERE schemaname = ? AND tablename LIKE ?",
                        schema,
                        likePattern)));
    }

    @Override
    protected Optional<List<String>> baseTablesIn(String schema) {
        return Optional.of(session.texts(
                READ,
                Sql.of(
                        "SELECT relname FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace"
                                + " WHERE nspname = ? AND relkind IN ('r', 'p') AND NOT relispartition",
                        schema)));
    }

    @Override
    protected boolean isSystemSchema(String schema) {
        return schema.startsWith("pg_") || schema.equals("information_schema");
    }

    /** From the pages that the table and its partitions have now, since a new table has no statistics yet. Empty for a view. */
    Optional<Long> estimatedRows(TableName table) {
        String query = "SELECT sum(greatest(reltuples, pg_relation_size(oid) / " + BYTES_PER_ROW
                + "))::bigint FROM pg_catalog.pg_class, " + OID + " root (id)"
                + " WHERE relkind IN ('r', 'm') AND oid = ANY (ARRAY(SELECT relid::oid FROM pg_partition_tree(id)) || id) HAVING count(*) > 0";
        return session.query(READ, about(table, query), row -> row.getLong(1)).stream()
                .findFirst();
    }

    /** What keeps a column's own collation when its type is altered. Empty where it has that of its type. */
    String collateClause(TableName table, String column) {
        Sql query = about(
                table,
                "SELECT ' COLLATE ' || collnamespace::regnamespace || '.' || quote_ident(collname) FROM pg_catalog.pg_attribute"
                        + " JOIN pg_catalog.pg_collation l ON l.oid = attcollation WHERE collname <> 'default' AND attrelid = "
                        + OID);
        return String.join("", session.texts(READ, query.and(Sql.of("attname = ?", column))));
    }

    /** Whether it is a table that no rule redirects. */
    boolean isPlainTable(TableName table) {
        return holds(
                table,
                "SELECT FROM pg_catalog.pg_class WHERE relkind IN ('r', 'p') AND NOT relhasrules AND oid = " + OID);
    }

    boolean hasRowSecurity(TableName table) {
        return holds(table, "SELECT FROM pg_catalog.pg_class WHERE relrowsecurity AND oid = " + OID);
    }

    /** Whether a key is deferrable or WITHOUT OVERLAPS, so that ON CONFLICT DO UPDATE cannot use it. */
    boolean hasDeferrableKey(TableName table) {
        return holds(
                table,
                "SELECT FROM pg_catalog.pg_index WHERE indisunique AND (indisexclusion OR NOT indimmediate) AND indrelid = "
                        + OID);
    }

    private boolean holds(TableName table, String query) {
        return session.query(READ, about(table, "SELECT EXISTS (" + query + ")"), row -> row.getBoolean(1))
                .get(0);
    }

    private static Sql about(TableName table, String query) {
        return Sql.of(query, table.schema(), table.name());
    }

    private static TableColumn column(ResultSet row, boolean inTable) throws SQLException {
        PostgresType single = row.getBoolean(3) ? PostgresType.ENUM : PostgresTypes.ofCatalog(row.getString(2));
        PostgresType type =
                (row.getBoolean(4) ? single.array() : single).declaredAs(row.getString(5), row.getBoolean(6));
        return new TableColumn(
                row.getString(1), type, row.getBoolean(7) || !inTable, Filling.valueOf(row.getString(8)));
    }
}
