package datax.connectors.jdbc.read;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import datax.connectors.jdbc.catalog.TableName;
import datax.connectors.jdbc.connection.Server;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.spi.ReadPlan;
import datax.connectors.spi.Shares;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes the tasks of one run from its tables and queries. */
final class ReadPlanner {
    private static final Logger LOG = LoggerFactory.getLogger(ReadPlanner.class);

    private final ReaderConfig config;
    private final List<SourceQuery> inputs;
    private final Function<SourceQuery, Sql> windows;
    private final int channels;
    private final @Nullable SnapshotHolders holders;

    private final List<ResultShape> shapes = new ArrayList<>();
    private final List<SharedSnapshot> snapshots = new ArrayList<>();
    private final List<QuerySplit> splits = new ArrayList<>();

    /**
     * @param windows gives the condition on an input's rows in this run
     * @param holders where the job itself keeps snapshots open, since its tasks run in several JVMs
     */
    ReadPlanner(
            ReaderConfig config,
            List<SourceQuery> inputs,
            Function<SourceQuery, Sql> windows,
            int channels,
            @Nullable SnapshotHolders holders) {
        this.config = config;
        this.inputs = inputs;
        this.windows = windows;
        this.channels = channels;
        this.holders = holders;
    }

    /** Each query gives {@code maxRows} at most, unless that is 0. */
    ReadPlan<QuerySplit> plan(int maxRows) {
        if (config.listsTables()) {
            planTables();
        } else {
            planShards();
        }
        return new ReadPlan<>(
                new JdbcSplitReader(shapes, snapshots, Math.min(channels, splits.size()), maxRows), splits);
    }

    /** Large tables are split, and small ones share a task and its connection. The tasks with the largest pieces come first. */
    private void planTables() {
        int tasks = tasksOfJob();
        Map<QuerySplit.Part, Long> weights = new LinkedHashMap<>();
        try (Session session = inputs.get(0).server.connect()) {
            TableSizes sizes = sizes(session);
            for (int table = 0; table < inputs.size(); table++) {
                SourceQuery input = inputs.get(table);
                int share = limitTaskCount(
                        input, sizes.tasksFor(table, tasks, requireNonNull(input.table).splitColumn != null));
                List<Scan> scans = isOneQuery(input, share) ? whole(input) : split(session, input, share);
                LOG.debug(
                        "{} task(s) read {}, the first as: {}",
                        scans.size(),
                        input.name,
                        scans.get(0).queries.get(0));
                shapes.add(input.shape);
                for (Scan scan : scans) {
                    weights.put(
                            new QuerySplit.Part(input.name, table, scan.map(input::exact), table),
                            sizes.weightOf(table) / scans.size());
                }
            }
        }
        List<List<QuerySplit.Part>> shares =
                Shares.even(weights.keySet(), part -> weights.getOrDefault(part, 0L), tasks);
        LOG.info("{} task(s) read {} table(s).", shares.size(), inputs.size());
        addSplits(inputs, shares);
    }

    /** One channel reads all tables in turn, whatever their sizes are. */
    private TableSizes sizes(Session session) {
        TableSizes sizes = new TableSizes();
        for (SourceQuery input : inputs) {
            TableName table = requireNonNull(input.table).table.name();
            sizes.add(
                    channels == 1 ? Optional.empty() : session.dialect().reads().estimatedRows(session, table),
                    input.shape.columns.size());
        }
        return sizes;
    }

    private void planShards() {
        // The shards of a table share one shape, however many they are.
        Map<String, Integer> numbersBySchema = new HashMap<>();
        for (List<SourceQuery> database : byDatabase()) {
            List<List<QuerySplit.Part>> shares = new ArrayList<>();
            for (SourceQuery input : database) {
                List<Scan> scans = scansOfShard(input);
                LOG.info(
                        "{} task(s) read {}, the first as: {}",
                        scans.size(),
                        input.name,
                        scans.get(0).queries.get(0));
                String identity = input.shape.decoders.isEmpty()
                        ? input.shape.schema + " " + input.shape.needsPaddingRows
                        : input.name + " at " + input.server;
                int shape = numbersBySchema.computeIfAbsent(identity, unseen -> shapes.size());
                if (shape == shapes.size()) {
                    shapes.add(input.shape);
                }
                scans.forEach(scan -> shares.add(
                        Collections.singletonList(new QuerySplit.Part(input.name, 0, scan.map(input::exact), shape))));
            }
            addSplits(database, shares);
        }
    }

