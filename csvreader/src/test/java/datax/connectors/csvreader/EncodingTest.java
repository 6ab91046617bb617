package datax.connectors.csvreader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import datax.connectors.row.Row;
import datax.connectors.spi.SinkInfo;
import datax.connectors.testing.harness.Jobs;
import datax.connectors.testing.harness.RecordingOutput;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

class EncodingTest {
    private static final SinkInfo COPYING = SinkInfo.of("target").with(SinkInfo.Trait.UTF8_TEXT, true);

    @TempDir
    Path folder;

    @ParameterizedTest
    @org.junit.jupiter.params.provider.CsvSource({
        "UTF-8, E4B8, E4",
        "UTF-8, EDA080, ED",
        "UTF-8, C080, C0",
        "GB18030, FF, FF",
        "UTF-16BE, DC00, DC"
    })
    void anInvalidByteIsNamedWithItsLineWhoeverTheWriterIs(String encoding, String hex, String named)
            throws IOException {
        for (String start : List.of("7,", "7,abcdefghijklmnopq", "7,\"", "#")) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            bytes.writeBytes(("1,上😀\uFFFD\n".repeat(9000) + start).getBytes(encoding));
            bytes.writeBytes(HexFormat.of().parseHex(hex));
            bytes.writeBytes("\n8,x\n".getBytes(encoding));
            Path file = Files.write(folder.resolve("a.csv"), bytes.toByteArray());
            Map<String, Object> job = Map.of(
                    "path", file.toString(), "encoding", encoding, "csvReaderConfig", Map.of("useComments", true));

            for (SinkInfo writer : List.of(SinkInfo.of("target"), COPYING)) {
                RecordingOutput output = new RecordingOutput(0);
                assertThatThrownBy(() -> Jobs.read(ReaderRun.open(job), writer, 1, output))
                        .hasMessageContaining("line 9001: the byte 0x" + named + " is not valid in " + encoding);
                assertThat(output.sent).hasSize(9000).allMatch(row -> "上😀\uFFFD".equals(row.get(1)));
            }
        }
    }

    @Test
    void theLengthOfARowCountsCharactersAndNotBytes() throws IOException {
        Path file = Files.writeString(folder.resolve("a.csv"), "上".repeat(100_000) + "\r\nx\r\n");

        assertThat(new ReaderRun(Map.of("path", file.toString(), "maxRowLength", 100_000), 0).sent)
                .hasSize(2);
        assertThatThrownBy(() -> new ReaderRun(Map.of("path", file.toString(), "maxRowLength", 99_999), 0))
                .hasMessageContaining("line 1: the row is longer than 99999 characters");
    }

    @Test
    void onlyARowThatNeedsNoChangeStaysUndecoded() throws IOException {
        Path file = Files.writeString(folder.resolve("a.csv"), "é , \"a,b\"\n-,b\na,\"\"\"\"\n");
        RecordingOutput all = new RecordingOutput(0);
        RecordingOutput swapped = new RecordingOutput(0);

        Jobs.read(ReaderRun.open(Map.of("path", file.toString(), "nullFormat", "-")), COPYING, 1, all);
        Jobs.read(
                ReaderRun.open(
                        Map.of("path", file.toString(), "column", List.of(Map.of("index", 1), Map.of("index", 0)))),
                COPYING,
                1,
                swapped);

        assertThat(all.sent).map(row -> row.undecoded() != null).containsExactly(true, false, false);
        assertThat(all.sent)
                .map(Row::texts)
                .containsExactly(List.of("é", "a,b"), Arrays.asList(null, "b"), List.of("a", "\""));
        assertThat(swapped.sent.get(0).texts()).containsExactly("a,b", "é");
    }
}
