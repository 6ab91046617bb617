package datax.connectors.testing.databases.oracle;

import static java.util.Objects.requireNonNull;

import datax.connectors.testing.databases.Database;
import datax.connectors.testing.databases.oracle.Scenario.TargetDdl;
import datax.connectors.testing.databases.oracle.Table.KeyType;
import datax.connectors.testing.services.ServerVersion;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The schemas of one scenario on the server, and all that the test itself writes to them. Closing it drops them. */
final class ScenarioSchemas implements AutoCloseable {
    final String source = Database.newName();
    final String target = Database.newName();
    /** Holds the table of the audit triggers. In PostgreSQL it is also the name of the role that owns all tables and runs the job. */
    final String auxiliary = Database.newName();

    private final Scenario scenario;
    private final SqlSession session;
    private final RandomSource random;
    private final RowGenerator generator;
    private final int rowCount;

    ScenarioSchemas(Scenario scenario, SqlSession session, RandomSource random) {
        this.scenario = scenario;
        this.session = session;
        this.random = random;
        rowCount = random.choose(List.of(4, 8, 8, 12, 40));
        generator = new RowGenerator(random, rowCount);
    }

    void create(ServerVersion server) {
        for (String schema : List.of(source, target, auxiliary)) {
            session.execute("CREATE SCHEMA " + schema);
        }
        if (session.isPostgres() && scenario.hasCaseInsensitiveKey()) {
            session.execute(Collation.CREATE_IN_POSTGRESQL);
        }
        if (session.isPostgres()) {
            session.execute(
                    "CREATE ROLE " + auxiliary,
                    "GRANT ALL ON SCHEMA %s, %s, %3$s TO %3$s".formatted(source, target, auxiliary),
                    "SET ROLE " + auxiliary);
        } else {
            session.execute(
                    "SET sql_mode = 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO', time_zone = '+00:00', lock_wait_timeout = 60");
        }
        String auditTable = auxiliary + ".audit_log";
        session.execute("CREATE TABLE " + auditTable + " (event_count int)");
        DdlBuilder sourceDdl = new DdlBuilder(server, Side.SOURCE, source, auditTable);
        DdlBuilder targetDdl = new DdlBuilder(server, Side.TARGET, target, auditTable);
        scenario.tables().forEach(table -> session.execute(sourceDdl.buildTable(table)));
        if (scenario.targetDdl() != TargetDdl.CREATE_TABLE) {
            scenario.tables().forEach(table -> session.execute(targetDdl.buildTable(table)));
        }
        session.execute(targetDdl.buildExternalTable(scenario.externalKey()));
        if (session.isPostgres()) {
            session.execute("RESET ROLE", "SET lock_timeout = '60s'");
        }
    }

    void insertInitialRows() {
        boolean scoped = scenario.job().isScoped();
        String otherScope = random.choose(List.of("2", "NULL"));
        for (Table table : scenario.tables()) {
            for (String name : table.getNames()) {
                insertRows(new TableRows(session, source, table, name, JobOptions.JOB_SCOPE), rowCount, 0);
                if (scoped) {
                    insertRows(new TableRows(session, source, table, name, "0"), 3, 1000);
                }
                if (scoped && canInsertIntoTarget(table)) {
                    insertRows(new TableRows(session, target, table, name, otherScope), 3, 2000);
                }
            }
            if (table.hasOnAnySide(Feature.EXTERNAL_SUBTABLE) && canInsertIntoTarget(table)) {
                insertRows(new TableRows(session, target, table, table.getSubtableName(), JobOptions.JOB_SCOPE), 5, 0);
            }
        }
    }

