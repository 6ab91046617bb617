package datax.connectors.bridge;

import static java.util.stream.Collectors.joining;

import datax.connectors.row.compare.Fingerprints;
import datax.connectors.row.compare.KeyBlock;
import datax.connectors.row.compare.KeyCursor;
import datax.connectors.row.compare.KeyIndex;
import datax.connectors.row.compare.ValueBytes;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.JobZone;
import datax.connectors.spi.SourceInfo;
import datax.connectors.spi.StoredRows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Compares the rows of one table with those of its target. */
final class TableComparison {
    private static final int MAX_EXAMPLES = 10;

    private final StoredRows target;
    private final boolean sourceKeepsHistory;
    private final List<String> omittedSourceColumns;
    private final Path sourceFile;
    private final Path targetFile;
    private final Finding missing = new Finding("missing");
    private final Finding extra = new Finding("extra");
    private final Finding different = new Finding("different");
    private long equal;

    /** Its files have names that start so. */
    TableComparison(SourceInfo source, StoredRows target, Path files) {
        sourceKeepsHistory = source.has(SourceInfo.Trait.HISTORY);
        omittedSourceColumns = source.getDefinition().omittedColumns;
        this.target = target;
        sourceFile = Paths.get(files + ".source");
        targetFile = Paths.get(files + ".target");
    }

    StoredRows.Converter newConverter(JobZone zone) {
        return target.newConverter(zone);
    }

    /** For one task. */
    RowDigests newSourceDigests() {
        return new RowDigests(sourceFile, target);
    }

    /** For a row of the source that the target cannot hold. */
    synchronized void addUnfit(String place, BadValue fault) {
        missing.add(
                1,
                () -> place + ", which the target cannot hold" + (fault.column() == null ? "" : " in " + fault.column())
                        + ": " + fault.reason());
    }

    void readTarget(JobZone zone) {
        KeyBlock block = new KeyBlock();
        RowDigests digests = new RowDigests(targetFile, target);
        target.scan(zone, row -> digests.add(row, block));
        digests.flush(block);
    }

    /** Once the rows of both sides are noted. */
    void compare() {
        // A source with no rows has no file yet.
        newSourceDigests().flush(new KeyBlock());
        try {
            KeyIndex stored = KeyIndex.of(targetFile, false);
            if (target.key().isEmpty()) {
                matchWholeRows(stored);
            } else {
                matchKeys(stored);
            }
            findExtra(stored);
            Files.delete(sourceFile);
            Files.delete(targetFile);
        } catch (IOException e) {
            throw RowDigests.failure(targetFile, e);
        }
    }

    boolean isEqual() {
        return missing.count + extra.count + different.count == 0;
    }

    List<String> report() {
        List<String> lines = new ArrayList<>();
        lines.add(String.format(
                Locale.ROOT,
                "%s: %,d equal, %,d missing, %,d extra, %,d different",
                target.name(),
                equal,
                missing.count,
                extra.count,
                different.count));
        Stream.of(missing, extra, different).forEach(finding -> lines.addAll(finding.examples));
        addUncomparedColumns(lines, "source", omittedSourceColumns);
        addUncomparedColumns(lines, "target", target.getUncomparedColumns());
        return lines;
    }

    private static void addUncomparedColumns(List<String> lines, String side, List<String> columns) {
        if (!columns.isEmpty()) {
            lines.add("  columns of the " + side + " that were not compared: " + String.join(", ", columns));
        }
    }

    /** Each row of the target answers for one of the source. */
    private void matchWholeRows(KeyIndex stored) throws IOException {
        KeyIndex.Finder finder = stored.newFinder();
        try (KeyCursor row = new KeyCursor(sourceFile, false)) {
            while (row.next()) {
                long entry = finder.find(row.key);
                if (entry >= 0 && stored.meet(entry)) {
                    equal++;
                } else {
                    missing.add(1, () -> describe(row.key));
                }
            }
        }
    }

    /** Of the source's rows with one key, the last is what a job leaves in the target. The others are lost, unless they are history. */
    private void matchKeys(KeyIndex stored) throws IOException {
        KeyIndex source = KeyIndex.of(sourceFile, false);
        KeyIndex.Finder finder = stored.newFinder();
        try (KeyCursor row = new KeyCursor(sourceFile, false)) {
            while (row.next()) {
                if (!row.payload.isEmpty() && source.isLast(row.number())) {
                    matchKey(row, stored, finder.find(row.key));
                } else if (!sourceKeepsHistory) {
                    missing.add(1, () -> describe(row.key) + ", which the source has more than once");
                }
            }
        }
    }

    private void matchKey(KeyCursor row, KeyIndex stored, long entry) {
        if (entry < 0 || stored.hasPayload(entry, KeyBlock.NO_PAYLOAD)) {
            missing.add(1, () -> describe(row.key));
            return;
        }
        if (target.keepsHistory()) {
            stored.meetAll(entry);
        } else {
            stored.meet(entry);
        }
        if (stored.hasPayload(entry, row.payload)) {
            equal++;
        } else {
            different.add(1, () -> describe(row.key) + differingColumns(row, stored, entry));
        }
    }

    private String differingColumns(KeyCursor row, KeyIndex stored, long entry) {
        String columns = Fingerprints.differingColumns(row.payload, stored.payload(entry)).stream()
                .map(target.columns()::get)
                .collect(joining(", "));
        return columns.isEmpty() ? "" : " in " + columns;
    }

    private void findExtra(KeyIndex stored) {
        boolean keyed = !target.key().isEmpty();

        stored.unmet()
                .filter(entry -> !keyed || !stored.hasPayload(entry, KeyBlock.NO_PAYLOAD))
                .forEach(entry -> extra.add(
                        keyed && target.keepsHistory() ? 1 : stored.remaining(entry),
                        () -> describe(stored.key(entry))));
    }

    private String describe(ValueBytes key) {
        return target.describeKey(key.values());
    }

    /** The rows that differ in one way. */
    private static final class Finding {
        final List<String> examples = new ArrayList<>();
        long count;

        private final String word;

        Finding(String word) {
            this.word = word;
        }

        void add(long rows, Supplier<String> example) {
            count += rows;
            if (examples.size() < MAX_EXAMPLES) {
                examples.add("  " + word + ": " + example.get());
            }
        }
    }
}
