package datax.connectors.runner.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonFileTest {
    private static final Map<String, String> VALUES = Map.of("n", "2", "day", "a\"\\$n", "blank", " ");

    @TempDir
    Path folder;

    private Map<String, Object> read(String text) throws IOException {
        return JsonFile.read(Files.writeString(folder.resolve("job.json"), text), new Variables(VALUES::get));
    }

    @Test
    void acceptsWhatPeopleSave() throws IOException {
        assertThat(
                        read(
                                "\uFEFF// it's $n\r\n{\"b\": [1.10, 12345678901234567890,], /* \" */ 'a': \"x\ty\", \"c\": $n}"))
                .hasToString("{b=[1.10, 12345678901234567890], a=x\ty, c=2}");
    }

    @Test
    void keepsTheValuesOfVariablesAsText() throws IOException {
        assertThat(read("{\"a\": \"${day}_$n $day1 ${blank} $$IP_DATE$$\", \"b\": \"\\\"$n\", \"c\": ${n}}"))
                .isEqualTo(Map.of("a", "a\"\\$n_2 $day1 ${blank} $$IP_DATE$$", "b", "\"2", "c", 2));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "a": hunter2}             | text needs straight double quotes
            "a": "hunter2" "b": 1}    | expected a comma
            "a" "hunter2"}            | expected a colon
            hunter2: 1}               | expected a key
            "a": "hunter2             | ends too early
            "a": "hunter2\\q"}        | write a backslash as
            "a": ["hunter2"}          | does not match
            "a": 1, "a": "hunter2"}   | duplicate key "a"
            "a": 1} "hunter2"         | more text follows
            "a": 1} hunter2           | text outside the outer
            "a": ${day}}              | outside quotes, a variable needs a number
            "a": $hunter2}            | outside quotes, a variable needs a number
            "a": 007}                 | not a JSON number
            "a": 1e99999999999}       | not a JSON number
            """)
    void namesThePlaceOfAFaultButNotTheText(String secondLine, String explanation) {
        assertThatThrownBy(() -> read("{\n" + secondLine))
                .isInstanceOf(JobFailure.class)
                .hasMessageContainingAll("job.json, line 2, column ", explanation)
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }

    @Test
    void countsColumnsInCharacters() {
        assertThatThrownBy(() -> read("{\"表\": 1 2}")).hasMessageContaining("line 1, column 9:");
    }

    @Test
    void refusesPastItsLimits() throws IOException {
        assertThat(read("{\"a\": \"" + "x\\n".repeat(1_000_000) + "\"}")).containsKey("a");
        assertThatThrownBy(() -> read("{\"a\":" + "[".repeat(100_000))).hasMessageContaining("more than 64 levels");
        assertThatThrownBy(() -> read("{}" + " ".repeat(16 << 20))).hasMessageContaining("larger than 16 MiB");
    }

    @Test
    void refusesAnotherEncoding() throws IOException {
        Path file = Files.writeString(folder.resolve("gbk.json"), "{\"a\": \"表\"}", Charset.forName("GBK"));

        assertThatThrownBy(() -> JsonFile.read(file, Variables.NONE)).hasMessageContaining("not valid UTF-8");
    }
}
