package datax.connectors.hana;

import datax.connectors.jdbc.catalog.TableName;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.jdbc.write.ConstraintQueries;
import java.util.Optional;

/** Finds a table's constraints in the SYS views. */
final class HanaConstraintQueries implements ConstraintQueries {
    @Override
    public Sql selectForeignKeys(TableFilter filter, boolean byParent) {
        String prefix = byParent ? "REFERENCED_" : "";
        return Sql.of(
                        "SELECT CONSTRAINT_NAME, SCHEMA_NAME, TABLE_NAME, COLUMN_NAME, REFERENCED_SCHEMA_NAME, REFERENCED_TABLE_NAME, REFERENCED_COLUMN_NAME, DELETE_RULE, UPDATE_RULE, 0 FROM SYS.REFERENTIAL_CONSTRAINTS")
                .where(filter.toCondition(prefix + "SCHEMA_NAME", prefix + "TABLE_NAME"))
                .then(" ORDER BY POSITION");
    }

    /** A trigger chooses its own name for the new row, so its code is not examined. */
    @Override
    public Sql selectTriggers(TableFilter filter) {
        return Sql.of(
                        "SELECT SUBJECT_TABLE_NAME, CASE WHEN TRIGGER_ACTION_TIME <> 'AFTER' AND TRIGGER_EVENT LIKE '%INSERT%' THEN 1 ELSE 0 END, CAST(NULL AS NVARCHAR(1))"
                                + " FROM SYS.TRIGGERS WHERE IS_ENABLED = 'TRUE'")
                .and(filter.toCondition("SUBJECT_TABLE_SCHEMA", "SUBJECT_TABLE_NAME"));
    }

    @Override
    public Optional<Sql> selectIdentityColumns(TableFilter filter) {
        return Optional.of(Sql.of(
                        "SELECT TABLE_NAME, COLUMN_NAME, 1, CAST(NULL AS NVARCHAR(1)) FROM SYS.TABLE_COLUMNS WHERE GENERATION_TYPE = 'ALWAYS AS IDENTITY'")
                .and(filter.toCondition("SCHEMA_NAME", "TABLE_NAME")));
    }

    @Override
    public Sql selectUniqueIndexParts(TableName table) {
        return SystemViews.about(
                        table,
                        "SELECT CONSTRAINT_NAME, '\"' || REPLACE(COLUMN_NAME, '\"', '\"\"') || '\"' FROM SYS.CONSTRAINTS")
                .then(" AND IS_UNIQUE_KEY = 'TRUE' ORDER BY POSITION");
    }
}
