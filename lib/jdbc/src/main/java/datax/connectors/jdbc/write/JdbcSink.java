package datax.connectors.jdbc.write;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import datax.connectors.error.ConnectorException;
import datax.connectors.error.ErrorCode;
import datax.connectors.error.TimeLimit;
import datax.connectors.jdbc.catalog.TableName;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.spi.JobContext;
import datax.connectors.spi.NamedColumns;
import datax.connectors.spi.Sink;
import datax.connectors.spi.SinkInfo;
import datax.connectors.spi.SourceInfo;
import datax.connectors.spi.StoredRows;
import datax.connectors.spi.TargetView;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run of a writer of databases. */
public final class JdbcSink implements Sink {
    private static final Logger LOG = LoggerFactory.getLogger(JdbcSink.class);
    private static final Duration CLEAN_UP_LIMIT = Duration.ofSeconds(20);

    private final WriterConfig config;
    private final List<SourceInfo> sources;
    private final List<TargetTable> targets;
    private final ConnectionFactory firstDatabase;
    private final List<TableWriter> writers = new ArrayList<>();
    private final @Nullable StagedCommit staging;

    private JdbcSink(WriterConfig config, List<SourceInfo> sources, Targets found, String runId) {
        this.sources = sources;
        this.config = config;
        targets = found.tables;
        firstDatabase = config.databases.get(0).connections;
        staging = config.staged ? new StagedCommit(firstDatabase, runId, found.stagingSchema) : null;
    }

    public static Sink open(WriterConfig config, List<SourceInfo> sources, JobContext job) {
        Targets found = Targets.find(config, sources, job);
        if (!config.template.isPresent()
                && distinct(found.tables).size() > 1
                && sources.get(0).isMirrored()) {
            throw ErrorCode.OPTION.error(
                    "connection: the job finds changed and deleted rows, and cannot know which of several tables holds a row. Name one table.");
        }
        return new JdbcSink(config, sources, found, job.runId());
    }

    @Override
    public List<SinkInfo> tables() {
        // With other modes, or with its own statements, a job may well keep a table that is empty between its runs.
        boolean keepsRows = config.mode == WriteMode.UPSERT && config.preSql.isEmpty() && config.postSql.isEmpty();
        Set<TargetTable> empty = new HashSet<>();
        forEach(
                targets.stream()
                        .filter(target ->
                                target.source.isMirrored() || (keepsRows && target.source.has(SourceInfo.Trait.DELTA)))
                        .collect(toList()),
                (session, target) -> {
                    if (target.isEmpty(session)) {
                        empty.add(target);
                    }
                });
        return shardsOfEachSource().map(shards -> describe(shards, empty)).collect(toList());
    }

    @Override
    public Map<Integer, StoredRows> stored() {
        Map<Integer, StoredRows> stored = new TreeMap<>();
        distinct(targets).stream()
                .collect(Collectors.groupingBy(target -> sources.indexOf(target.source)))
                .forEach((position, shards) -> stored.put(position, new StoredTable(shards)));
        return stored;
    }

    @Override
    public Map<Integer, TargetView> views() {
        Map<Integer, TargetView> views = new TreeMap<>();
        targets.forEach(target -> views.putIfAbsent(
                sources.indexOf(target.source), new TableView(target, target.mayBeRedefinedByPreSql())));
        return views;
    }

    @Override
    public boolean isRepeatable() {
        return config.mode != WriteMode.INSERT;
    }

    @Override
    public boolean withholdsRows() {
        return staging != null && !staging.isPublished();
    }

    /** The job may name a table twice. */
    private static List<TargetTable> distinct(List<TargetTable> shards) {
        Set<String> seen = new HashSet<>();
        return shards.stream().filter(shard -> seen.add(shard.toString())).collect(toList());
    }

    /** A source that has nothing to write may have none. */
    private Stream<List<TargetTable>> shardsOfEachSource() {
        Map<SourceInfo, List<TargetTable>> bySource =
                targets.stream().collect(Collectors.groupingBy(target -> target.source));
        return sources.stream().map(source -> bySource.getOrDefault(source, Collections.emptyList()));
    }

    /** For the shards of one table. */
    private SinkInfo describe(List<TargetTable> shards, Set<TargetTable> empty) {
        boolean upserts = config.mode == WriteMode.UPSERT;
        String place = shards.stream().map(TargetTable::toString).distinct().collect(joining(", "));
        return SinkInfo.of(
                        place,
                        config.template
                                .map(names -> "tables " + names + " at " + firstDatabase)
                                .orElse(place))
                .withKey(shards.stream()
                        .flatMap(target -> target.keyPositions().stream())
                        .distinct()
                        .collect(toList()))
                .with(SinkInfo.Trait.DELETES, upserts)
                .with(SinkInfo.Trait.UTF8_TEXT, true)
                .with(SinkInfo.Trait.TASK_PER_TABLE, shards.size() > 1)
                .with(SinkInfo.Trait.ABSENT_VALUES, upserts)
                .with(SinkInfo.Trait.KEYED, config.mode != WriteMode.INSERT)
                .with(SinkInfo.Trait.BY_NAME, NamedColumns.standsForAll(config.columns))
                .with(SinkInfo.Trait.MISSING, shards.stream().anyMatch(TargetTable::isMissing))
                .with(SinkInfo.Trait.EMPTY, empty.containsAll(shards));
    }

