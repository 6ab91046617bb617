package datax.connectors.jdbc.read;

import static java.util.stream.Collectors.toList;

import datax.connectors.error.ErrorCode;
import datax.connectors.jdbc.catalog.Catalog;
import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableIdentifier;
import datax.connectors.jdbc.catalog.TableName;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Decides whether a parent table is read with the rows of its descendants, so that the job reads each row once. */
final class InheritanceResolver {
    private final String optionName;
    private final Catalog catalog;
    private final Set<TableName> jobTables;
    private final Predicate<TableName> excluded;

    /** For each descendant outside the job, the job's table that includes its rows. */
    private final Map<TableName, TableName> includingTables = new HashMap<>();

    /** {@code optionName} is the option that lists {@code jobTables}. */
    InheritanceResolver(String optionName, Catalog catalog, Set<TableName> jobTables, Predicate<TableName> excluded) {
        this.optionName = optionName;
        this.catalog = catalog;
        this.jobTables = jobTables;
        this.excluded = excluded;
    }

    /** The table as the job reads it. Fails if the rows of a descendant would be lost or read twice. */
    Table resolveTable(Table table, Optional<Boolean> childRows) {
        List<TableName> descendants = table.getChildTables();
        List<TableName> listed =
                descendants.stream().filter(jobTables::contains).collect(toList());
        if (childRows.orElse(listed.isEmpty() && descendants.stream().noneMatch(excluded))) {
            if (!listed.isEmpty()) {
                throw ErrorCode.OPTION.error("childRows: " + table.name() + " includes the rows of " + listed
                        + ", which are also in " + optionName + ", so those rows would be read twice."
                        + " Leave these tables out, or set \"childRows\": false for " + table.name() + ".");
            }
            descendants.forEach(descendant -> registerDescendant(descendant, table.name()));
            return table;
        }
        if (!childRows.isPresent()) {
            requireDescendantsCovered(table, listed);
        }
        return table.withoutChildRows();
    }

    /** The descendants of a {@code listed} table are checked with that table. */
    private void requireDescendantsCovered(Table table, List<TableName> listed) {
        Set<TableName> covered = new HashSet<>(listed);
        listed.forEach(name ->
                covered.addAll(catalog.require(TableIdentifier.exactly(name)).getChildTables()));
        List<TableName> unread = table.getChildTables().stream()
                .filter(name -> !covered.contains(name))
                .collect(toList());
        if (unread.isEmpty()) {
            return;
        }
        if (listed.isEmpty()) {
            throw ErrorCode.OPTION.error("childRows: excludeTables matches "
                    + unread.stream().filter(excluded).collect(toList()) + ", whose rows a query on their parent "
                    + table.name() + " also returns. Add \"childRows\": true to read the parent with the rows of all"
                    + " its descendants, or \"childRows\": false to read only its own rows.");
        }
        throw ErrorCode.OPTION.error(
                "childRows: " + table.name() + " is read without the rows of its descendants, because "
                        + optionName + " also has " + listed + ". The rows of " + unread
                        + " would not be read. Add these tables to "
                        + optionName + ", or add \"childRows\": false to leave their rows out.");
    }

    private void registerDescendant(TableName descendant, TableName parent) {
        TableName other = includingTables.put(descendant, parent);
        if (other != null && !other.equals(parent)) {
            throw ErrorCode.OPTION.error(optionName + ": " + descendant + " inherits from both " + other + " and "
                    + parent + ", so its rows would be read twice. Add it to " + optionName
                    + ", or set \"childRows\": false for one parent.");
        }
    }
}
