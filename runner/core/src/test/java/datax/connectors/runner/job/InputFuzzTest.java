package datax.connectors.runner.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** Whatever a user types gives a result, or an error that is meant for the user. */
class InputFuzzTest {
    private static final String JOB = """
            {"job": {"setting": {"speed": {"channel": ${n}}, "errorLimit": {"record": "0"}}, // $text
              "content": [{"reader": {"name": "r", "parameter": {"path": ["${text}"]}}, 'writer': {'name': 'w'}}]}}""";
    private static final Variables VARIABLES = new Variables(Map.of("n", "2", "text", "\"\\$1'")::get);

    @Provide
    Arbitrary<String> jsonPieces() {
        return Arbitraries.of(
                "",
                "{",
                "}",
                "[",
                "]",
                "\"",
                "'",
                "\\",
                ",",
                ":",
                "$",
                "${n}",
                "${",
                "$text",
                "/*",
                "*/",
                "//",
                "\n",
                "\0",
                "null",
                "true",
                "-1",
                "1e999999999999",
                "0.5",
                "é",
                "\\u12",
                "\"a\": {},",
                "[],");
    }

    @Provide
    Arbitrary<List<String>> arguments() {
        return Arbitraries.of(
                        "-p",
                        "--params",
                        "-r",
                        "-w",
                        "--check",
                        "-",
                        "-D",
                        "-Da=",
                        "a",
                        "=",
                        " ",
                        "\"",
                        "'",
                        "\n",
                        "é",
                        "job.json")
                .list()
                .ofMaxSize(5)
                .map(pieces -> String.join("", pieces))
                .list()
                .ofMaxSize(4);
    }

    @Property(seed = "6", tries = 3000)
    void aDamagedJobFile(
            @ForAll @IntRange(max = 180) int start,
            @ForAll @IntRange(max = 6) int length,
            @ForAll("jsonPieces") String piece)
            throws IOException {
        String text =
                new StringBuilder(JOB).replace(start, start + length, piece).toString();
        Path file = Files.writeString(Files.createTempFile("job", ".json"), text);
        try {
            assertThat(JobFile.read(file, VARIABLES).settings().channels()).isPositive();
        } catch (JobFailure e) {
            assertThat(e).hasMessageStartingWith(file.toString());
        } finally {
            Files.delete(file);
        }
    }

    @Property(seed = "6", tries = 3000)
    void anyArguments(@ForAll("arguments") List<String> arguments) {
        try {
            assertThat(new CommandLine(arguments).parameters().keySet()).allMatch(name -> name.matches("[^\\s=]+"));
        } catch (IllegalArgumentException e) {
            assertThat(e.getMessage()).containsAnyOf("unknown option", "needs", "expected one job file", "-p takes");
        }
    }
}