    /** Foreign keys that only the target has exist in the source meanwhile, so that the source's rows satisfy them. */
    void runWorkload() {
        List<String> drops = new ArrayList<>();
        List<Workload> workloads = new ArrayList<>();
        for (Table table : scenario.tables()) {
            for (ForeignKey key : table.foreignKeys) {
                if (key.side() == Side.TARGET) {
                    session.execute(key.getAddStatement(source + "." + table.name, source));
                    drops.add("ALTER TABLE %s.%s DROP %s %s"
                            .formatted(
                                    source,
                                    table.name,
                                    session.isPostgres() ? "CONSTRAINT" : "FOREIGN KEY",
                                    key.name()));
                }
            }
            table.getNames()
                    .forEach(name -> workloads.add(new Workload(
                            session,
                            random,
                            generator,
                            new TableRows(session, source, table, name, JobOptions.JOB_SCOPE),
                            scenario.job().allowsSourceDeletes())));
        }
        List<Runnable> versionUpdates =
                workloads.stream().map(Workload::trackCascades).toList();
        for (int remaining = random.nextInt(1, 8) * workloads.size(); remaining > 0; remaining--) {
            random.choose(workloads).runTransaction();
        }
        versionUpdates.forEach(Runnable::run);
        session.execute(drops);
    }

    /** Makes target rows outside the job refer to rows that the job has written. */
    void insertExternalReferences() {
        scenario.externalKey().ifPresent(key -> {
            for (Map<String, String> parent :
                    random.sample(getTargetRows(key.parent()).queryRows(), 4)) {
                session.execute("INSERT INTO %s.%s (%s) VALUES (%s)"
                        .formatted(
                                target,
                                Scenario.EXTERNAL_TABLE,
                                String.join(", ", key.getColumns()),
                                String.join(", ", TableRows.getValues(parent, key.parentColumns()))));
            }
        });
        if (scenario.refusalCauses().contains(RefusalCause.REFERENCE_FROM_OTHER_SCOPE)) {
            for (Table table : scenario.tables()) {
                String insert =
                        new TableRows(session, target, table, table.name, "3").buildInsert(generateTargetRow(table));
                session.executeIfValid(List.of(insert));
            }
        }
    }

    /** Changes, deletes or adds one row of the target, unless a constraint forbids that. */
    void corruptTarget() {
        Table table = random.choose(scenario.tables());
        TableRows rows = getTargetRows(table);
        List<Map<String, String>> current = rows.queryRows();
        if (current.isEmpty()) {
            return;
        }
        Map<String, String> row = random.choose(current);
        List<String> statements = new ArrayList<>(List.of(rows.buildDelete(row)));
        if (canInsertIntoTarget(table)) {
            statements.add(rows.buildInsert(generateTargetRow(table)));
            table.valueColumns.forEach((column, type) ->
                    statements.add(rows.buildUpdate(row, Map.of(column, type.chooseLiteral(random)))));
        }
        if (table.keyType == KeyType.TEXT) {
            statements.add(rows.buildUpdate(
                    row, Map.of(Table.ID, generator.changeCase(requireNonNull(row.get(Table.ID))))));
        }
        session.executeIfValid(List.of(random.choose(statements)));
    }

    private Map<String, String> generateTargetRow(Table table) {
        return generator.generateRow(getTargetRows(table), 3000);
    }

    private TableRows getTargetRows(Table table) {
        return new TableRows(session, target, table, table.name, JobOptions.JOB_SCOPE);
    }

    private boolean canInsertIntoTarget(Table table) {
        return scenario.targetDdl() != TargetDdl.CREATE_TABLE && !table.hasOnAnySide(Feature.NARROW_COLUMN);
    }

    private void insertRows(TableRows rows, int count, int keyOffset) {
        for (int index = 0; index < count; index++) {
            session.executeIfValid(List.of(rows.buildInsert(generator.generateRow(rows, keyOffset))));
        }
    }

    @Override
    public void close() {
        for (String schema : List.of(source, target, auxiliary)) {
            session.execute("DROP SCHEMA IF EXISTS " + schema + (session.isPostgres() ? " CASCADE" : ""));
        }
        if (session.isPostgres()) {
            session.execute("RESET ROLE", "DROP ROLE IF EXISTS " + auxiliary);
        }
    }
}
