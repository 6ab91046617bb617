package datax.connectors.jdbc.write;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.type.Mapping;
import datax.connectors.row.Row;
import java.io.Serializable;
import java.sql.SQLException;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Applies changes that block each other in every order, such as a swap of unique values or a cycle of references, in one transaction. */
final class ConflictResolver implements Serializable {
    private final Dml dml;
    private final boolean upserts;
    private final ReferenceDetacher detacher;
    private final UniqueValueReleaser releaser;
    private final boolean allowCascade;

    ConflictResolver(TableMapping target, Dml dml) {
        this.dml = dml;
        upserts = target.mode == WriteMode.UPSERT;
        detacher = new ReferenceDetacher(dml, target.constraints.getSelfReferencingKeys());
        releaser = new UniqueValueReleaser(target, dml);
        allowCascade = target.config.allowCascade;
    }

    /** Takes one change for each key. Throws {@link RefusedRows} unless all are applied, so that no temporary value is committed. */
    void apply(Session session, Mapping<?>[] mappings, BatchRunner runner, List<Change> changes) throws SQLException {
        IdentityHashMap<Row, Change> changesByRow = new IdentityHashMap<>();
        changes.forEach(change -> changesByRow.put(change.row, change));
        try {
            if (upserts) {
                for (List<TableColumn> index : releaser.readIndexes(session)) {
                    releaser.prepare(session, mappings, index, column -> listValues(changes, column))
                            .apply(changes);
                }
            }
            write(
                    runner,
                    changes.stream().filter(change -> !change.row.isDelete()).collect(toList()));
            delete(
                    runner,
                    changes.stream().filter(change -> change.row.isDelete()).collect(toList()));
        } catch (RefusedRows e) {
            Map<Change, RowError> errors = new LinkedHashMap<>();
            e.errors.forEach((copy, error) -> errors.put(requireNonNull(changesByRow.get(copy.row)), error));
            throw new RefusedRows(errors);
        }
    }

    private void write(BatchRunner runner, List<Change> changes) throws SQLException {
        RefusedRows.throwIfAny(
                runner.apply(changes.stream().map(detacher::detach).collect(toList())));
        if (detacher.isEmpty()) {
            return;
        }
        if (upserts) {
            RefusedRows.throwIfAny(runner.apply(changes));
        } else {
            runner.getStatementRunner().run(dml.update(), changes);
        }
    }

    private void delete(BatchRunner runner, List<Change> deletes) throws SQLException {
        if (!detacher.isEmpty()) {
            runner.getStatementRunner()
                    .tryEach(dml.statement(detacher.buildUpdate(dml.matchKey("")), dml.getKeyParameters()), deletes);
        }
        if (allowCascade && !deletes.isEmpty()) {
            runner.getStatementRunner().run(dml.delete(), deletes);
        }
        RefusedRows.throwIfAny(runner.apply(deletes));
    }

    private List<String> listValues(List<Change> changes, TableColumn column) {
        int index = dml.columns.indexOf(column);
        return changes.stream()
                .map(change -> change.values[index])
                .filter(Objects::nonNull)
                .map(String::valueOf)
                .collect(toList());
    }
}
