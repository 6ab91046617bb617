package datax.connectors.csvreader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.error.ConnectorException;
import datax.connectors.options.Options;
import datax.connectors.row.value.BadValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class RowParserTest {
    private static final List<String> PIECES = List.of(
            "a", "é", "😀", " ", "\t", ",", "\"", "\"\"", "\n", "\r", "\r\n", "<", ">", "<>", "'", "#", "þ", "ÿ");
    private static final List<String> LINE_ENDS = List.of("\n", "\r\n", "\r");

    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.of(PIECES).list().ofMaxSize(12).map(pieces -> String.join("", pieces));
    }

    @Provide
    Arbitrary<List<List<String>>> tables() {
        return texts().list().ofMinSize(1).ofMaxSize(20).list().ofMaxSize(6);
    }

    @Provide
    Arbitrary<String> delimiters() {
        return Arbitraries.of(",", "\t", " ", "<>", "😀");
    }

    @Provide
    Arbitrary<Map<String, Object>> dialects() {
        Arbitrary<Boolean> flags = Arbitraries.of(true, false);
        Arbitrary<Map<String, Object>> parsers = Combinators.combine(
                        flags, Arbitraries.of("\"", "'", "þ"), flags, flags, flags)
                .as((quotes, quote, trim, skipEmpty, comments) -> Map.of(
                        "useTextQualifier",
                        quotes,
                        "textQualifier",
                        quote,
                        "trimWhitespace",
                        trim,
                        "skipEmptyRecords",
                        skipEmpty,
                        "useComments",
                        comments));
        return Combinators.combine(parsers, Arbitraries.of(0, 1, 2), Arbitraries.of(9, 1000))
                .as((parser, skipLines, maxRowLength) ->
                        Map.of("csvReaderConfig", parser, "skipLines", skipLines, "maxRowLength", maxRowLength));
    }

    @Property(seed = "4180", tries = 500)
    void readsBackWhatWasWritten(
            @ForAll("tables") List<List<String>> table,
            @ForAll("delimiters") String delimiter,
            @ForAll @IntRange(min = 1, max = 40) int bufferSize)
            throws IOException {
        StringBuilder text = new StringBuilder();
        List<String> expected = new ArrayList<>();
        for (List<String> row : table) {
            expected.add((text.toString().lines().count() + 1) + ":" + String.join("|", row));
            boolean empty = row.stream().allMatch(String::isEmpty);
            text.append(row.stream()
                    .map(field ->
                            empty || needsQuotes(field, delimiter) ? '"' + field.replace("\"", "\"\"") + '"' : field)
                    .collect(joining(delimiter, "", LINE_ENDS.get(text.length() % LINE_ENDS.size()))));
        }
        assertThat(parse(text.toString(), delimiter, Map.of(), bufferSize)).isEqualTo(expected);
    }

    @Property(seed = "4180", tries = 3000)
    void readsAnyTextAlikeWhereverTheBufferEnds(
            @ForAll("texts") String first,
            @ForAll("texts") String second,
            @ForAll("delimiters") String delimiter,
            @ForAll("dialects") Map<String, Object> dialect,
            @ForAll @IntRange(min = 1, max = 12) int bufferSize)
            throws IOException {
        String text = first + "\n" + second + first;
        assertThat(parse(text, delimiter, dialect, bufferSize)).isEqualTo(parse(text, delimiter, dialect, 1000));
    }

    private static boolean needsQuotes(String field, String delimiter) {
        return !field.equals(field.strip())
                || field.startsWith("\"")
                || Stream.of(delimiter, "\r", "\n").anyMatch(field::contains);
    }

    /** The rows with their lines, and then the fault if there is one. */
    private static List<String> parse(String text, String delimiter, Map<String, Object> dialect, int bufferSize)
            throws IOException {
        Path path = Files.writeString(Files.createTempFile("rows", ".csv"), text);
        Map<String, Object> parameters = new HashMap<>(dialect);
        parameters.put("path", path.toString());
        Options options = CsvReaderOptions.TABLE.parse("csvreader", parameters);
        TextFile file = new TextFile(path, FileVersion.of(path), null, Compression.NONE, UTF_8);
        List<String> rows = new ArrayList<>();
        try (RowParser parser =
                new RowParser(file, FilePart.WHOLE, Dialect.of(options).withDelimiter(delimiter), bufferSize)) {
            for (TextRow row = parser.next(); row != null; row = parser.next()) {
                row.requireWellFormed();
                rows.add(row.line() + ":" + String.join("|", row.fields()));
            }
        } catch (BadValue e) {
            rows.add(e.getMessage());
        } catch (ConnectorException e) {
            // Of a row that is both too long and wrongly quoted, either may be said.
            assertThat(e).hasMessageStartingWith(path + " line ");
            rows.add(e.code().name());
        } finally {
            Files.delete(path);
        }
        return rows;
    }
}
