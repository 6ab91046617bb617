package datax.connectors.jdbc.write;

import datax.connectors.jdbc.catalog.TableName;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import java.util.Optional;

/** One database's catalog queries for what else happens when a row of a table is written. */
public interface ConstraintQueries {
    /** Limits a catalog query to one table or to one schema. */
    interface TableFilter {
        Sql toCondition(String schemaColumn, String tableColumn);
    }

    /**
     * One row for each column of each foreign key, in the key's order: the key's name; the child's schema, table and column;
     * the parent's schema, table and column; the delete rule; the update rule; and 1 if the key does not hold for tables
     * that inherit from the child, else 0.
     *
     * @param byParent whether {@code filter} applies to the parent table, and not to the child table
     */
    Sql selectForeignKeys(TableFilter filter, boolean byParent);

    /**
     * One row for each enabled trigger or rewrite rule: the table; 1 if it runs before or instead of the insert of each row, else 0;
     * and its source code, or NULL if that is not available.
     */
    Sql selectTriggers(TableFilter filter);

    /**
     * One row for each column that the server numbers, unless it accepts any value and then continues after that: the table; the column;
     * 1 if it is GENERATED ALWAYS, else 0; and the sequence that {@link WriteDialect#advanceSequence} takes, or NULL.
     */
    default Optional<Sql> selectIdentityColumns(TableFilter filter) {
        return Optional.empty();
    }

    /** One row for each part of each unique index or exclusion constraint: the index, and the part as an SQL expression. */
    Sql selectUniqueIndexParts(TableName table);

    /** False if the catalog may hide triggers in {@code schema} from this user. */
    default boolean showsAllTriggers(Session session, String schema) {
        return true;
    }

    /** False if the catalog is known to show this user only the foreign keys of some tables. */
    default boolean showsAllForeignKeys(Session session) {
        return true;
    }
}
