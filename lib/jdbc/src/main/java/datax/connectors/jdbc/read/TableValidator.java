package datax.connectors.jdbc.read;

import datax.connectors.error.ConnectorException;
import datax.connectors.error.ErrorCode;
import datax.connectors.error.Excerpt;
import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.catalog.TableFeature;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import java.util.List;
import java.util.Optional;

/** Checks a table's features, the user's privileges and the SQL in the job's options against the server. */
final class TableValidator {
    private final Session session;
    private final TableQuery query;
    private final Table table;

    TableValidator(Session session, TableQuery query) {
        this.session = session;
        this.query = query;
        table = query.table;
    }

    /** Runs all checks, and returns the result columns of {@code select}. */
    List<TableColumn> describeResult(Sql select) {
        session.catalog().findUnsupportedFeatures(table).forEach(this::requireAllowed);
        List<TableColumn> result;
        try {
            result = describeQuery(select);
        } catch (ConnectorException e) {
            throw e.code() != ErrorCode.CONNECTION && hasSqlOptions() ? addOptionName(e) : e;
        }
        if (query.config.columns.contains("*")) {
            query.dialect.reads().requireAllColumnsVisible(session, table);
        }
        return result;
    }

    private List<TableColumn> describeQuery(Sql select) {
        String action = "read " + table.name();
        List<TableColumn> result = session.describe(action, select);
        query.dialect.reads().requireReadable(session, action, select);
        return result;
    }

    private void requireAllowed(TableFeature feature) {
        Optional<String> columnName = feature.getColumnName();
        if (query.config.allowedFeatures.stream().anyMatch(feature.name::equalsIgnoreCase)
                || (columnName.isPresent() && !query.columns.usesColumn(columnName.get()))) {
            return;
        }
        throw ErrorCode.OPTION.error("allowFeatures: "
                + columnName
                        .map(name -> "the column " + query.dialect.syntax().quote(name) + " of ")
                        .orElse("")
                + table.name() + " has the " + feature.category + " " + feature.name
                + ", with which a query may not return the stored data exactly once. Leave out the "
                + (columnName.isPresent() ? "column" : "table")
                + ", or add \"allowFeatures\": [\"" + feature.name + "\"] to read what the server returns.");
    }

    private boolean hasSqlOptions() {
        ReaderExtension extension = query.config.extension;
        return query.config.where.isPresent()
                || query.columns.hasExpressions()
                || !extension.hint().isEmpty()
                || !extension.arguments().isEmpty();
    }

    /** Adds the options to the query one at a time, and names the first one that the server rejects. */
    private ConnectorException addOptionName(ConnectorException error) {
        ReaderExtension extension = query.config.extension;
        Sql from = Sql.of(" FROM " + table.getSqlReference()).then(extension.arguments());
        if (isRejected(Sql.of("SELECT 1").then(from))) {
            return extension.arguments().isEmpty()
                    ? error
                    : prependOption("placeholders", extension.arguments().text(), error);
        }
        if (isRejected(Sql.of("SELECT " + query.columns).then(from))) {
            return query.columns.hasExpressions()
                    ? prependOption("column", String.join(", ", query.config.columns), error)
                    : error;
        }
        if (query.config.where.isPresent() && isRejected(query.select(query.columns.toString(), "", Sql.EMPTY))) {
            return prependOption("where", query.config.where.get(), error);
        }
        return extension.hint().isEmpty() ? error : prependOption("hint", extension.hint(), error);
    }

    private boolean isRejected(Sql select) {
        try {
            describeQuery(select);
            return false;
        } catch (ConnectorException e) {
            if (e.code() == ErrorCode.CONNECTION) {
                throw e;
            }
            return true;
        }
    }

    private static ConnectorException prependOption(String optionName, String value, ConnectorException error) {
        return error.code()
                .error(
                        optionName + ": the server rejects " + Excerpt.of(value.trim()) + ". " + error.getMessage(),
                        error);
    }
}
