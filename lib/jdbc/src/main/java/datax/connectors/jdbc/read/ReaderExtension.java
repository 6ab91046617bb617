package datax.connectors.jdbc.read;

import datax.connectors.jdbc.catalog.Catalog;
import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.connection.Server;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.spi.TenantScope;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a plugin's own options add to reading. By default they add nothing. */
public interface ReaderExtension {
    ReaderExtension NONE = new ReaderExtension() {};

    /** Keeps a job to the rows that have one value in one column. The rest of the primary key is then a key. */
    final class Tenant {
        final TableColumn column;
        final String value;

        public Tenant(TableColumn column, String value) {
            this.column = column;
            this.value = value;
        }

        Sql getCondition() {
            return Sql.of(column.quoted() + " = ?", value);
        }
    }

    /** The server as the job is to use it. */
    default Server configure(Server server) {
        return server;
    }

    /** This extension for one table, of which the job selects these entries. It may look up more about the table. */
    default ReaderExtension on(Session session, Table table, List<String> selected) {
        return this;
    }

    /** What follows a table's name in a query. */
    default Sql arguments() {
        return Sql.EMPTY;
    }

    /** What ends each outermost query on a table. */
    default String hint() {
        return "";
    }

    default Optional<Tenant> tenant(Table table) {
        return Optional.empty();
    }

    /**
     * Empty if the job reads all tenants, or the table does not depend on one.
     *
     * @param column the column of {@link #tenant}, or null if the query has no tenant filter
     * @param columnIndex its index in the result, or -1
     */
    default Optional<TenantScope> getTenantScope(Table table, @Nullable TableColumn column, int columnIndex) {
        return Optional.empty();
    }

    /** The tenant of a {@code querySql} with these result columns. */
    default Optional<TenantScope> getQueryTenantScope(List<TableColumn> result) {
        return Optional.empty();
    }

    /** Called if no table of the job has a row of the tenant, and {@code table} has rows of {@code otherTenants}. */
    default void checkEmptyTenant(Table table, List<String> otherTenants) {}

    /** Fails where reading this table would not give what the job means. */
    default void checkTable(Table table, Catalog catalog) {}

    /** Likewise for a query of the job's own. */
    default void checkQuery(String query, Catalog catalog) {}

    /** Called if the result indexes of a table's columns are unknown, so {@link #decoders} gets aliases as source names. */
    default void checkUnknownIndexes(String source, List<String> renamedColumns) {}

    /** The columns of a result that are not read as they are stored, by index. {@code sourceNames} are their names without aliases. */
    default Map<Integer, ColumnDecoder> decoders(
            String source, List<TableColumn> result, List<String> sourceNames, List<Integer> key) {
        return Collections.emptyMap();
    }

    /** The options that decide which rows are read. A state file holds only while they stay the same. */
    default Map<String, Object> identity() {
        return Collections.emptyMap();
    }

    /**
     * The options that decide which values are read of those rows. When they change, all rows are read again.
     *
     * @param renamedColumns the table columns that are selected under an alias
     */
    default List<String> selection(List<String> renamedColumns) {
        return Collections.emptyList();
    }
}
