package datax.connectors.runner.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            -Da=1   -Db=x=y                    | {a=1, b=x=y}
            -Dat='2024-01-01 10:00' -Db="c d"  | {at=2024-01-01 10:00, b=c d}
            -Dat=2024-01-01 10:00 -Db=         | {at=2024-01-01 10:00, b=}
            -Dname=O'Brien -Dpath=C:\\new      | {name=O'Brien, path=C:\\new}
            -Din='a','b'                       | {in='a','b'}
            -Da="x -Db=y"                      | {a=x -Db=y}
            """)
    void splitsParameters(String text, String expected) {
        assertThat(new CommandLine(List.of("job.json", "-p", text)).parameters())
                .hasToString(expected);
    }

    @Test
    void takesTheSpellingsOfDataxPy() {
        assertThat(new CommandLine(List.of("-p-Da=1", "--params=-Db=2", "job.json")).parameters())
                .hasToString("{a=1, b=2}");
    }

    @ParameterizedTest
    @CsvSource({
        "--check, expected one job file",
        "a.json b.json, expected one job file",
        "-r csvreader, needs both -r and -w",
        "a.json -p, -p needs a value",
        "a.json -p password=secret, -p takes text of the form",
        "a.json -Dpassword=secret, unknown option -Dpassword"
    })
    void refusesMisuseWithoutEchoingValues(String arguments, String message) {
        assertThatThrownBy(() -> new CommandLine(List.of(arguments.split(" "))))
                .hasMessageContaining(message)
                .hasMessageNotContaining("secret");
    }
}
