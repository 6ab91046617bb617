package datax.connectors.jdbc.write;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.jdbc.type.ColumnType;
import datax.connectors.jdbc.type.Mapping;
import datax.connectors.row.value.BadValue;
import java.io.Serializable;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Frees the values that some rows hold in a unique index, so that other rows can take them, as in a swap. Each row gets a temporary value,
 * which the same transaction must replace.
 */
final class UniqueValueReleaser implements Serializable {
    private final Dml dml;
    private final List<ForeignKey> incomingKeys;
    private final boolean canReinsertRows;

    UniqueValueReleaser(TableMapping target, Dml dml) {
        this.dml = dml;
        incomingKeys = new ArrayList<>(target.constraints.incomingKeys);
        canReinsertRows = target.canReinsertRows();
    }

    /** For each unique index that an update can violate, the updated columns on which it depends. */
    List<List<TableColumn>> readIndexes(Session session) {
        Map<String, String> expressionsByIndex = new LinkedHashMap<>();
        session.queryIfReadable(
                "read the unique indexes of " + dml.table,
                session.dialect().writes().getConstraintQueries().selectUniqueIndexParts(dml.table),
                row -> expressionsByIndex.merge(
                        row.getString(1), row.getString(2), (first, second) -> first + ", " + second));
        return expressionsByIndex.values().stream()
                .map(expression ->
                        WriteScope.createUsageTest(expression, session.dialect().syntax()))
                .filter(isUsed -> !dml.key.stream().allMatch(isUsed))
                .map(isUsed -> dml.updated.stream()
                        .filter(column -> isUsed.test(column) && !dml.key.contains(column))
                        .collect(toList()))
                .filter(columns -> !columns.isEmpty())
                .distinct()
                .collect(toList());
    }

    /** The smallest and the largest value of a column, as far as its type has an order. {@code relation} follows FROM. */
    static List<String> readBounds(Session session, TableColumn column, String relation) {
        ColumnType type = column.type();
        boolean needsBounds = type.kind().isNumber() || type.kind().isDateOrTime();
        String query = "SELECT " + column.selectedExactly() + " FROM " + relation + " R WHERE " + column.quoted()
                + " IS NOT NULL";
        List<String> values = new ArrayList<>();
        for (String order : needsBounds ? Arrays.asList("ASC", "DESC") : Collections.singletonList("")) {
            values.addAll(session.values(
                    "read " + column.quoted(),
                    Sql.of(query + (needsBounds ? " ORDER BY R." + column.quoted() + " " + order : "") + " LIMIT 1"),
                    type));
        }
        return values;
    }

    /** {@code newValues} gives the values that the transaction will write to a column, or at least their bounds. */
    Release prepare(
            Session session,
            Mapping<?>[] mappings,
            List<TableColumn> indexColumns,
            Function<TableColumn, List<String>> newValues) {
        Release release = new Release(session, mappings);
        for (TableColumn column : indexColumns) {
            List<ForeignKey> referencingKeys = incomingKeys.stream()
                    .filter(key -> key.parentColumns.contains(column.name()))
                    .collect(toList());
            // The children would not follow the value back.
            if (referencingKeys.stream().anyMatch(key -> key.onUpdate == ForeignKey.Action.RESET)) {
                continue;
            }
            List<String> knownValues = readBounds(session, column, dml.reference);
            knownValues.addAll(newValues.apply(column));
            TemporaryValues.createGenerators(column.type().fieldType(), knownValues)
                    .forEach(generator -> release.addStrategy(column, generator));
            if (column.isNullable() && referencingKeys.isEmpty()) {
                release.addStrategy(column, null);
            }
        }
        return release;
    }

    /** Frees the values of one index, by each way in turn that the server does not refuse. */
    final class Release {
        private final Session session;
        private final Mapping<?>[] mappings;
        private final List<TableColumn> columns = new ArrayList<>();

        /** Null stands for NULL. */
        private final List<@Nullable Supplier<Object>> generators = new ArrayList<>();

        private Release(Session session, Mapping<?>[] mappings) {
            this.session = session;
            this.mappings = mappings;
        }

        private void addStrategy(TableColumn column, @Nullable Supplier<Object> generator) {
            columns.add(column);
            generators.add(generator);
        }

        /** For the rows with the keys of these changes. A row that no way frees keeps its values. */
        void apply(Collection<Change> changes) throws SQLException {
            StatementRunner runner = new StatementRunner(session, mappings, false);
            Collection<Change> remaining = changes;
            for (int i = 0; i < columns.size(); i++) {
                remaining = tryStrategy(runner, columns.get(i), generators.get(i), remaining);
            }
            if (canReinsertRows && !remaining.isEmpty()) {

                runner.tryEach(
                        dml.delete(),
                        remaining.stream()
                                .filter(change -> change.absent == null)
                                .collect(toList()));
            }
        }

        /** Returns the changes whose rows it has not freed. */
        private List<Change> tryStrategy(
                StatementRunner runner,
                TableColumn column,
                @Nullable Supplier<Object> generator,
                Collection<Change> changes)
                throws SQLException {
            int index = dml.columns.indexOf(column);
            List<Change> remaining = new ArrayList<>();
            Map<Change, Change> originals = new LinkedHashMap<>();
            for (Change change : changes) {
                @Nullable Object[] values = change.values.clone();
                try {
                    values[index] = generator == null ? null : mappings[index].convert(generator.get());
                } catch (BadValue e) {
                    remaining.add(change);
                    continue;
                }
                // Nothing would restore the value of an absent column.
                if (change.isAbsent(index)) {
                    remaining.add(change);
                } else {
                    originals.put(change.withValues(values), change);
                }
            }
            runner.tryEach(dml.updateOnly(Collections.singletonList(column)), originals.keySet())
                    .keySet()
                    .forEach(refused -> remaining.add(requireNonNull(originals.get(refused))));
            return remaining;
        }
    }
}
