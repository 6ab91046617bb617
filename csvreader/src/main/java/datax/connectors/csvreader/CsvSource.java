package datax.connectors.csvreader;

import static java.util.stream.Collectors.toList;

import datax.connectors.error.ErrorCode;
import datax.connectors.row.type.Schema;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.JobZone;
import datax.connectors.row.value.NumberStyle;
import datax.connectors.spi.JobContext;
import datax.connectors.spi.ReadPlan;
import datax.connectors.spi.SinkInfo;
import datax.connectors.spi.Source;
import datax.connectors.spi.SourceInfo;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run of csvreader. It looks at the top of every file first, so that one which does not fit stops the job before any row moves. */
public final class CsvSource implements Source<FileSplit> {
    private static final Logger LOG = LoggerFactory.getLogger(CsvSource.class);

    private final CsvReaderConfig config;
    private final ColumnSelection selection;
    private final boolean previewing;
    private final List<FileRead> reads = new ArrayList<>();

    /** A dry run plans without a writer. */
    private SinkInfo writer = SinkInfo.of(SinkInfo.NO_TARGET);

    private boolean cutsFiles;
    private boolean joinsFiles;

    /** That of the file before. Thousands of files with one wide header must not each keep a copy. */
    private @Nullable Layout lastLayout;

    private CsvSource(CsvReaderConfig config, ColumnSelection selection, boolean previewing) {
        this.previewing = previewing;
        this.config = config;
        this.selection = selection;
    }

    public static CsvSource open(CsvReaderConfig config, JobContext job) {
        List<TextFile> files = FileSearch.find(config);
        TableSearch search = new TableSearch(config);
        int first = 0;
        Optional<FileSample> table = search.find(files.get(0));
        while (!table.isPresent() && first + 1 < files.size()) {
            table = search.find(files.get(++first));
        }
        TextFile model = files.get(first);
        Layout layout =
                table.map(rows -> Layout.of(model, rows, config.hasHeader)).orElse(null);
        CsvSource source = new CsvSource(
                config,
                new ColumnSelection(config.columns, model, layout),
                job.previewRows().isPresent());
        source.checkConstants(job.zone());
        for (int i = 0; i < files.size(); i++) {
            source.add(files.get(i), i == first ? table : search.find(files.get(i)));
        }
        return source;
    }

    /** A constant of the wrong type is a fault of the job, not of each row. */
    private void checkConstants(JobZone zone) {
        for (int i = 0; i < config.columns.size(); i++) {
            ColumnChoice column = config.columns.get(i);
            try {
                if (column.constant != null && !config.nullFormat.equals(Optional.of(column.constant))) {
                    column.converter(zone, NumberStyle.PLAIN).convert(column.constant);
                }
            } catch (BadValue e) {
                throw ErrorCode.OPTION.error("column[" + i + "].value: " + e.reason() + ".", e);
            }
        }
    }

    /** A file with no rows is kept, since its rows may be on their way. */
    private void add(TextFile file, Optional<FileSample> table) {
        if (!table.isPresent()) {
            LOG.warn("{} has no rows.", file);
        }
        reads.add(new FileRead(
                file, FilePart.WHOLE, table.map(sample -> survey(file, sample)).orElse(null)));
    }

    private FileRead.Table survey(TextFile file, FileSample sample) {
        Layout found = Layout.of(file, sample, config.hasHeader);
        Layout layout = lastLayout != null && lastLayout.isSameAs(found) ? lastLayout : found;
        lastLayout = layout;
        int[] positions = selection.positionsIn(file, layout);
        NumberSurvey survey = NumberSurvey.of(
                file, sample, layout, selection.usesOf(positions, layout), config.nullFormat.orElse(null));
        return new FileRead.Table(
                sample.dialect(),
                layout,
                positions,
                new FileNumbers(file, selection, positions, survey, config.numberStyle));
    }

    @Override
    public List<SourceInfo> tables() {
        return Collections.singletonList(describeRows());
    }

    private SourceInfo describeRows() {
        Map<Integer, String> unclear = new HashMap<>();
        numbers().forEach(file -> file.unclear().forEach(unclear::putIfAbsent));
        Schema schema = selection.schema();
        return (schema.isKnown()
                        ? SourceInfo.of(schema)
                        : SourceInfo.ofWidth(selection.columns().size()))
                .with(SourceInfo.Trait.EMPTY, numbers().isEmpty())
                .withUnclearNumbers(unclear)
                .withStockKinds(selection.columns().stream()
                        .map(ColumnChoice::stockKind)
                        .collect(toList()));
    }

    @Override
    public void prepare(List<SinkInfo> sinks) {
        writer = sinks.get(0);
        boolean regroups = !writer.has(SinkInfo.Trait.TASK_PER_TABLE);
        // A preview wants the first rows soon. A stock writer may make a file of each task.
        cutsFiles = regroups && !config.ordered && !previewing;
        joinsFiles = regroups && !writer.has(SinkInfo.Trait.STOCK);
        if (writer.has(SinkInfo.Trait.PARSES_TEXT)) {
            numbers().forEach(FileNumbers::checkSampleForStockWriter);
        }
    }

    @Override
    public ReadPlan<FileSplit> plan(int channels) {
        LOG.info("Files to read: {}.", reads.size());

        FilePlanner planner = new FilePlanner(channels, cutsFiles, joinsFiles);
        return new ReadPlan<>(new CsvSplitReader(config, selection, writer), planner.plan(reads));
    }

    private List<FileNumbers> numbers() {
        return reads.stream()
                .map(read -> read.table)
                .filter(Objects::nonNull)
                .map(table -> table.numbers)
                .collect(toList());
    }
}
