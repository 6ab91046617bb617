package datax.connectors.jdbc.write;

import datax.connectors.error.ConnectorException;
import datax.connectors.error.ErrorCode;
import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableName;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.spi.SourceInfo;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads {@link TableConstraints} from the catalog. For a job with many tables it runs each query once for each schema. */
final class ConstraintReader {
    final Session session;
    private final ConstraintQueries queries;
    private final boolean readsWholeSchemas;

    /** The rows of each query by table name, or empty if the user may not run it. */
    private final Map<String, Optional<Map<String, List<?>>>> results = new HashMap<>();

    private final Map<String, Boolean> showsAllTriggersBySchema = new HashMap<>();

    private @Nullable Boolean showsAllForeignKeys;

    ConstraintReader(Session session, boolean readsWholeSchemas) {
        this.session = session;
        this.readsWholeSchemas = readsWholeSchemas;
        queries = session.dialect().writes().getConstraintQueries();
    }

    TableConstraints read(Table table, SourceInfo source, WriterConfig config) {
        TableName name = table.name();
        ConstraintQueries.TableFilter filter =
                (schemaColumn, tableColumn) -> Sql.of(schemaColumn + " = ?", name.schema())
                        .and(readsWholeSchemas ? Sql.EMPTY : Sql.of(tableColumn + " = ?", name.name()));
        TableConstraints constraints = new TableConstraints();
        constraints.outgoingKeys = readForeignKeys(name, filter, false).orElse(Collections.emptyList());
        // MariaDB finds incoming keys by scanning all databases, so they are read only if a statement can affect them.
        boolean affectsReferences = config.mode == WriteMode.OVERWRITE
                || (config.mode == WriteMode.UPSERT
                        && (source.has(SourceInfo.Trait.DELETES)
                                || table.uniqueKeys().size() > 1
                                || config.keyColumns.isPresent()));
        if (affectsReferences || readsWholeSchemas) {
            Optional<List<ForeignKey>> keys = readForeignKeys(name, filter, true);
            constraints.incomingKeys = keys.orElse(Collections.emptyList());
            constraints.areIncomingKeysUnknown = !keys.isPresent() || table.mayBeView();
            if (showsAllForeignKeys == null) {
                showsAllForeignKeys = queries.showsAllForeignKeys(session);
            }
            constraints.mayHaveHiddenKeys = !showsAllForeignKeys;
        } else {
            constraints.incomingKeys = constraints.getSelfReferencingKeys();
            constraints.areIncomingKeysUnknown = true;
        }
        Optional<List<Trigger>> triggers = readRows(
                name, queries.selectTriggers(filter), row -> new Trigger(row.getInt(2) == 1, row.getString(3)));
        constraints.triggers = triggers.orElse(Collections.emptyList());
        constraints.mayHaveHiddenTriggers = !triggers.isPresent()
                || table.mayBeView()
                || !showsAllTriggersBySchema.computeIfAbsent(
                        name.schema(), schema -> queries.showsAllTriggers(session, schema));
        constraints.isUnreadable =
                (constraints.mayHaveHiddenTriggers || !constraints.triggers.isEmpty()) && !isReadable(table);
        constraints.identityColumns = queries.selectIdentityColumns(filter)
                .flatMap(query -> readRows(
                        name, query, row -> new IdentityColumn(row.getString(2), row.getInt(3) == 1, row.getString(4))))
                .orElse(Collections.emptyList());
        return constraints;
    }

    private boolean isReadable(Table table) {
        try {
            session.dialect().writes().check(session, "read " + table.name(), "SELECT * FROM " + table.name());
            return true;
        } catch (ConnectorException e) {
            if (e.code() != ErrorCode.DENIED) {
                throw e;
            }
            return false;
        }
    }

    private Optional<List<ForeignKey>> readForeignKeys(
            TableName table, ConstraintQueries.TableFilter filter, boolean byParent) {
        Sql query = queries.selectForeignKeys(filter, byParent);
        return getCached(
                table,
                query,
                () -> ForeignKey.query(session, query)
                        .map(keys -> new HashMap<>(keys.stream()
                                .collect(Collectors.groupingBy(key -> (byParent ? key.parent : key.child).name())))));
    }

    /** For a query whose first column is a table name. */
    private <T> Optional<List<T>> readRows(TableName table, Sql query, Session.RowReader<T> reader) {
        Map<String, List<T>> rowsByTable = new HashMap<>();
        return getCached(
                table,
                query,
                () -> session.queryIfReadable(
                                "read the catalog",
                                query,
                                row -> rowsByTable
                                        .computeIfAbsent(row.getString(1), name -> new ArrayList<>())
                                        .add(reader.read(row)))
                        .map(rows -> new HashMap<>(rowsByTable)));
    }

    @SuppressWarnings("unchecked") // A query always gives rows of one class.
    private <T> Optional<List<T>> getCached(
            TableName table, Sql query, Supplier<Optional<Map<String, List<?>>>> loader) {
        String cacheKey = query.text() + (readsWholeSchemas ? table.schema() : table);
        return results.computeIfAbsent(cacheKey, key -> loader.get())
                .map(rowsByTable -> (List<T>) rowsByTable.getOrDefault(table.name(), Collections.emptyList()));
    }
}
