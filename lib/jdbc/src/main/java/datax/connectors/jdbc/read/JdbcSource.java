package datax.connectors.jdbc.read;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import datax.connectors.error.ErrorCode;
import datax.connectors.jdbc.catalog.Identifier;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.options.Json;
import datax.connectors.row.value.JobZone;
import datax.connectors.spi.JobContext;
import datax.connectors.spi.ReadPlan;
import datax.connectors.spi.SavedProgress;
import datax.connectors.spi.SinkInfo;
import datax.connectors.spi.Source;
import datax.connectors.spi.SourceInfo;
import datax.connectors.spi.TableFaults;
import datax.connectors.spi.TableLabel;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run of a reader of databases. */
public final class JdbcSource implements Source<QuerySplit> {
    private static final Logger LOG = LoggerFactory.getLogger(JdbcSource.class);

    private final ReaderConfig config;
    /** The job's tables, or else the shards or queries of its one table. */
    private final List<SourceQuery> inputs;

    private final @Nullable Watermarks watermarks;
    private final Map<SourceQuery, IncrementalRead> increments = new LinkedHashMap<>();
    private final Map<SourceQuery, Sql> windows = new HashMap<>();
    private final boolean distributed;
    private final OptionalInt previewRows;
    private final ChangeTrackers trackers;
    private final SnapshotHolders holders = new SnapshotHolders();
    private List<SourceInfo> tables = Collections.emptyList();

    private JdbcSource(ReaderConfig config, List<SourceQuery> inputs, JobContext job) {
        this.config = config;
        this.inputs = inputs;
        trackers = ChangeTrackers.in(job.scope());
        watermarks = config.stateFile
                .filter(path -> !job.isVerifying())
                .map(path -> new Watermarks(
                        new StateFile(Paths.get(path)),
                        config.listsTables(),
                        new HostChange(config.previousHost, inputs.get(0).server.toString())))
                .orElse(null);
        distributed = job.isDistributed();
        previewRows = job.previewRows();
    }

    public static Source<?> open(ReaderConfig config, JobContext job) {
        List<SourceQuery> inputs = new ArrayList<>();
        config.databases.forEach(database -> inputs.addAll(SourceQuery.describeAll(database, config)));
        requireExclusionsMatch(inputs);
        TenantValidator.validateTenant(inputs);
        JdbcSource source = new JdbcSource(config, inputs, job);
        if (job.isDistributed() && inputs.stream().anyMatch(source::tracksKeys)) {
            throw ErrorCode.OPTION.error("incremental: to find deleted rows, all tasks must run in one process."
                    + " They cannot run on several machines, as they do on Spark."
                    + " Run the job with datax-run or DataX, or use a watermark without deletes.");
        }
        source.openIncrements(job.zone());
        source.tables = source.describeTables();
        return source;
    }

    /** With a misspelt name, the job would copy what it was to leave out. */
    private static void requireExclusionsMatch(List<SourceQuery> inputs) {
        Map<Identifier, Boolean> matched = new LinkedHashMap<>();
        for (SourceQuery input : inputs) {
            TableQuery query = input.table;
            if (query != null) {
                query.config.excludedColumns.forEach(name -> matched.merge(
                        name, query.table.columnNames().stream().anyMatch(name.matcher()), Boolean::logicalOr));
            }
        }
        matched.values().removeIf(Boolean::booleanValue);
        if (!matched.isEmpty()) {
            throw ErrorCode.OPTION.error(
                    "excludeColumn: none of the tables that this option applies to has a column that matches "
                            + matched.keySet() + ". Correct the name, or remove it.");
        }
    }

    private void openIncrements(JobZone zone) {
        if (watermarks == null) {
            return;
        }
        Watermarks saved = watermarks;
        List<SourceQuery> incremental = inputs.stream()
                .filter(input -> requireNonNull(input.table).config.incremental.isPresent())
                .collect(toList());
        forEach(
                incremental,
                (session, input) -> increments.put(
                        input, IncrementalRead.open(session, input, saved, config.allowNewTarget, zone)));
    }

    private List<SourceInfo> describeTables() {
        if (config.listsTables() || inputs.size() == 1) {
            return inputs.stream().map(this::describe).collect(toList());
        }
        return Collections.singletonList(SourceInfo.of(SourceQuery.commonSchema(inputs))
                .withDefinition(SourceDefinitions.ofShards(inputs, config))
                .labelled(TableLabel.titled("the shards or queries in connection")));
    }

    private SourceInfo describe(SourceQuery input) {
        SourceInfo rows = SourceInfo.of(input.shape.schema)
                .labelled(input.label())
                .withDefinition(SourceDefinitions.of(input, config));
        IncrementalRead increment = increments.get(input);
        if (increment == null && !tracksKeys(input)) {
            return rows;
        }
        SourceInfo changes = rows.with(SourceInfo.Trait.DELTA, true)
                .with(SourceInfo.Trait.OVERLAP, !tracksKeys(input))
                .with(SourceInfo.Trait.DELETES, tracksKeys(input));
        return progressOf(input, null).map(changes::resuming).orElse(changes);
    }

