package datax.connectors.jdbc.write;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.type.Mapping;
import datax.connectors.row.value.BadValue;
import java.io.Serializable;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps a delete from removing or changing other rows through a foreign key. Such a delete waits until no row references its row. */
final class CascadeGuard implements Serializable {
    /** Deletes the row only if no other row references it. */
    final RowStatement guardedDelete;

    private final StoredRowVerifier lookup;
    private final String reason;

    private CascadeGuard(TableMapping target, Dml dml, List<ForeignKey> keys) {
        StringBuilder clause = new StringBuilder();
        List<TableColumn> parameters = new ArrayList<>();
        for (ForeignKey key : keys) {
            String isSameRow = dml.key.stream()
                    .map(column -> "C." + column.quoted() + " = P." + column.quoted())
                    .collect(joining(" AND "));
            // MySQL reads the table of a DELETE only through a derived table, which the LIMIT keeps from being merged.
            clause.append(" AND NOT EXISTS (SELECT 1 FROM (SELECT 1 AS N FROM " + dml.reference + " P, "
                    + key.childReference + " C WHERE " + dml.matchKey("P.") + " AND " + key.buildJoinCondition("C", "P")
                    + (key.isSelfReferencing() ? " AND NOT (" + isSameRow + ")" : "") + " LIMIT 1) R)");
            parameters.addAll(dml.getKeyParameters());
        }
        guardedDelete = dml.deleteIf(clause.toString(), parameters);
        lookup = new StoredRowVerifier(target, false);
        reason = describeCascade(keys.stream().map(ForeignKey::toString).collect(joining(" or ")));
    }

    /** Null if no delete can cascade. Even with {@code allowCascade}, the job's other changes to the table come before a cascade. */
    static @Nullable CascadeGuard create(TableMapping target, Dml dml) {
        List<ForeignKey> keys = target.constraints.incomingKeys.stream()
                .filter(key -> key.onDelete != ForeignKey.Action.RESTRICT
                        && (key.isSelfReferencing() || !target.config.allowCascade))
                .collect(toList());
        return keys.isEmpty() || !target.deletes ? null : new CascadeGuard(target, dml, keys);
    }

    static String describeCascade(Object foreignKey) {
        return "other rows still reference a deleted row, so " + foreignKey
                + " would delete or change them. If the source has done that too, set \"allowCascade\": true";
    }

    /** Of the deletes that have affected no row, those whose row exists. */
    Map<Change, RowError> findBlocked(Session session, Mapping<?>[] mappings, List<Change> ineffectiveDeletes)
            throws SQLException {
        Map<Change, RowError> blocked = new HashMap<>();
        RowError error = new RowError(new BadValue(reason), Violation.FOREIGN_KEY);
        lookup.findExisting(session, mappings, ineffectiveDeletes).forEach(change -> blocked.put(change, error));
        return blocked;
    }
}
