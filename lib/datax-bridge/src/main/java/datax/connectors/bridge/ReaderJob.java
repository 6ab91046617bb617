package datax.connectors.bridge;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.alibaba.datax.common.spi.Reader;
import com.alibaba.datax.common.util.Configuration;
import datax.connectors.options.OptionTable;
import datax.connectors.options.Options;
import datax.connectors.row.type.Schema;
import datax.connectors.spi.JobContext;
import datax.connectors.spi.JobOptions;
import datax.connectors.spi.ReadPlan;
import datax.connectors.spi.RunScope;
import datax.connectors.spi.SeveralTables;
import datax.connectors.spi.SinkInfo;
import datax.connectors.spi.Source;
import datax.connectors.spi.SourceInfo;
import datax.connectors.spi.SplitReader;
import datax.connectors.spi.TableLabel;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes a {@link Source} through DataX's Job phases. Our runner gets its part of the report from {@link #get}. */
public abstract class ReaderJob extends Reader.Job implements Supplier<Map<String, Object>> {
    private static final Logger LOG = LoggerFactory.getLogger(ReaderJob.class);

    private final String name;
    private final OptionTable table;
    private final RunScope scope = new RunScope();
    private RunSettings settings;
    private boolean allowCutTimes;
    private @Nullable Source<?> source;
    private List<SourceInfo> tables = Collections.emptyList();
    private List<SinkInfo> sinks = Collections.emptyList();
    private @Nullable Run run;
    private volatile @Nullable LiveCounts counts;
    private volatile Map<String, Object> bounds = Collections.emptyMap();

    protected ReaderJob(String name, OptionTable table) {
        this.name = name;
        this.table = table;
    }

    protected abstract Source<?> open(Options options, JobContext job);

    @Override
    public final void init() {
        HostErrors.escapeLogOutput();
        HostErrors.run(HostRelease::requireSupported);
        HostErrors.run(() -> PluginJars.requireEachClassOnce(getClass().getClassLoader(), host().isStock()));
        Handshake.clear();
        // Our runner still asks the writer for its own faults if this fails. It must not take us for a stock reader.
        Handshake.offer(Collections.singletonList(SourceInfo.of(Schema.UNKNOWN).with(SourceInfo.Trait.FAILED, true)));
        Options options = HostErrors.parseOptions(table, name, Host.parametersOf(getPluginJobConf()));
        allowCutTimes = options.get(JobOptions.ALLOW_CUT_TIMES);
        // A dry run gives the reader its own parameters as its peer's, which does no harm here.
        settings = HostErrors.call(
                () -> new RunSettings(name, options, Host.parametersOf(getPeerPluginJobConf()), host()));
        HostErrors.run(() -> openSource(options));
    }

    private void openSource(Options options) {
        settings.checkRejectFile();
        source = open(options, settings.contextIn(scope).withTargetParts(targetParts()));
        tables = source.tables();
        if (tables.size() != 1) {
            LOG.info("The job has {} tables.", tables.size());
            tables.forEach(rows -> LOG.debug("Columns of {}: {}.", rows.label(), rows.schema()));
        } else if (tables.get(0).schema().isKnown()) {
            LOG.info("Columns: {}.", tables.get(0).schema());
        }
        counts = LiveCounts.in(scope, tables);
        Handshake.offer(tables);
    }

    /** DataX's dry run does not show the writer, which may well tell tables apart. */
    private Set<TableLabel.Part> targetParts() {
        Map<?, ?> writer = Host.parametersOf(getPeerPluginJobConf());
        return writer.equals(Host.parametersOf(getPluginJobConf()))
                ? EnumSet.allOf(TableLabel.Part.class)
                : TargetParts.of(writer);
    }

    @Override
    public final void preCheck() {
        init();
        try (Source<?> dryRun = opened()) {
            logPlan(HostErrors.call(() -> dryRun.plan(host().channels())));
        }
    }

    private void logPlan(ReadPlan<?> plan) {
        LOG.info("The plan has {} task(s) for {} channel(s).", plan.splits().size(), host().channels());
    }

    @Override
    public final void prepare() {
        HostErrors.run(() -> {
            sinks = Handshake.takeAnswer().orElseGet(this::stockWriter);
            opened().prepare(sinks);
        });
    }

    /** Our own writers check themselves that the rows fit. */
    private List<SinkInfo> stockWriter() {
        if (tables.size() != 1) {
            throw SeveralTables.refusalOfStockWriter(tables);
        }
        SinkInfo writer = StockWriter.of(Host.parametersOf(getPeerPluginJobConf()));
        tables.get(0).requireFits(writer);
        StockWriter.warnings(Host.parametersOf(getPeerPluginJobConf())).forEach(LOG::warn);
        ColumnView.requireZoneForInstants(tables.get(0), settings.zone);
        return Collections.singletonList(writer);
    }

    @Override
    public final List<Configuration> split(int channels) {
        ReadPlan<?> plan = HostErrors.call(() -> opened().plan(Math.max(channels, 1)));
        bounds = opened().bounds();
        SplitReader<?> reader = plan.reader();
        if (host().previewRows().isPresent()) {
            logPlan(plan);
            if (!opened().isReadOnly()) {
                LOG.warn("No rows are tried, because the job's query might change something.");
                reader = (split, output, job) -> {};
            }
        }
        StockValueRules stockRules = new StockValueRules(Host.parametersOf(getPeerPluginJobConf()));
        List<ColumnView> views = IntStream.range(0, tables.size())
                .mapToObj(i -> new ColumnView(tables.get(i), sinks.get(i), settings.zone, allowCutTimes, stockRules))
                .collect(toList());
        run = new Run(settings.runId, scope);
        return run.tasksFor(
                new ReaderTask.Shared(settings, tables, views, reader), plan.splits(), settings.distributed);
    }

    @Override
    public final void post() {
        HostErrors.run(() -> {
            // A stock writer may drop records after our task has ended, so this is the first chance to see them all.
            requireNonNull(run).requireNothingDropped();
            boolean skipped = run.countersOfTasks().stream().anyMatch(TaskCounters::droppedSentRecords);
            opened().saveProgress(Handshake.takeAnswer().orElse(sinks).stream()
                    .map(sink -> sink.with(SinkInfo.Trait.SKIPPED_ROWS, skipped))
                    .collect(toList()));
        });
        if (tables.size() > 1 && host().isStock()) {
            TableCounts.summary(
                            tables.stream().map(SourceInfo::label).collect(toList()),
                            requireNonNull(run).countersOfTasks())
                    .forEach(LOG::info);
        }
    }

    @Override
    public final void destroy() {
        Handshake.clear();
        if (run != null) {
            run.unregister();
        }
        scope.close();
        if (source != null) {
            HostErrors.run(source::close);
        }
    }

    @Override
    public final Map<String, Object> get() {
        Map<String, Object> report = new LinkedHashMap<>(bounds);
        LiveCounts live = counts;
        report.put("tables", live == null ? Collections.emptyList() : live.toJson(false));
        return report;
    }

    private Host host() {
        return new Host(Host.parametersOf(getPluginJobConf()));
    }

    private Source<?> opened() {
        return requireNonNull(source, "init has not run");
    }
}
