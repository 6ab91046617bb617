package datax.connectors.jdbc.write;

import static java.util.stream.Collectors.toList;

import datax.connectors.error.ConnectorException;
import datax.connectors.error.ErrorCode;
import datax.connectors.jdbc.catalog.Identifier;
import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.catalog.TableIdentifier;
import datax.connectors.jdbc.catalog.TableName;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.options.OptionTypes;
import datax.connectors.spi.JobContext;
import datax.connectors.spi.NamedColumns;
import datax.connectors.spi.SourceInfo;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One of the job's tables, from the first check to the last statement on it. */
final class TargetTable {
    private static final Logger LOG = LoggerFactory.getLogger(TargetTable.class);

    final ConnectionFactory connections;
    final SourceInfo source;

    private final TableIdentifier typed;
    private final WriterConfig config;
    private final TableName name;
    /** The table as it will be once it is created or altered. Null until {@code preSql} has created it. */
    private @Nullable TableMapping mapping;

    private boolean missing;
    /** What the job has yet to run before the load. */
    private final List<String> definitions;
    /** For each column that is narrower than its source's, the statement that the job's user could run. */
    private final Map<String, String> widenings;

    /** Null unless the check has seen the table with the columns that it will have. */
    private @Nullable WriteStatements checkedStatements;

    TargetTable(
            TargetLookup lookup,
            TableIdentifier typed,
            TableName name,
            @Nullable TableMapping mapping,
            boolean missing,
            List<String> definitions,
            Map<String, String> widenings) {
        connections = lookup.connections;
        source = lookup.source;
        config = lookup.config;
        this.typed = typed;
        this.mapping = mapping;
        this.missing = missing;
        this.definitions = definitions;
        this.widenings = widenings;
        this.name = name;
    }

    /** Finds all that can be found wrong with this table by itself, without changing anything. */
    void check(Session session, JobContext job, Optional<String> stagingSchema) {
        if (mapping == null) {
            LOG.info("{} does not exist, so it is checked after preSql.", name);
            return;
        }
        TableMapping mapping = this.mapping;
        RowMapping.check(mapping, source, config, job.zone());
        if (!missing && mapping.scope.hasUserCondition && definitions.isEmpty()) {
            session.describe(
                    "use overwriteWhere on " + name, Sql.of("SELECT 1 FROM " + name + mapping.scope.toWhereClause()));
        }
        // Whoever verifies a copy needs no right to write it.
        if (job.isVerifying()) {
            return;
        }
        if (missing) {
            LOG.info("{} does not exist, and is to be created as: {}", name, definitions.get(0));
        } else {
            definitions.forEach(statement -> LOG.info("{} is to be altered by: {}", name, statement));
            if (config.mode == WriteMode.OVERWRITE && mapping.table.isView()) {
                throw ErrorCode.OPTION.error("writeMode: " + name + " is a view, and \"overwrite\" needs a table.");
            }
            session.dialect().writes().requireTransactional(session, name);
            checkPrivileges(session, mapping);
        }
        LOG.info(
                "Rows go to {} {} by {}{}.",
                name,
                config.template.isPresent() ? "from " + source.label() : mapping.mapping.names(),
                OptionTypes.spelling(config.mode),
                config.staged ? ", through a staging table in schema " + stagingSchema.orElse(name.schema()) : "");
    }

    /** Finds what the server refuses already when it prepares a statement. It knows no column that is yet to be added. */
    private void checkPrivileges(Session session, TableMapping mapping) {
        WriteDialect writes = session.dialect().writes();
        if (definitions.isEmpty()) {
            checkedStatements = WriteStatements.forTarget(session, mapping, connections);
            for (RowStatement write : checkedStatements.write) {
                writes.check(session, "write to " + name, write.sql);
            }
        }
        if (config.mode == WriteMode.OVERWRITE || mapping.deletes) {
            writes.check(session, "delete from " + name, "DELETE FROM " + name);
        }
    }

    /** Refuses what {@link SideEffectValidator} finds, unless {@code preSql} may still change that. */
    void validateSideEffects(Set<TableName> jobTables) {
        if (mapping != null && !missing && !mayBeRedefinedByPreSql()) {
            new SideEffectValidator(mapping, jobTables).validate();
        }
    }

    boolean mayBeRedefinedByPreSql() {
        return config.preSql.mayDefineTables(name.dialect().syntax());
    }

    /** Whether its columns are unknown until {@code preSql} has run. */
    boolean awaitsPreSql() {
        return mapping == null;
    }

    TableName name() {
        return name;
    }

