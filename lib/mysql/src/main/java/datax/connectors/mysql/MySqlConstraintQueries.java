package datax.connectors.mysql;

import datax.connectors.jdbc.catalog.TableName;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.jdbc.write.ConstraintQueries;

/** Finds a table's constraints in information_schema, which shows only those of tables on which the user has certain privileges. */
final class MySqlConstraintQueries implements ConstraintQueries {
    /** Each view gets its own condition, or MariaDB would open the tables of all databases for it. */
    @Override
    public Sql selectForeignKeys(TableFilter filter, boolean byParent) {
        return Sql.of(
                        "SELECT k.CONSTRAINT_NAME, k.TABLE_SCHEMA, k.TABLE_NAME, COLUMN_NAME, REFERENCED_TABLE_SCHEMA, k.REFERENCED_TABLE_NAME, REFERENCED_COLUMN_NAME, DELETE_RULE, UPDATE_RULE, 0"
                                + " FROM information_schema.KEY_COLUMN_USAGE k JOIN information_schema.REFERENTIAL_CONSTRAINTS r"
                                + " ON r.CONSTRAINT_SCHEMA = k.CONSTRAINT_SCHEMA AND r.TABLE_NAME = k.TABLE_NAME AND r.CONSTRAINT_NAME = k.CONSTRAINT_NAME"
                                + " WHERE k.REFERENCED_TABLE_NAME IS NOT NULL")
                .and(
                        byParent
                                ? filter.toCondition("REFERENCED_TABLE_SCHEMA", "k.REFERENCED_TABLE_NAME")
                                : filter.toCondition("k.TABLE_SCHEMA", "k.TABLE_NAME")
                                        .and(filter.toCondition("r.CONSTRAINT_SCHEMA", "r.TABLE_NAME")))
                .then(" ORDER BY ORDINAL_POSITION");
    }

    @Override
    public Sql selectTriggers(TableFilter filter) {
        return Sql.of(
                        "SELECT EVENT_OBJECT_TABLE, ACTION_TIMING = 'BEFORE' AND EVENT_MANIPULATION = 'INSERT', NULLIF(ACTION_STATEMENT, '') FROM information_schema.TRIGGERS")
                .where(filter.toCondition("EVENT_OBJECT_SCHEMA", "EVENT_OBJECT_TABLE"));
    }

    /** A generated column stands for its expression. Only MySQL 8 has indexes on expressions. */
    @Override
    public Sql selectUniqueIndexParts(TableName table) {
        return Sql.of(
                "SELECT INDEX_NAME, COALESCE(NULLIF(GENERATION_EXPRESSION, ''), CONCAT('`', REPLACE(s.COLUMN_NAME, '`', '``'), '`') /*!80013 , EXPRESSION */)"
                        + " FROM information_schema.STATISTICS s LEFT JOIN information_schema.COLUMNS c ON c.TABLE_SCHEMA = ? AND c.TABLE_NAME = ? AND c.COLUMN_NAME = s.COLUMN_NAME"
                        + " WHERE s.TABLE_SCHEMA = ? AND s.TABLE_NAME = ? AND NON_UNIQUE = 0 ORDER BY SEQ_IN_INDEX",
                table.schema(),
                table.name(),
                table.schema(),
                table.name());
    }

    @Override
    public boolean showsAllTriggers(Session session, String schema) {
        return hasPrivilege(session, "USER", "TRIGGER", Sql.EMPTY)
                || hasPrivilege(session, "SCHEMA", "TRIGGER", Sql.of("? LIKE TABLE_SCHEMA", schema));
    }

    @Override
    public boolean showsAllForeignKeys(Session session) {
        return hasPrivilege(session, "USER", "INSERT", Sql.EMPTY);
    }

    /** The views do not list the privileges of roles, so false may be wrong. That only costs a check. */
    private static boolean hasPrivilege(Session session, String level, String privilege, Sql condition) {
        String action = "read the user's privileges";
        String grantee = "'"
                + session.texts(action, Sql.of("SELECT CURRENT_USER()")).get(0).replaceFirst("@(?=[^@]*$)", "'@'")
                + "'";
        Sql query = Sql.of(
                        "SELECT 1 FROM information_schema." + level
                                + "_PRIVILEGES WHERE GRANTEE = ? AND PRIVILEGE_TYPE = ?",
                        grantee,
                        privilege)
                .and(condition);
        return session.queryIfReadable(action, query, row -> 1)
                .filter(rows -> !rows.isEmpty())
                .isPresent();
    }
}
