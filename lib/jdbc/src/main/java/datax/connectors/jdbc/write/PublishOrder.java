package datax.connectors.jdbc.write;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.catalog.TableName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The order in which a job's tables are filled: each before those that reference it. */
final class PublishOrder {
    private final Map<TableName, StagingTable> tables;
    private final List<StagingTable> parentsFirst = new ArrayList<>();
    private final Map<TableName, Integer> indexes = new HashMap<>();

    PublishOrder(Map<TableName, StagingTable> tables) {
        this.tables = tables;
        Set<TableName> visited = new HashSet<>();
        Deque<StagingTable> sorted = new ArrayDeque<>();
        tables.keySet().forEach(table -> addBeforeChildren(table, visited, sorted));
        visited.clear();
        sorted.forEach(table -> addAfterRequiredParents(table.targetName(), visited));
        parentsFirst.forEach(table -> indexes.put(table.targetName(), indexes.size()));
    }

    List<StagingTable> listParentsFirst() {
        return parentsFirst;
    }

    /** The table's foreign keys that this order cannot satisfy: those to itself, and those that close a cycle of tables. */
    List<ForeignKey> findForwardKeys(StagingTable table) {
        int index = requireNonNull(indexes.get(table.targetName()));
        return table.target.constraints.outgoingKeys.stream()
                .filter(key -> indexes.getOrDefault(key.parent, -1) >= index)
                .collect(toList());
    }

    /** Whether a foreign key's action could change the result without an error, unless the references are written last. */
    boolean hasForwardAction() {
        return parentsFirst.stream()
                .flatMap(table -> findForwardKeys(table).stream())
                .anyMatch(
                        key -> SideEffectValidator.cascadesOnUpdate(key, requireNonNull(tables.get(key.parent)).target)
                                || (!key.isSelfReferencing() && key.onDelete != ForeignKey.Action.RESTRICT));
    }

    private void addBeforeChildren(TableName name, Set<TableName> visited, Deque<StagingTable> sorted) {
        StagingTable table = tables.get(name);
        if (table != null && visited.add(name)) {
            table.target.constraints.incomingKeys.forEach(key -> addBeforeChildren(key.child, visited, sorted));
            sorted.addFirst(table);
        }
    }

    /** In a cycle of tables, only a reference that can be NULL for a while may point to a later table. */
    private void addAfterRequiredParents(TableName name, Set<TableName> visited) {
        StagingTable table = tables.get(name);
        if (table != null && visited.add(name)) {
            table.target.constraints.outgoingKeys.stream()
                    .filter(key -> key.childColumns.stream()
                            .noneMatch(column -> table.target
                                    .table
                                    .column(column)
                                    .filter(TableColumn::isNullable)
                                    .isPresent()))
                    .forEach(key -> addAfterRequiredParents(key.parent, visited));
            parentsFirst.add(table);
        }
    }
}