    /** {@code sink} is null until the writer has described its target. */
    private Optional<SavedProgress> progressOf(SourceQuery input, @Nullable SinkInfo sink) {
        IncrementalRead increment = increments.get(input);
        if (!tracksKeys(input)) {
            return increment == null ? Optional.empty() : increment.savedProgress(sink);
        }
        Watermarks saved = requireNonNull(watermarks);
        return saved.entryOf(increment == null ? IncrementalRead.identityOf(input) : increment.identity)
                .map(entry ->
                        saved.progressOf(entry, config.allowNewTarget, sink).refilling());
    }

    private boolean tracksKeys(SourceQuery input) {
        return watermarks != null && requireNonNull(input.table).config.tracksKeys;
    }

    @Override
    public List<SourceInfo> tables() {
        return tables;
    }

    /** The windows are fixed here, so that a fault in one is found before the writer changes anything. */
    @Override
    public void prepare(List<SinkInfo> sinks) {
        if (previewRows.isPresent() && inputs.stream().anyMatch(this::tracksKeys)) {
            LOG.info(
                    "The rows that are tried are not compared with the last run, so they include no deletes, and may include unchanged rows.");
        }
        if (watermarks == null || previewRows.isPresent()) {
            return;
        }
        Watermarks saved = watermarks;
        saved.lock();
        Map<SourceQuery, Integer> positions = new HashMap<>();
        inputs.forEach(input -> positions.put(input, positions.size()));
        forEach(inputs, (session, input) -> {
            int position = requireNonNull(positions.get(input));
            begin(session, input, position, sinks.get(position), saved);
        });
        saved.saveBeforeRun();
    }

    private void begin(Session session, SourceQuery input, int position, SinkInfo sink, Watermarks saved) {
        // Another run may have saved its progress since this one started.
        progressOf(input, sink).ifPresent(progress -> progress.requireDeliveredTo(sink));
        IncrementalRead increment = increments.get(input);
        if (increment != null) {
            windows.put(input, increment.begin(session));
        }
        Map<String, Object> identity = increment == null ? IncrementalRead.identityOf(input) : increment.identity;
        if (tracksKeys(input)) {

            boolean isFirstRun = !saved.hasKeys(identity) || !saved.hasTarget(identity);
            if (isFirstRun && !sink.has(SinkInfo.Trait.MISSING) && !sink.has(SinkInfo.Trait.EMPTY)) {
                LOG.warn(
                        "No successful run has saved the keys of {} yet."
                                + " If the target already has rows that the source does not have,"
                                + " no run will delete them. datax-run --verify lists such rows.",
                        input.name);
            }
            KeyStore store = saved.keysOf(identity, ChangeTrackers.keyNames(input, sink));
            if (lacksRows(sink)) {
                // If this run fails, the next may find a target that exists and has some rows.
                saved.forget(identity);
            }
            trackers.add(new TrackedTable(
                    input,
                    position,
                    sink.key(),
                    store,
                    !saved.hasTarget(identity),
                    increment == null ? Sql.EMPTY : increment.recent()));
        } else {
            saved.dropKeys(identity);
        }
    }

    private boolean lacksRows(SinkInfo sink) {
        return !config.allowNewTarget && (sink.has(SinkInfo.Trait.MISSING) || sink.has(SinkInfo.Trait.EMPTY));
    }

    @Override
    public ReadPlan<QuerySplit> plan(int channels) {
        if (windows.size() < increments.size()) {
            // It is a dry run.
            forEach(
                    increments.keySet(),
                    (session, input) -> windows.put(
                            input, requireNonNull(increments.get(input)).window(session)));
        }
        ReadPlan<QuerySplit> plan = new ReadPlanner(
                        config,
                        inputs,
                        input -> windows.getOrDefault(input, Sql.EMPTY),
                        channels,
                        distributed ? holders : null)
                .plan(previewRows.orElse(0));
        plan.splits().stream()
                .flatMap(split -> split.parts.stream())
                .forEach(part -> trackers.of(part.table).ifPresent(ChangeTracker::expectScan));
        return plan;
    }

    @Override
    public boolean isReadOnly() {
        return inputs.stream().allMatch(SourceQuery::isReadOnly);
    }

    @Override
    public Map<String, Object> bounds() {
        List<Object> stamps =
                increments.values().stream().map(IncrementalRead::bounds).collect(toList());
        return Json.object("watermarks", stamps.isEmpty() ? null : stamps);
    }

    @Override
    public void saveProgress(List<SinkInfo> sinks) {
        if (watermarks == null) {
            return;
        }
        for (int table = 0; table < inputs.size(); table++) {
            IncrementalRead increment = increments.get(inputs.get(table));
            Map<String, Object> identity = IncrementalRead.identityOf(inputs.get(table));
            if (increment != null) {
                increment.advance(sinks.get(table));
            } else if (tracksKeys(inputs.get(table))) {
                watermarks.put(new StateFile.Entry(
                        identity, null, sinks.get(table).filledTarget().orElse(null), null));
            } else {
                watermarks.remove(identity);
            }
        }
        trackers.commit(sinks);
        watermarks.save();
    }

    @Override
    public void close() {
        holders.close();
        if (watermarks != null) {
            watermarks.unlock();
        }
    }

    /** For tables of one database. It fails with the faults of all. */
    private void forEach(Collection<SourceQuery> some, BiConsumer<Session, SourceQuery> step) {
        try (Session session = inputs.get(0).server.connect()) {
            TableFaults.checkAll(some, input -> input.name, input -> {
                step.accept(session, input);
                session.commit("read " + input.name);
            });
        }
    }
}