    /** The changes wait for this step. By now the reader has planned, and the number of tasks can be checked. */
    @Override
    public List<TableWriter> plan(int tasks) {
        boolean sharded = !config.template.isPresent() && targets.size() > 1;
        if (sharded && targets.size() != tasks) {
            throw ErrorCode.OPTION.error("connection: with " + targets.size()
                    + " tables, the reader must have exactly as many tasks, one for each table. The reader has " + tasks
                    + ".");
        }
        defineTables();
        runPreSql();
        targets.forEach(TargetTable::noteDefined);
        // A table that the job names twice has two tasks.
        List<TableName> names = targets.stream().map(TargetTable::name).collect(toList());
        Map<TargetTable, TableLoad> loads =
                planLoads(target -> sharded ? Collections.frequency(names, target.name()) : tasks);
        if (sharded) {
            targets.forEach(shard -> writers.add(new TableWriter(
                    writers.size(), 1, shard.connections, Collections.singletonMap(0, loads.get(shard)), config)));
            return writers;
        }
        Map<Integer, TableLoad> byPosition = new HashMap<>();
        loads.forEach((target, load) -> byPosition.put(sources.indexOf(target.source), load));
        writers.add(new TableWriter(0, tasks, firstDatabase, byPosition, config));
        return Collections.nCopies(tasks, writers.get(0));
    }

    private Map<TargetTable, TableLoad> planLoads(ToIntFunction<TargetTable> tasksOf) {
        Map<TargetTable, TableLoad> loads = new HashMap<>();
        Map<Session, ConstraintReader> constraints = new HashMap<>();
        Set<TableName> names = targets.stream().map(TargetTable::name).collect(toSet());
        for (TargetTable target : targets) {
            target.planAsChecked(tasksOf.applyAsInt(target)).ifPresent(load -> loads.put(target, load));
        }
        forEach(
                targets.stream().filter(target -> !loads.containsKey(target)).collect(toList()),
                (session, target) -> loads.put(
                        target,
                        target.plan(
                                constraints.computeIfAbsent(
                                        session, same -> new ConstraintReader(session, sources.size() > 1)),
                                names,
                                staging,
                                tasksOf.applyAsInt(target))));
        return loads;
    }

    /** A mirrored table that loses its rows now would get only the changes. */
    private void runPreSql() {
        if (config.preSql.isEmpty()) {
            return;
        }
        List<TargetTable> filled = new ArrayList<>();
        forEach(targets.stream().filter(target -> target.source.isMirrored()).collect(toList()), (session, target) -> {
            if (!target.isEmpty(session)) {
                filled.add(target);
            }
        });
        run(config.preSql);
        forEach(filled, (session, target) -> {
            if (target.isEmpty(session)) {
                throw ErrorCode.OPTION.error(
                        "preSql: it has emptied " + target.name()
                                + ", and the reader sends only the rows that have changed. Remove the statement. The next run fills the table again.");
            }
        });
    }

    private void defineTables() {
        forEach(
                distinct(targets).stream().filter(TargetTable::needsDefinition).collect(toList()),
                (session, target) -> target.define(session));
    }

    @Override
    public void commit() {
        if (staging != null) {
            staging.publish(
                    config.mode == WriteMode.OVERWRITE && !config.allowEmpty,
                    config.template.isPresent() && targets.size() > 1);
        }
        advanceSequences();
        run(config.postSql);
    }

    /** Otherwise the application's next insert would get a number that the job has written. The rows are stored either way. */
    private void advanceSequences() {
        forEach(
                distinct(targets).stream()
                        .filter(target -> !target.getWrittenSequences().isEmpty())
                        .collect(toList()),
                (session, target) -> target.getWrittenSequences().forEach((column, sequenceName) -> {
                    try {
                        session.dialect().writes().advanceSequence(session, target.name(), column, sequenceName);
                    } catch (ConnectorException e) {
                        if (e.code() != ErrorCode.DENIED) {
                            throw e;
                        }
                        LOG.warn(
                                "The sequence {} may give numbers that {} already has. To advance it, the user needs SELECT and UPDATE on it.",
                                sequenceName,
                                target.name());
                    }
                }));
    }

    @Override
    public void close() {
        if (staging != null) {
            TimeLimit.run("writer-clean-up", CLEAN_UP_LIMIT, staging::close);
        } else if (writers.stream().anyMatch(writer -> !writer.locks().isEmpty())) {
            TimeLimit.run("writer-clean-up", CLEAN_UP_LIMIT, () -> writers.forEach(JdbcSink::dropLockTables));
        }
    }

    private void run(UserStatements statements) {
        if (config.template.isPresent()) {
            statements.runOnAll(firstDatabase, targets);
        } else {
            targets.forEach(statements::runOn);
        }
    }

    /** Takes one step for each of these targets, with one session for each database. */
    private static void forEach(List<TargetTable> some, BiConsumer<Session, TargetTable> step) {
        some.stream()
                .collect(Collectors.groupingBy(target -> target.connections, LinkedHashMap::new, toList()))
                .forEach((connections, ofDatabase) -> {
                    try (Session session = connections.connect()) {

                        for (TargetTable target : ofDatabase) {
                            step.accept(session, target);
                            session.commit("use " + target.name());
                        }
                    }
                });
    }

    private static void dropLockTables(TableWriter writer) {
        if (writer.locks().isEmpty()) {
            return;
        }
        try (Session session = writer.connections.connectToCleanUp()) {
            writer.locks().forEach(lock -> lock.drop(session));
        } catch (ConnectorException e) {
            LOG.warn("The lock tables are left for the next run to drop: {}", e.getMessage());
        }
    }
}
