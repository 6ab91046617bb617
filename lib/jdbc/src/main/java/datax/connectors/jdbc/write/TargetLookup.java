package datax.connectors.jdbc.write;

import datax.connectors.error.ConnectorException;
import datax.connectors.error.ErrorCode;
import datax.connectors.jdbc.catalog.Catalog;
import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableIdentifier;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.spi.SourceInfo;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Finds the target of one source, or designs it where the job is to create it. */
final class TargetLookup {
    final ConnectionFactory connections;
    final SourceInfo source;
    final WriterConfig config;
    private final ConstraintReader constraintReader;
    private final Session session;
    private final Catalog catalog;

    TargetLookup(
            ConnectionFactory connections, ConstraintReader constraintReader, SourceInfo source, WriterConfig config) {
        this.connections = connections;
        this.constraintReader = constraintReader;
        this.source = source;
        this.config = config;
        session = constraintReader.session;
        catalog = session.catalog();
    }

    TargetTable find(TableIdentifier name) {
        return catalog.findOwn(name).map(table -> mapExisting(name, table)).orElseGet(() -> mapMissing(name));
    }

    /**
     * The table that has one of these names. A new one gets the first. Empty where there is none, and the source has neither rows nor
     * known columns, as a topic that nobody has used yet.
     */
    Optional<TargetTable> findUnlessVacant(List<TableIdentifier> names) {
        for (TableIdentifier name : names) {
            Optional<Table> table = catalog.findOwn(name);
            if (table.isPresent()) {
                return Optional.of(mapExisting(name, table.get()));
            }
        }
        boolean isVacant =
                source.has(SourceInfo.Trait.EMPTY) && !source.schema().isKnown();
        return isVacant ? Optional.empty() : Optional.of(mapMissing(names.get(0)));
    }

    private TargetTable mapMissing(TableIdentifier name) {
        if (config.createTable) {
            return mapNew(name);
        }
        Table table;
        try {
            table = catalog.require(name);
        } catch (ConnectorException e) {
            if (e.code() != ErrorCode.MISSING) {
                throw e;
            }
            if (!config.preSql.mayCreateTables(session.dialect().syntax())) {
                throw e.code().error(e.getMessage() + " To create it, set \"createTable\": true.", e);
            }
            return new TargetTable(
                    this,
                    name,
                    catalog.nameToCreate(name),
                    null,
                    true,
                    Collections.emptyList(),
                    Collections.emptyMap());
        }
        return mapExisting(name, table);
    }

    private TargetTable mapNew(TableIdentifier name) {
        Table table = NewTable.adaptToServer(session, NewTable.forRows(catalog.nameToCreate(name), source, config));
        // A user who cannot read the catalog will not see the key even of a table that the job creates.
        Table shown = catalog.isReadable()
                ? table
                : new Table(table.name(), Table.Kind.UNKNOWN, table.columns(), Collections.emptyList());
        if (config.mode == WriteMode.UPSERT && table.primaryKey().isEmpty()) {
            throw ErrorCode.OPTION.error(
                    "writeMode: \"upsert\" needs a key, and the reader gives none for the new table " + table.name()
                            + ". Name its columns, as in \"keyColumns\": [\"ID\"].");
        }
        return new TargetTable(
                this,
                name,
                table.name(),
                new TableMapping(shown, source, config),
                true,
                Collections.singletonList(NewTable.ddl(session, table)),
                Collections.emptyMap());
    }

    private TargetTable mapExisting(TableIdentifier name, Table table) {
        TableAlteration alteration = TableAlteration.of(session, table, source, config);
        TableConstraints constraints = constraintReader.read(table, source, config);
        if (config.alterTable) {
            alteration.requireNoConflicts();
            List<String> statements = alteration.statements();
            Table altered = statements.isEmpty() ? table : alteration.result();
            return new TargetTable(
                    this,
                    name,
                    table.name(),
                    new TableMapping(altered, constraints, source, config),
                    false,
                    statements,
                    Collections.emptyMap());
        }
        try {
            return new TargetTable(
                    this,
                    name,
                    table.name(),
                    new TableMapping(table, constraints, source, config),
                    false,
                    Collections.emptyList(),
                    alteration.widenings());
        } catch (ConnectorException e) {
            throw alteration
                    .addition()
                    .map(statement -> e.code()
                            .error(
                                    e.getMessage() + " To add what the table lacks, set \"alterTable\": true, or run: "
                                            + statement,
                                    e))
                    .orElse(e);
        }
    }
}
