package datax.connectors.bridge;

import static java.util.Objects.requireNonNull;

import datax.connectors.error.ControlCharacters;
import datax.connectors.error.ErrorCode;
import datax.connectors.row.Origin;
import datax.connectors.row.Row;
import datax.connectors.row.compare.KeyBlock;
import datax.connectors.row.value.BadValue;
import datax.connectors.spi.BackgroundWork;
import datax.connectors.spi.JobContext;
import datax.connectors.spi.RowInput;
import datax.connectors.spi.RowWriter;
import datax.connectors.spi.RunScope;
import datax.connectors.spi.Sink;
import datax.connectors.spi.SourceInfo;
import datax.connectors.spi.StoredRows;
import datax.connectors.spi.TableCache;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes a sink's place in a run that changes nothing. It compares the rows that it gets with what that sink's targets hold. It reads
 * those meanwhile, and one that cannot be read fails the run at once.
 */
final class Verification extends ReadOnlySink {
    private final List<SourceInfo> sources;
    private final JobContext job;
    private final Map<Integer, TableComparison> tables = new TreeMap<>();
    private @Nullable Path folder;
    private @Nullable BackgroundWork targetScan;

    Verification(Sink sink, List<SourceInfo> sources, JobContext job) {
        super(sink);
        this.sources = sources;
        this.job = job;
    }

    @Override
    public void prepare() {
        Map<Integer, StoredRows> targets = stored();
        try {
            Path files = Files.createTempDirectory("datax-verify");
            folder = files;
            targets.forEach((position, target) -> tables.put(
                    position, new TableComparison(sources.get(position), target, files.resolve(position.toString()))));
        } catch (IOException e) {
            throw RowDigests.failure(Paths.get(System.getProperty("java.io.tmpdir")), e);
        }
        BackgroundWork scan =
                BackgroundWork.start("targets", () -> tables.values().forEach(table -> table.readTarget(job.zone())));
        targetScan = scan;
        job.scope().shared(Comparisons.class, () -> new Comparisons(tables, sources, scan));
    }

    @Override
    public List<? extends RowWriter> plan(int tasks) {
        return Collections.nCopies(tasks, new Collector());
    }

    @Override
    @SuppressWarnings("SystemOut") // The report is the program's output.
    public void commit() {
        requireNonNull(targetScan).await();
        for (TableComparison table : tables.values()) {
            table.compare();
            table.report().stream().map(ControlCharacters::escape).forEach(System.out::println);
        }
        long differing =
                tables.values().stream().filter(table -> !table.isEqual()).count();
        if (differing > 0) {
            throw ErrorCode.DIFFERENT.error(
                    differing + " of " + tables.size() + " target(s) differ from their source.");
        }
    }

    @Override
    public void close() {
        if (targetScan != null) {
            targetScan.close();
        }
        super.close();
        if (folder != null) {
            File[] files = folder.toFile().listFiles();
            Stream.concat(files == null ? Stream.empty() : Stream.of(files), Stream.of(folder.toFile()))
                    .forEach(File::delete);
        }
    }

    /** Where the tasks find what they are to fill. */
    private static final class Comparisons implements RunScope.Resource {
        private final Map<Integer, TableComparison> tables;
        final List<SourceInfo> sources;
        final BackgroundWork targetScan;

        Comparisons(Map<Integer, TableComparison> tables, List<SourceInfo> sources, BackgroundWork targetScan) {
            this.targetScan = targetScan;
            this.tables = tables;
            this.sources = sources;
        }

        TableComparison of(int table) {
            return requireNonNull(tables.get(table));
        }

        @Override
        public void close() {}
    }

    /** Notes the rows of one task. */
    private static final class Collector implements RowWriter {
        @Override
        public void write(RowInput rows, JobContext job) {
            Comparisons all = job.scope().shared(Comparisons.class, () -> {
                throw new IllegalStateException("prepare has not run");
            });
            TableCache<StoredRows.Converter> converters =
                    new TableCache<>(table -> all.of(table).newConverter(job.zone()));
            TableCache<RowDigests> digests =
                    new TableCache<>(table -> all.of(table).newSourceDigests());
            KeyBlock block = new KeyBlock();
            int table = Origin.NO_TABLE;
            for (Row row = rows.next(); row != null; row = rows.next()) {
                all.targetScan.throwIfFailed();
                if (table != row.origin().table() && table != Origin.NO_TABLE) {
                    digests.get(table).flush(block);
                }
                table = row.origin().table();
                try {
                    digests.get(table).add(converters.get(table).convert(whole(row)), block);
                } catch (BadValue e) {
                    all.of(table)
                            .addUnfit(row.place(all.sources.get(table).schema()).orElse("a row"), e);
                }
            }
            if (table != Origin.NO_TABLE) {
                digests.get(table).flush(block);
            }
        }

        private static Row whole(Row row) {
            if (!row.isDelete() && row.hasAbsentValues()) {
                throw ErrorCode.OPTION.error(
                        "Some of the source's changes lack values, so they do not show what the target should hold."
                                + " Verify the target with a job that reads the source's own table.");
            }
            return row;
        }

        @Override
        public boolean canRerun(boolean duplicatesAccepted) {
            return false;
        }
    }
}
