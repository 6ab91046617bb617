package datax.connectors.csvreader;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import datax.connectors.error.ConnectorException;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.JobZone;
import datax.connectors.spi.ReadPlan;
import datax.connectors.spi.SinkInfo;
import datax.connectors.testing.harness.Jobs;
import datax.connectors.testing.harness.RecordingOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

class FilePartsTest {
    private static final List<String> PIECES = List.of(
            "a",
            "a",
            "12345678",
            "é",
            "上",
            " ",
            ",",
            ",",
            "<>",
            "\"",
            "\"\"",
            ",\"",
            "\",",
            "þ",
            "#",
            "\n",
            "\n",
            "\r",
            "\r\n");
    private static final List<String> ENCODINGS = List.of("UTF-8", "UTF-8", "UTF-16", "GB18030");

    @TempDir
    Path folder;

    private final Random random = new Random(4180);

    @Test
    void thePartsOfAnyTextHaveTheRowsAndLinesOfTheWhole() throws IOException {
        int cutWithLineBreaksInQuotes = 0;
        for (int round = 0; round < 4000; round++) {
            String text = anyOf(List.of("", "", "\uFEFF", "sep=,\n")) + anyText();
            Charset encoding = Charset.forName(text.startsWith("\uFEFF") ? "UTF-8" : anyOf(ENCODINGS));
            Path path = Files.writeString(folder.resolve("a.csv"), text, encoding);
            TextFile file = new TextFile(path, FileVersion.of(path), null, Compression.NONE, encoding);
            Dialect dialect = anyDialect(text.startsWith("sep") ? "," : anyOf(List.of(",", "<>", "\t")));
            List<String> whole = rowsOf(file, List.of(FilePart.WHOLE), dialect);

            List<FilePart> parts;
            try {
                parts = FilePlanner.cut(file, dialect, random.nextInt(2, 9), random.nextInt(1, 60));
            } catch (ConnectorException e) {
                assertThat(whole).as(text).endsWith(e.getMessage());
                continue;
            }

            assertThat(rowsOf(file, parts, dialect)).as(text).isEqualTo(whole);
            cutWithLineBreaksInQuotes += parts.size() > 2 && whole.toString().contains("\n") ? 1 : 0;
        }
        assertThat(cutWithLineBreaksInQuotes).isGreaterThan(500);
    }

    @Test
    void anUnorderedJobSharesAFileAndStillNamesTheLines() throws IOException {
        Path file = writeLarge("a.csv");
        Map<String, Object> job = Map.of(
                "path",
                file.toString(),
                "skipHeader",
                true,
                "ordered",
                false,
                "column",
                List.of(Map.of("name", "id", "type", "long"), "note"));
        Files.writeString(file, "x,last\n", StandardOpenOption.APPEND);
        RecordingOutput output = new RecordingOutput(1);

        Jobs.read(ReaderRun.open(job), SinkInfo.of("target"), 3, output);

        assertThat(plan(ReaderRun.open(job), SinkInfo.of("target"), 3).splits()).hasSize(3);
        assertThat(output.sent)
                .map(row -> row.get(0))
                .isEqualTo(LongStream.range(0, 30_000).boxed().toList());
        assertThat(output.sent).allMatch(row -> row.position() == 2 + 2 * (Long) row.get(0));
        assertThat(output.rejections).singleElement().asString().contains("a.csv line 60002");
    }

    @Test
    void aFileStaysWholeUnlessItMayAndCanBeCut() throws IOException {
        Path plain = writeLarge("a.csv");
        Path packed = folder.resolve("b.csv.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed)) {
            {
                def.setLevel(0);
            }
        }) {
            Files.copy(plain, out);
        }
        Map<String, Object> unordered = Map.of("path", plain.toString(), "ordered", false);

