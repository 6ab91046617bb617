package datax.connectors.bridge;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.alibaba.datax.common.spi.Writer;
import com.alibaba.datax.common.util.Configuration;
import datax.connectors.error.ErrorCode;
import datax.connectors.options.OptionTable;
import datax.connectors.options.Options;
import datax.connectors.spi.JobContext;
import datax.connectors.spi.RowWriter;
import datax.connectors.spi.RunScope;
import datax.connectors.spi.Sink;
import datax.connectors.spi.SinkInfo;
import datax.connectors.spi.SourceInfo;
import datax.connectors.spi.TableFaults;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes a {@link Sink} through DataX's Job phases. Our runner gets its part of the report from {@link #get}. */
public abstract class WriterJob extends Writer.Job implements Supplier<Map<String, Object>> {
    private static final Logger LOG = LoggerFactory.getLogger(WriterJob.class);

    private final String name;
    private final OptionTable table;
    private final RunScope scope = new RunScope();
    private RunSettings settings;
    private List<SourceInfo> tables;
    private volatile @Nullable Sink sink;
    private volatile @Nullable LiveCounts counts;
    private boolean committed;
    private @Nullable Run run;

    protected WriterJob(String name, OptionTable table) {
        this.name = name;
        this.table = table;
    }

    protected abstract Sink open(Options options, List<SourceInfo> sourceTables, JobContext job);

    @Override
    public final void init() {
        HostErrors.escapeLogOutput();
        HostErrors.run(HostRelease::requireSupported);
        HostErrors.run(() -> PluginJars.requireEachClassOnce(getClass().getClassLoader(), host().isStock()));
        Map<?, ?> own = Host.parametersOf(getPluginJobConf());
        Map<?, ?> reader = Host.parametersOf(getPeerPluginJobConf());
        tables = HostErrors.call(() -> Handshake.takeOffer()
                .orElseGet(() -> Collections.singletonList(StockReader.sourceOf(getPeerPluginName(), reader))));
        Options options = HostErrors.parseOptions(table, name, own);
        settings = HostErrors.call(() -> new RunSettings(name, options, reader, host()));
        if (anyTableHas(SourceInfo.Trait.STOCK)) {
            StockReader.changesMadeBy(getPeerPluginName(), reader).ifPresent(LOG::warn);
        }
        HostErrors.run(() -> openSink(options));
    }

    private void openSink(Options options) {
        settings.checkRejectFile();
        if (!anyTableHas(SourceInfo.Trait.FAILED)) {
            JobContext job = settings.contextIn(scope);
            sink = forPurposeOf(job, open(options, tables, job));
            counts = LiveCounts.in(scope, tables);
            requireSafeAttempt();
            List<SinkInfo> targets = opened().tables();
            TableFaults.checkAll(
                    IntStream.range(0, tables.size()).boxed().collect(toList()),
                    i -> tables.get(i).label(),
                    i -> tables.get(i).requireFits(targets.get(i)));
            Handshake.answer(targets);
        }
    }

    private Sink forPurposeOf(JobContext job, Sink own) {
        if (job.previewRows().isPresent()) {
            return new Preview(own, job, host().printsPreview());
        }
        return job.isVerifying() ? new Verification(own, tables, job) : own;
    }

    private void requireSafeAttempt() {
        if (host().isRerun() && !opened().isRepeatable() && !settings.duplicatesAccepted) {
            throw ErrorCode.CONFLICT.error(
                    "YARN has started this job a second time. The first attempt may have stored rows, and " + name
                            + " would store them again. The log of the first attempt says why it failed. Check the target, and then submit the job again.");
        }
    }

    private boolean anyTableHas(SourceInfo.Trait trait) {
        return tables.stream().anyMatch(rows -> rows.has(trait));
    }

    @Override
    public final void preCheck() {
        try {
            init();
        } finally {
            destroy();
        }
    }

    @Override
    public final void prepare() {
        HostErrors.run(opened()::prepare);
    }

    @Override
    public final List<Configuration> split(int tasks) {
        List<? extends RowWriter> writers = HostErrors.call(() -> opened().plan(tasks));
        run = new Run(settings.runId, scope);
        return run.tasksFor(new WriterTask.Shared(settings, tables), writers, settings.distributed);
    }

    @Override
    public final void post() {
        HostErrors.run(opened()::commit);
        committed = true;
        if (anyTableHas(SourceInfo.Trait.DELTA)) {
            Handshake.answer(HostErrors.call(opened()::tables));
        }
    }

    @Override
    public final void destroy() {
        Handshake.clear();
        if (run != null) {
            run.unregister();
        }
        HostErrors.run(this::close);
        if (run != null && !committed && host().isStock()) {
            LOG.warn(
                    "The job has failed. {} row(s) are known to be stored in the target.",
                    opened().withholdsRows() ? 0 : requireNonNull(counts).stored());
        }
    }

    private void close() {
        try {
            scope.close();
        } finally {
            if (sink != null) {
                sink.close();
            }
        }
    }

    @Override
    public final Map<String, Object> get() {
        LiveCounts live = counts;
        return Collections.singletonMap(
                "tables", live == null ? Collections.emptyList() : live.toJson(opened().withholdsRows()));
    }

    private Host host() {
        return new Host(Host.parametersOf(getPluginJobConf()));
    }

    private Sink opened() {
        return requireNonNull(sink, "init has not run");
    }
}