    TableMapping mapping() {
        if (mapping == null) {
            throw ErrorCode.MISSING.error("table: there is no table " + name + " until the job has run its preSql.");
        }
        return mapping;
    }

    RowMapping rowMapping() {
        return new RowMapping(mapping(), source, config, widenings, null);
    }

    /** The name as a job would type it, from which a user's statement may build others. */
    String bareName() {
        if (!config.template.isPresent()) {
            return typed.toString();
        }
        return typed.schema().isPresent() ? name.schema() + "." + name.name() : name.name();
    }

    /** Where a row has the columns by which an upsert finds it. */
    List<Integer> keyPositions() {
        if (mapping != null) {
            return mapping.key.stream().map(mapping.mapping::positionOf).collect(toList());
        }
        List<String> names = NamedColumns.over(source.schema(), config.columns).names();
        List<Integer> expectedKey = config.keyColumns
                .map(typedNames -> typedNames.stream()
                        .map(typedName -> Identifier.find(
                                        typedName, names, name.dialect().syntax())
                                .map(names::indexOf)
                                .orElse(-1))
                        .collect(toList()))
                .orElse(source.schema().key());
        return config.mode != WriteMode.UPSERT || expectedKey.contains(-1) ? Collections.emptyList() : expectedKey;
    }

    /** Whether this run has yet to create the table. */
    boolean isMissing() {
        return missing;
    }

    /** False where that is not known, as for a user who may write the table but not read it. */
    boolean isEmpty(Session session) {
        return !missing && isEmpty(session, mapping == null ? name.toString() : mapping.table.getSqlReference());
    }

    /** {@code table} is what follows FROM. */
    static boolean isEmpty(Session session, String table) {
        try {
            return session.texts("read " + table, Sql.of("SELECT 1 FROM " + table + " LIMIT 1"))
                    .isEmpty();
        } catch (ConnectorException e) {
            if (e.code() != ErrorCode.DENIED) {
                throw e;
            }
            return false;
        }
    }

    boolean needsDefinition() {
        return !definitions.isEmpty();
    }

    /** Creates or alters the table. */
    void define(Session session) {
        definitions.forEach(statement -> session.define((missing ? "create " : "alter ") + name, statement));
    }

    void noteDefined() {
        missing = false;
    }

    /** The work of tasks for this table, where the job changes nothing between the check and the load. It needs no login. */
    Optional<TableLoad> planAsChecked(int tasks) {
        if (checkedStatements == null || !config.preSql.isEmpty() || config.staged) {
            return Optional.empty();
        }
        return Optional.of(new TableLoad(name, checkedStatements.forTasks(tasks), rowMapping()));
    }

    /** The work of tasks for this table, as it is now. The job or its {@code preSql} may have changed it since the check. */
    TableLoad plan(ConstraintReader constraints, Set<TableName> jobTables, @Nullable StagedCommit staging, int tasks) {
        Session session = constraints.session;
        if (!definitions.isEmpty() || !config.preSql.isEmpty()) {
            List<Integer> announcedKey = keyPositions();
            Table table = session.catalog().require(typed);
            mapping = new TableMapping(table, constraints.read(table, source, config), source, config);
            session.dialect().writes().requireTransactional(session, name);
            new SideEffectValidator(mapping, jobTables).validate();
            if (source.has(SourceInfo.Trait.DELETES)
                    && !announcedKey.isEmpty()
                    && !new HashSet<>(announcedKey).equals(new HashSet<>(keyPositions()))) {
                throw ErrorCode.OPTION.error(
                        "keyColumns: after preSql, " + name
                                + " has another key than the one by which the reader sends deletes. Name the key in keyColumns.");
            }
        }
        TableMapping target = mapping();
        StagingTable stagingTable = staging == null ? null : staging.add(session, target);
        WriteStatements statements = stagingTable == null
                ? WriteStatements.forTarget(session, target, connections).forTasks(tasks)
                : stagingTable.createStatements(session);
        return new TableLoad(
                target.table.name(),
                statements,
                new RowMapping(target, source, config, widenings, stagingTable == null ? null : stagingTable.tag));
    }

    /** The written columns whose sequence does not follow the values by itself. */
    Map<TableColumn, String> getWrittenSequences() {
        Map<TableColumn, String> sequences = new LinkedHashMap<>();
        for (IdentityColumn identity : mapping().constraints.identityColumns) {
            String sequenceName = identity.sequenceName;
            if (sequenceName != null) {
                mapping()
                        .table
                        .column(identity.name)
                        .filter(mapping()::writes)
                        .ifPresent(column -> sequences.put(column, sequenceName));
            }
        }
        return sequences;
    }

    @Override
    public String toString() {
        return name.at(connections);
    }
}
