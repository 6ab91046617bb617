package datax.connectors.csvreader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import datax.connectors.row.value.JobZone;
import datax.connectors.spi.ReadPlan;
import datax.connectors.spi.SinkInfo;
import datax.connectors.testing.harness.Jobs;
import datax.connectors.testing.harness.RecordingOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ChangingFileTest {
    private static final String ROW = "1,1234567.89\n";
    private static final String ROWS = "id,amount\n" + ROW.repeat(20_000);

    @TempDir
    Path folder;

    enum Change {
        TRUNCATED,
        EMPTIED,
        GROWN,
        REPLACED,
        REWRITTEN,
        REMOVED;

        void apply(Path file) {
            try {
                FileTime later =
                        FileTime.fromMillis(Files.getLastModifiedTime(file).toMillis() + 1000);
                switch (this) {
                    case TRUNCATED -> Files.writeString(file, ROWS.substring(0, 130_016));
                    case EMPTIED -> Files.writeString(file, "");
                    case GROWN -> Files.writeString(file, "2,5\n", StandardOpenOption.APPEND);
                    case REPLACED ->
                        Files.move(
                                Files.writeString(file.resolveSibling(".new"), ROWS),
                                file,
                                StandardCopyOption.ATOMIC_MOVE);
                    case REWRITTEN -> Files.setLastModifiedTime(Files.writeString(file, ROWS.replace('9', '0')), later);
                    case REMOVED -> Files.delete(file);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aChangeInMidReadFailsTheJobWhateverItsErrorLimit(Change change) throws IOException {
        Path file = Files.writeString(folder.resolve("a.csv"), ROWS);
        AtomicInteger rows = new AtomicInteger();
        Runnable afterEachRow = () -> {
            if (rows.incrementAndGet() == 100) {
                change.apply(file);
            }
        };

        assertThatThrownBy(() -> read(() -> {}, afterEachRow))
                .hasMessageContainingAll(file.toString(), "while the job ran");
        // Only what was read before the change has been sent.
        assertThat(rows.get()).isLessThanOrEqualTo(RowParser.BUFFER_SIZE / ROW.length());
    }

    @ParameterizedTest
    @EnumSource
    void soDoesAChangeBeforeTheTaskStarts(Change change) throws IOException {
        Path file = Files.writeString(folder.resolve("a.csv"), ROWS);

        assertThatThrownBy(() -> read(() -> change.apply(file), () -> {})).hasMessageContaining("while the job ran");
    }

    @Test
    void anEmptyFileMustStayEmpty() throws IOException {
        Path file = Files.createFile(folder.resolve("a.csv"));

        assertThatThrownBy(() -> read(() -> Change.GROWN.apply(file), () -> {}))
                .hasMessageContaining("from 0 to 4 bytes");
    }

    @Test
    void aPackedFileThatIsCutIsReportedAsChanged() throws IOException {
        Path file = folder.resolve("a.zip");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            zip.putNextEntry(new ZipEntry("a.csv"));
            zip.write(ROWS.getBytes(UTF_8));
        }

        assertThatThrownBy(() -> read(() -> {}, () -> Change.EMPTIED.apply(file)))
                .hasMessageContaining("while the job ran");
    }

    @Test
    void aTaskOnAnotherMachineMayReadACopy() throws IOException {
        Path file = Files.writeString(folder.resolve("a.csv"), ROWS);
        Files.createFile(folder.resolve("empty.csv"));
        ReadPlan<FileSplit> plan = ReaderRun.open(Map.of("path", folder.toString(), "skipHeader", true))
                .plan(1);
        RecordingOutput output = new RecordingOutput(0);
        Runnable readElsewhere = () -> plan.splits()
                .forEach(split ->
                        Jobs.shipped(plan.reader()).read(Jobs.shipped(split), output, Jobs.context(JobZone.UTC)));

        Change.REPLACED.apply(file);
        readElsewhere.run();
        assertThat(output.sent).hasSize(20_000);

        Change.GROWN.apply(file);
        assertThatThrownBy(readElsewhere::run).hasMessageContaining("while the job ran");
    }

    private ReaderRun read(Runnable afterPlanning, Runnable afterEachRow) {
        return new ReaderRun(
                Map.of("path", folder.toString(), "skipHeader", true),
                SinkInfo.of("target"),
                100,
                afterPlanning,
                afterEachRow);
    }
}
