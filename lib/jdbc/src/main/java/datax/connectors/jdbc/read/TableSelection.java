package datax.connectors.jdbc.read;

import static java.util.stream.Collectors.toList;

import datax.connectors.error.ErrorCode;
import datax.connectors.jdbc.catalog.Catalog;
import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableIdentifier;
import datax.connectors.jdbc.catalog.TableName;
import datax.connectors.jdbc.connection.Server;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.spi.SeveralTables;
import datax.connectors.spi.TableFaults;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Finds the tables that {@code tables} and {@code excludeTables} leave, and the settings of each. */
final class TableSelection {
    private final ReaderConfig config;
    private final Catalog catalog;
    private final TableFaults faults;
    private final Set<TableName> tables = new LinkedHashSet<>();
    private final Map<TableEntry, Predicate<TableName>> matchers = new LinkedHashMap<>();
    private final Map<String, List<TableName>> bySchema = new HashMap<>();
    private Predicate<TableName> excluded = table -> false;

    private TableSelection(ReaderConfig config, Catalog catalog, TableFaults faults) {
        this.config = config;
        this.catalog = catalog;
        this.faults = faults;
    }

    /** Checks each table against the server, and fails with the faults of all. */
    static List<SourceQuery> describeAll(ReaderConfig config, Server server, Session session) {
        TableFaults faults = new TableFaults();
        TableSelection selection = new TableSelection(config, session.catalog(), faults);
        List<SourceQuery> inputs = new ArrayList<>();
        Set<TableName> tables = selection.find();
        InheritanceResolver inheritance =
                new InheritanceResolver("tables", session.catalog(), tables, selection.excluded);
        for (TableName table : tables) {
            faults.check(table, () -> {
                TableConfig settings = selection.configOf(table);
                Table found = session.catalog().require(TableIdentifier.exactly(table), settings.extension.arguments());
                inputs.add(SourceQuery.ofTable(
                        server, session, inheritance.resolveTable(found, settings.childRows), settings));
            });
            // Or the session would gather a lock on each table.
            session.commit("check " + table);
        }
        faults.throwIfAny();
        return inputs;
    }

    private Set<TableName> find() {
        for (TableEntry entry : config.entries) {
            entry.names.forEach(name -> faults.check(name, () -> add(entry, name)));
        }
        List<TableName> listed = new ArrayList<>(tables);
        config.excludedTables.forEach(name -> faults.check(name, () -> exclude(name, listed)));
        SeveralTables.requireWithinLimit("tables", tables.size());
        if (tables.isEmpty()) {
            faults.throwIfAny();
            throw ErrorCode.OPTION.error("excludeTables: this option leaves no table to read.");
        }
        return tables;
    }

    private void add(TableEntry entry, TableIdentifier name) {
        Predicate<TableName> matcher = name.isPattern() ? addMatches(name) : addNamed(entry, name);
        if (entry.settings.isPresent()) {
            matchers.merge(entry, matcher, Predicate::or);
        }
    }

    private Predicate<TableName> addNamed(TableEntry entry, TableIdentifier name) {
        Sql arguments =
                config.forTable(Collections.singletonList(entry)).extension.arguments();
        TableName found = catalog.require(name, arguments).name();
        tables.add(found);
        return found::equals;
    }

    /** The pattern adds tables only. Its settings also hold for a view that another entry names. */
    private Predicate<TableName> addMatches(TableIdentifier pattern) {
        List<String> schemas = catalog.schemasOf(pattern);
        Predicate<TableName> matcher = pattern.matcher().and(table -> schemas.contains(table.schema()));
        List<TableName> found = schemas.stream()
                .flatMap(schema -> bySchema.computeIfAbsent(schema, catalog::dataTablesIn).stream())
                .filter(matcher)
                .collect(toList());
        if (found.isEmpty()) {
            throw ErrorCode.MISSING.error(
                    "tables: " + pattern + " matches no table that this user can see in the schema(s) " + schemas
                            + ". A pattern does not match views, so list those by their names.");
        }
        tables.addAll(found);
        return matcher;
    }

    /** With a misspelt name, the job would copy what it was to leave out. */
    private void exclude(TableIdentifier name, List<TableName> listed) {
        Predicate<TableName> matcher = name.matcher();
        if (listed.stream().noneMatch(matcher) && listed.stream().noneMatch(table -> hasDescendant(table, matcher))) {
            throw ErrorCode.OPTION.error(
                    "excludeTables: " + name + " matches none of the job's tables. Correct it, or remove it.");
        }
        tables.removeIf(matcher);
        excluded = excluded.or(matcher);
    }

    private boolean hasDescendant(TableName table, Predicate<TableName> matcher) {
        return catalog.find(TableIdentifier.exactly(table))
                .filter(found -> found.getChildTables().stream().anyMatch(matcher))
                .isPresent();
    }

    private TableConfig configOf(TableName table) {
        return config.forTable(matchers.entrySet().stream()
                .filter(entry -> entry.getValue().test(table))
                .map(Map.Entry::getKey)
                .collect(toList()));
    }
}