    private Collection<List<SourceQuery>> byDatabase() {
        return inputs.stream()
                .collect(Collectors.groupingBy(input -> input.server, LinkedHashMap::new, toList()))
                .values();
    }

    private List<Scan> scansOfShard(SourceQuery input) {
        int tasks = limitTaskCount(input, tasksPerShard());
        if (isOneQuery(input, tasks)) {
            return whole(input);
        }
        try (Session session = input.server.connect()) {
            return split(session, input, tasks);
        }
    }

    /** As in DataX's JDBC readers, several shards share the channels, and get several tasks only by {@code splitPk}. */
    private int tasksPerShard() {
        if (inputs.size() == 1) {
            return tasksOfJob();
        }
        return config.defaults.splitPk.isPresent() ? (channels + inputs.size() - 1) / inputs.size() : 1;
    }

    private int tasksOfJob() {
        return channels == 1 ? 1 : channels * config.splitFactor;
    }

    /** Tasks with separate snapshots miss or repeat a row that a concurrent transaction moves between their ranges. */
    private static int limitTaskCount(SourceQuery input, int taskCount) {
        if (taskCount == 1
                || input.table == null
                || input.server.dialect().reads().snapshots().isPresent()) {
            return taskCount;
        }
        if (input.table.config.allowsIndependentTasks) {
            LOG.info(
                    "Parallel tasks on {} share no snapshot. To read it in one snapshot, set \"consistentSnapshot\": true,"
                            + " which overrides splitPk.",
                    input.name);
            return taskCount;
        }
        LOG.info(
                "One task reads {}, since parallel tasks cannot share a snapshot in {}. To allow independent tasks,"
                        + " set splitPk or \"consistentSnapshot\": false.",
                input.name,
                input.server.dialect().title());
        return 1;
    }

    private static boolean isOneQuery(SourceQuery input, int tasks) {
        return input.table == null || (tasks == 1 && !input.mayBeHuge);
    }

    private List<Scan> whole(SourceQuery input) {
        Sql window = windows.apply(input);
        return Collections.singletonList(Scan.of(
                window.isEmpty() ? input.whole : requireNonNull(input.table).rows("", window)));
    }

    private List<Scan> split(Session session, SourceQuery input, int tasks) {
        return new SplitPlanner(
                        session,
                        requireNonNull(input.table),
                        windows.apply(input),
                        session.dialect().reads().maxRowsPerQuery())
                .plan(channels, tasks);
    }

    /** Adds a task for each share of one database's scans. */
    private void addSplits(List<SourceQuery> database, List<List<QuerySplit.Part>> shares) {
        Server server = database.get(0).server;
        boolean severalScans = shares.size() > 1 || shares.get(0).size() > 1;
        int snapshot = severalScans && server.dialect().reads().snapshots().isPresent()
                ? addSnapshot(database, shares.size())
                : -1;
        shares.forEach(parts -> splits.add(new QuerySplit(server, parts, snapshot)));
    }

    /** Returns the number of the snapshot that so many splits of one database are to share. */
    private int addSnapshot(List<SourceQuery> database, int sharingSplits) {
        List<Sql> tableQueries = database.stream()
                .filter(SourceQuery::isSelect)
                .map(input -> input.whole)
                .collect(toList());
        SharedSnapshot snapshot = new SharedSnapshot(database.get(0).server, tableQueries, sharingSplits, null);
        int number = snapshots.size();
        snapshots.add(holders == null ? snapshot : snapshot.exportedAs(holders.open(number, snapshot)));
        return number;
    }
}
