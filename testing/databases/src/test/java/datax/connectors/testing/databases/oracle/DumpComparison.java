package datax.connectors.testing.databases.oracle;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Divides the rows of a dump into those that the job copies, those that it writes, and all others. */
record DumpComparison(Scenario scenario, String sourceSchema, String targetSchema) {
    /** Empty if the target is an equal copy. */
    List<String> diffCopy(Dump dump) {
        return Dump.diff(getJobRows(dump, Side.SOURCE), getJobRows(dump, Side.TARGET));
    }

    List<String> diffTargetRows(Dump before, Dump after) {
        return Dump.diff(getJobRows(before, Side.TARGET), getJobRows(after, Side.TARGET));
    }

    /** The changes to the source, to other tables including leftover staging tables, and to rows outside overwriteWhere. */
    List<String> diffOtherRows(Dump before, Dump after) {
        return Dump.diff(getOtherRows(before), getOtherRows(after));
    }

    private List<String> getJobRows(Dump dump, Side side) {
        List<String> lines = new ArrayList<>();
        for (Table table : scenario.tables()) {
            for (String name : table.getNames()) {
                dump.getRows((side == Side.SOURCE ? sourceSchema : targetSchema) + "." + name).stream()
                        .filter(this::isInScope)
                        .forEach(row -> lines.add(name + " " + normalize(row, table, side)));
            }
        }
        return lines;
    }

    private static Map<String, String> normalize(Map<String, String> row, Table table, Side side) {
        Map<String, String> columns = new TreeMap<>(row);
        // Most dump tools omit generated columns.
        if (table.has(Feature.STORED_COLUMN, side) || table.has(Feature.VIRTUAL_COLUMN, side)) {
            columns.putIfAbsent(Table.GENERATED, requireNonNull(row.get(Table.CODE)));
        }
        columns.remove("extra_column", "7");
        return columns;
    }

    private List<String> getOtherRows(Dump dump) {
        List<String> targets = scenario.getTableNames().stream()
                .map(name -> targetSchema + "." + name)
                .toList();
        List<String> lines = new ArrayList<>();
        dump.rowsByTable().forEach((table, rows) -> {
            if (!targets.contains(table)) {
                lines.add(table);
            }
            rows.stream()
                    .filter(row -> !targets.contains(table) || !isInScope(row))
                    .forEach(row -> lines.add(table + " " + row));
        });
        return lines;
    }

    private boolean isInScope(Map<String, String> row) {
        return !scenario.job().isScoped() || JobOptions.JOB_SCOPE.equals(row.get(Table.SCOPE));
    }
}
