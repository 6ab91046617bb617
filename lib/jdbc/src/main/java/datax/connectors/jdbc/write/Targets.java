package datax.connectors.jdbc.write;

import static java.util.stream.Collectors.toSet;

import datax.connectors.error.ErrorCode;
import datax.connectors.jdbc.catalog.Catalog;
import datax.connectors.jdbc.catalog.TableName;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.spi.JobContext;
import datax.connectors.spi.SeveralTables;
import datax.connectors.spi.SourceInfo;
import datax.connectors.spi.TableFaults;
import datax.connectors.spi.TableLabel;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** The tables that a job writes: the shards of the reader's one table, or else a table for each of the reader's. */
final class Targets {
    final List<TargetTable> tables = new ArrayList<>();

    Optional<String> stagingSchema = Optional.empty();

    private final WriterConfig config;
    private final JobContext job;
    private final TableFaults faults = new TableFaults();

    private Targets(WriterConfig config, JobContext job) {
        this.config = config;
        this.job = job;
    }

    /** Changes nothing, and fails with the faults of all tables. */
    static Targets find(WriterConfig config, List<SourceInfo> sources, JobContext job) {
        if (config.template.isPresent()) {
            SeveralTables.requireFitForAll(config.columns, sources);
        } else {
            SeveralTables.requireOneTable("table", sources);
        }
        Targets targets = new Targets(config, job);
        for (WriterConfig.Database database : config.databases) {
            try (Session session = database.connections.connect()) {
                targets.findIn(database, session, sources);
            }
        }
        if (!job.isVerifying()) {
            Set<TableName> names =
                    targets.tables.stream().map(TargetTable::name).collect(toSet());
            targets.tables.forEach(target ->
                    targets.faults.check(targets.nameInFaults(target), () -> target.validateSideEffects(names)));
        }
        targets.faults.throwIfAny();
        return targets;
    }

    private void findIn(WriterConfig.Database database, Session session, List<SourceInfo> sources) {
        Catalog catalog = session.catalog();
        stagingSchema = config.stagingSchema.map(name -> catalog.requireSchema("stagingSchema", name));
        SeveralTables.Targets claimed = new SeveralTables.Targets("table", sources);
        ConstraintReader constraints = new ConstraintReader(session, sources.size() > 1);
        for (SourceInfo source : sources) {
            TargetLookup lookup = new TargetLookup(database.connections, constraints, source, config);
            if (config.template.isPresent()) {
                add(
                        session,
                        source.label(),
                        () -> lookup.findUnlessVacant(config.template.get().namesFor(source, session.dialect()))
                                .map(target -> claim(target, claimed)));
            } else {
                database.tables.forEach(name -> add(session, name, () -> Optional.of(lookup.find(name))));
            }
        }
    }

    private void add(Session session, Object name, Supplier<Optional<TargetTable>> search) {
        faults.check(
                name,
                () -> search.get().ifPresent(target -> {
                    if (config.mode == WriteMode.OVERWRITE && target.source.has(SourceInfo.Trait.DELTA)) {
                        throw ErrorCode.OPTION.error(
                                "writeMode: the reader gives only what changed since its last run, so \"overwrite\" would"
                                        + " delete all other rows. Use \"upsert\", or read everything.");
                    }
                    target.check(session, job, stagingSchema);
                    tables.add(target);
                }));
        // Or the session would gather a lock on each table.
        session.commit("check the target of " + name);
    }

    /** For a name that a template has made. */
    private TargetTable claim(TargetTable target, SeveralTables.Targets claimed) {
        TableLabel source = target.source.label();
        claimed.requireNoSource(source, target.toString());
        // Whether MySQL tells names apart by their letter case depends on its server.
        String name = target.name().toString();
        claimed.claim(
                source, name, target.name().dialect().syntax().keepsCase() ? name.toLowerCase(Locale.ROOT) : name);
        config.preSql.requireStaysText(target.name());
        config.postSql.requireStaysText(target.name());
        return target;
    }

    private Object nameInFaults(TargetTable target) {
        return config.template.isPresent() ? target.source.label() : target.bareName();
    }
}
