package datax.connectors.jdbc.write;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import datax.connectors.jdbc.catalog.TableColumn;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives a row's foreign keys values that need no other row: NULL, or else the row's own key. Rows can then be written in any order. */
final class ReferenceDetacher implements Serializable {
    private final Dml dml;

    /** For each foreign key column, the column whose value it takes, or null for NULL. */
    private final Map<TableColumn, @Nullable TableColumn> replacements = new LinkedHashMap<>();

    private boolean referencesOwnRow;

    ReferenceDetacher(Dml dml, List<ForeignKey> keys) {
        this.dml = dml;
        Map<String, TableColumn> columnsByName = new HashMap<>();
        dml.columns.forEach(column -> columnsByName.put(column.name(), column));
        for (ForeignKey key : dml.key.isEmpty() ? Collections.<ForeignKey>emptyList() : keys) {
            List<TableColumn> columns = dml.updated.stream()
                    .filter(column -> key.childColumns.contains(column.name()) && !dml.key.contains(column))
                    .collect(toList());
            if (columns.stream().anyMatch(TableColumn::isNullable)) {
                columns.stream().filter(TableColumn::isNullable).forEach(column -> replacements.put(column, null));
            } else if (key.isSelfReferencing() && columnsByName.keySet().containsAll(key.parentColumns)) {
                columns.forEach(column -> replacements.put(
                        column, columnsByName.get(key.parentColumns.get(key.childColumns.indexOf(column.name())))));
                referencesOwnRow = true;
            }
        }
    }

    boolean isEmpty() {
        return replacements.isEmpty();
    }

    /** Whether a detached row may reference itself, which keeps InnoDB from deleting it. */
    boolean referencesOwnRow() {
        return referencesOwnRow;
    }

    /** A row that leaves its key to the server stays as it is, since no update could find it. */
    Change detach(Change change) {
        if (dml.key.stream().anyMatch(column -> change.values[dml.columns.indexOf(column)] == null)) {
            return change;
        }
        @Nullable Object[] values = change.values.clone();
        replacements.forEach((column, replacement) -> {
            int index = replacement == null ? -1 : dml.columns.indexOf(replacement);
            if (index < 0 || !change.isAbsent(index)) {
                values[dml.columns.indexOf(column)] = index < 0 ? null : change.values[index];
            }
        });
        return change.withValues(values);
    }

    /** Like {@link #detach}, as a query on the rows of another query. */
    String selectDetached(String query) {
        String lacksKey =
                dml.key.stream().map(column -> column.quoted() + " IS NULL").collect(joining(" OR "));
        return "SELECT "
                + Dml.listOf(
                        dml.columns,
                        column -> !replacements.containsKey(column)
                                ? column.quoted()
                                : "CASE WHEN " + lacksKey + " THEN " + column.quoted() + " ELSE " + toSql(column)
                                        + " END AS " + column.quoted())
                + " FROM (" + query + ") D";
    }

    /** The statement that detaches the table's rows that match {@code condition}. */
    String buildUpdate(String condition) {
        return "UPDATE " + dml.reference + " SET " + Dml.assign(new ArrayList<>(replacements.keySet()), "", this::toSql)
                + " WHERE " + condition;
    }

    private String toSql(TableColumn column) {
        TableColumn replacement = replacements.get(column);
        return replacement == null ? "NULL" : replacement.quoted();
    }
}
