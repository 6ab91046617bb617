package datax.connectors.postgresql;

import datax.connectors.jdbc.catalog.TableName;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.jdbc.write.ConstraintQueries;
import java.util.Optional;

/** Finds a table's constraints in pg_catalog. Those of a partition also count for the tables that it is a partition of. */
final class PostgresConstraintQueries implements ConstraintQueries {
    /** Joins the table {@code c} and its schema {@code n}: the table whose oid is {@code %1$s}, or an ancestor of it. */
    private static final String OWNER =
            " JOIN pg_catalog.pg_class c ON c.oid = ANY (ARRAY(SELECT relid::oid FROM pg_partition_ancestors(%1$s)) || %1$s)"
                    + " JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace";

    private static final String RULE =
            "CASE %s WHEN 'a' THEN 'NO ACTION' WHEN 'r' THEN 'RESTRICT' WHEN 'c' THEN 'CASCADE' ELSE 'SET NULL' END";

    /** The bits of tgtype: for each row, and on insert; before, or instead. */
    private static final String PRECEDES_INSERT = "(tgtype & 5 = 5 AND tgtype & 66 <> 0)::int";

    /** A partition has a copy of its table's key, which says nothing new. */
    @Override
    public Sql selectForeignKeys(TableFilter filter, boolean byParent) {
        return Sql.of(
                        "SELECT conname, cn.nspname, child.relname, ca.attname, n.nspname, c.relname, pa.attname, "
                                + String.format(RULE, "confdeltype") + ", " + String.format(RULE, "confupdtype")
                                + ", (child.relkind = 'r')::int"
                                + " FROM pg_catalog.pg_constraint k JOIN pg_catalog.pg_class child ON child.oid = conrelid JOIN pg_catalog.pg_namespace cn ON cn.oid = child.relnamespace"
                                + String.format(OWNER, "confrelid")
                                + " CROSS JOIN unnest(conkey, confkey) WITH ORDINALITY part (child_number, parent_number, ordinal)"
                                + " JOIN pg_catalog.pg_attribute ca ON ca.attrelid = conrelid AND ca.attnum = child_number"
                                + " JOIN pg_catalog.pg_attribute pa ON pa.attrelid = confrelid AND pa.attnum = parent_number"
                                + " WHERE contype = 'f' AND (conparentid = 0 OR (NOT child.relispartition AND c.oid = confrelid)) AND ")
                .then(
                        byParent
                                ? filter.toCondition("n.nspname", "c.relname")
                                : filter.toCondition("cn.nspname", "child.relname"))
                .then(" ORDER BY k.oid, ordinal");
    }

    @Override
    public Sql selectTriggers(TableFilter filter) {
        return Sql.of("SELECT c.relname, precedes_insert, code FROM (SELECT tgrelid AS id, " + PRECEDES_INSERT
                        + " AS precedes_insert, CASE WHEN lanname = 'plpgsql' THEN prosrc END AS code"
                        + " FROM pg_catalog.pg_trigger JOIN pg_catalog.pg_proc p ON p.oid = tgfoid JOIN pg_catalog.pg_language l ON l.oid = prolang WHERE NOT tgisinternal AND tgenabled <> 'D'"
                        + " UNION ALL SELECT ev_class, (ev_type = '3' AND is_instead)::int, NULL FROM pg_catalog.pg_rewrite WHERE ev_type <> '1' AND ev_enabled <> 'D' OFFSET 0) triggers"
                        + String.format(OWNER, "id") + " WHERE ")
                .then(filter.toCondition("n.nspname", "c.relname"));
    }

    @Override
    public Optional<Sql> selectIdentityColumns(TableFilter filter) {
        return Optional.of(Sql.of(
                        "SELECT c.relname, attname, (attidentity = 'a')::int, format('%I.%I', sn.nspname, s.relname) FROM pg_catalog.pg_class c"
                                + " JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace"
                                + " JOIN pg_catalog.pg_depend ON refclassid = 'pg_catalog.pg_class'::regclass AND classid = refclassid AND refobjid = c.oid AND deptype IN ('a', 'i')"
                                + " JOIN pg_catalog.pg_class s ON s.oid = objid AND s.relkind = 'S' JOIN pg_catalog.pg_namespace sn ON sn.oid = s.relnamespace"
                                + " JOIN pg_catalog.pg_attribute ON attrelid = c.oid AND attnum = refobjsubid WHERE atttypid IN ('int2'::regtype, 'int4'::regtype, 'int8'::regtype) AND ")
                .then(filter.toCondition("n.nspname", "c.relname")));
    }

    /** A generated column stands for its expression. */
    @Override
    public Sql selectUniqueIndexParts(TableName table) {
        return Sql.of(
                "SELECT indexrelid::text, concat_ws(', ', coalesce(pg_get_expr(adbin, adrelid), pg_get_indexdef(indexrelid, part, false)), pg_get_expr(indpred, indrelid))"
                        + " FROM pg_catalog.pg_index" + String.format(OWNER, "indrelid")
                        + " CROSS JOIN generate_series(1, indnkeyatts) part"
                        + " LEFT JOIN pg_catalog.pg_attribute ON attrelid = indrelid AND attnum = indkey[part - 1] AND attgenerated <> ''"
                        + " LEFT JOIN pg_catalog.pg_attrdef ON adrelid = attrelid AND adnum = attnum"
                        + " WHERE (indisunique OR indisexclusion) AND n.nspname = ? AND c.relname = ? ORDER BY indexrelid, part",
                table.schema(),
                table.name());
    }
}