        assertThat(plan(ReaderRun.open(unordered), SinkInfo.of("target"), 2).splits())
                .hasSize(2);
        assertThat(plan(ReaderRun.open(unordered), SinkInfo.of("target"), 1).splits())
                .hasSize(1);
        assertThat(plan(ReaderRun.open(Map.of("path", plain.toString())), SinkInfo.of("target"), 2)
                        .splits())
                .hasSize(1);
        assertThat(plan(ReaderRun.open(Map.of("path", packed.toString(), "ordered", false)), SinkInfo.of("target"), 2)
                        .splits())
                .hasSize(1);
        assertThat(plan(
                                CsvSource.open(
                                        ReaderRun.config(unordered),
                                        Jobs.context(JobZone.UTC).forPreviewing(10)),
                                SinkInfo.of("target"),
                                2)
                        .splits())
                .hasSize(1);
        assertThat(plan(ReaderRun.open(unordered), SinkInfo.of("target").with(SinkInfo.Trait.TASK_PER_TABLE, true), 2)
                        .splits())
                .hasSize(1);
    }

    @Test
    void aPartFailsWhereItsFileHasChanged() throws IOException {
        Path file = writeLarge("a.csv");
        ReadPlan<FileSplit> plan =
                plan(ReaderRun.open(Map.of("path", file.toString(), "ordered", false)), SinkInfo.of("target"), 2);
        Files.writeString(file, "1,more\n", StandardOpenOption.APPEND);

        assertThatThrownBy(() -> plan.reader()
                        .read(Jobs.shipped(plan.splits().get(1)), new RecordingOutput(0), Jobs.context(JobZone.UTC)))
                .hasMessageContaining("while the job ran");
    }

    @Test
    void aPartOnAnotherMachineFailsWhereTheCopyHasAnotherHeader() throws IOException {
        Path file = writeLarge("a.csv");
        Map<String, Object> job = Map.of("path", file.toString(), "skipHeader", true, "ordered", false);
        ReadPlan<FileSplit> plan = plan(ReaderRun.open(job), SinkInfo.of("target"), 2);
        Files.writeString(file, Files.readString(file).replace("id,note", "note,id"));

        assertThatThrownBy(() -> plan.reader()
                        .read(Jobs.shipped(plan.splits().get(1)), new RecordingOutput(0), Jobs.context(JobZone.UTC)))
                .hasMessageContaining("has changed since the job started");
    }

    @ParameterizedTest
    @org.junit.jupiter.params.provider.CsvSource({"KEYED, 1, 4", "KEYED, 5, 20", "STOCK, 1, 40", "TASK_PER_TABLE, 1, 40"
    })
    void smallFilesShareATaskInTheirOrderUnlessTheWriterCountsTasks(SinkInfo.Trait trait, int channels, int tasks)
            throws IOException {
        for (int file = 10; file < 50; file++) {
            Files.writeString(folder.resolve(file + ".csv"), file + ",x\n");
        }
        ReadPlan<FileSplit> plan = plan(
                ReaderRun.open(Map.of("path", folder.toString())),
                SinkInfo.of("target").with(trait, true),
                channels);
        RecordingOutput output = new RecordingOutput(0);

        plan.splits().forEach(split -> plan.reader().read(split, output, Jobs.context(JobZone.UTC)));

        assertThat(plan.splits()).hasSize(tasks);
        assertThat(output.sent)
                .map(row -> row.get(0))
                .isEqualTo(IntStream.range(10, 50).mapToObj(Integer::toString).toList());
    }

    @Test
    void everyPartHasTheDelimiterThatTheFileDeclares() throws IOException {
        Path file =
                Files.writeString(folder.resolve("a.csv"), "sep=;\n" + ("a,b;" + "c".repeat(995) + "\n").repeat(2200));
        Map<String, Object> job = Map.of("path", file.toString(), "ordered", false);
        RecordingOutput output = new RecordingOutput(0);

        Jobs.read(ReaderRun.open(job), SinkInfo.of("target"), 2, output);

        assertThat(plan(ReaderRun.open(job), SinkInfo.of("target"), 2).splits()).hasSize(2);
        assertThat(output.sent).hasSize(2200).allMatch(row -> "a,b".equals(row.get(0)));
    }

    @Test
    void aPartOfAnotherCopyNeverEndsWithinARow() throws IOException {
        Path file = Files.writeString(folder.resolve("a.csv"), "7,1234567\n".repeat(220_000));
        ReadPlan<FileSplit> plan =
                plan(ReaderRun.open(Map.of("path", file.toString(), "ordered", false)), SinkInfo.of("target"), 2);
        FileSplit first = Jobs.shipped(plan.splits().get(0));
        Files.writeString(file, "7,12\n" + "7,1234567\n".repeat(219_999) + "7,12\n");

        assertThatThrownBy(() -> plan.reader().read(first, new RecordingOutput(0), Jobs.context(JobZone.UTC)))
                .hasMessageContaining("has changed since the job started");
    }

    private static ReadPlan<FileSplit> plan(CsvSource source, SinkInfo writer, int channels) {
        source.prepare(List.of(writer));
        return source.plan(channels);
    }

    /** Each note has a line break, and then what looks like a row. */
    private Path writeLarge(String name) throws IOException {
        return Files.writeString(
                folder.resolve(name),
                IntStream.range(0, 30_000)
                        .mapToObj(id -> id + ",\"" + "x".repeat(100) + "\n7,\"\"y\"\"\"\r\n")
                        .collect(joining("", "id,note\n", "")));
    }

    /** Mostly sound fields, with any pieces at all in some of them. */
    private String anyText() {
        StringBuilder text = new StringBuilder();
        // Long stretches with no quote are passed over in another way.
        int kinds = anyOf(List.of(12, 12, 100));
        for (int fields = random.nextInt(40); fields > 0; fields--) {
            String field = Stream.generate(() -> anyOf(PIECES))
                    .limit(random.nextInt(4))
                    .collect(joining());
            text.append(
                    switch (random.nextInt(kinds)) {
                        case 0 -> field;
                        case 1, 2, 3, 4, 5 -> '"' + field.replace("\"", "\"\"") + '"';
                        default -> field.replace("\"", "");
                    });
            text.append(anyOf(List.of(",", ",", "\n", "\r\n", "\r")));
        }
        return text.toString();
    }

    private Dialect anyDialect(String delimiter) {
        Map<String, Object> parser = Map.of(
                "useTextQualifier",
                random.nextInt(8) > 0,
                "textQualifier",
                random.nextInt(8) > 0 ? "\"" : "þ",
                "trimWhitespace",
                random.nextBoolean(),
                "skipEmptyRecords",
                random.nextBoolean(),
                "useComments",
                random.nextBoolean());
        return ReaderRun.config(Map.of(
                        "path",
                        "a.csv",
                        "fieldDelimiter",
                        delimiter,
                        "skipLines",
                        random.nextInt(3),
                        "csvReaderConfig",
                        parser))
                .dialect;
    }

    /** The rows with their lines and faults, and then the fault that ends the file if there is one. Any part may be undecoded. */
    private List<String> rowsOf(TextFile file, List<FilePart> parts, Dialect dialect) throws IOException {
        List<String> rows = new ArrayList<>();
        for (FilePart part : parts) {
            try (RowParser parser = new RowParser(file, part, dialect, 1000)) {
                if (random.nextBoolean()) {
                    parser.leaveUndecoded();
                }
                for (TextRow row = parser.next(); row != null; row = parser.next()) {
                    rows.add(row.line() + ":" + String.join("|", row.fields()) + faultOf(row));
                }
            } catch (ConnectorException e) {
                rows.add(e.getMessage());
                break;
            }
        }
        return rows;
    }

    private static String faultOf(TextRow row) {
        try {
            row.requireWellFormed();
            return "";
        } catch (BadValue e) {
            return e.getMessage();
        }
    }

    private <T> T anyOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
