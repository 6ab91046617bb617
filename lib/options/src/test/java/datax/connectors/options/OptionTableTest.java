package datax.connectors.options;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OptionTableTest {
    enum Mode {
        AT_LEAST_ONCE,
        ATOMIC
    }

    private static final Option<String> TOPIC =
            Option.of("topic", OptionTypes.NAME).alias("subject").required().means("Where to write. More.");
    private static final Option<Integer> SIZE =
            Option.of("fetchSize", OptionTypes.integer(1, 100)).orElse(10).means("Rows.");
    private static final Option<Mode> MODE =
            Option.of("mode", OptionTypes.oneOf(Mode.class)).means("How.");
    private static final Option<String> DELIMITER =
            Option.of("delimiter", OptionTypes.TEXT).orElse(",").means("Between.");
    private static final Option<Boolean> SKIP =
            Option.of("skip", OptionTypes.FLAG).means("Whether.");
    private static final Option<List<Options>> NESTED =
            Option.of("nested", OptionTypes.object(OptionTable.of(SIZE)).list()).means("More.");
    private static final OptionTable TABLE = OptionTable.of(TOPIC, SIZE, MODE, DELIMITER, SKIP, NESTED)
            .and(Secret.OPTIONS)
            .ignoring("retries")
            .ignoringWhere("utf-8", "encoding")
            .rule(options -> options.refuseIf(options.get(SIZE) == 13, SIZE, "is unlucky"));

    private static Options parse(String json) throws IOException {
        return TABLE.parse(
                "plugin", (Map<?, ?>) Json.read(json.replace('\'', '"').getBytes(UTF_8)));
    }

    @Test
    void takesValuesAsPeopleWriteThem() throws IOException {
        Options options = parse(
                "{'subject':' t ','fetchSize':'7','mode':'At_Least_Once','skip':'TRUE','delimiter':' ','comment':1,'_why':[2]}");
        assertThat(options.get(TOPIC)).isEqualTo("t");
        assertThat(options.get(SIZE)).isEqualTo(7);
        assertThat(options.get(MODE)).isEqualTo(Mode.AT_LEAST_ONCE);
        assertThat(options.get(SKIP)).isTrue();
        assertThat(options.get(DELIMITER)).isEqualTo(" ");
    }

    @Test
    void emptyStringIsUnsetExceptForText() throws IOException {
        Options options = parse("{'topic':'t','fetchSize':'','mode':'','delimiter':'','nested':[],'password':''}");
        assertThat(options.get(SIZE)).isEqualTo(10);
        assertThat(options.find(MODE)).isEmpty();
        assertThat(options.get(DELIMITER)).isEmpty();
        assertThat(Secret.from(options)).isEmpty();
    }

    @Test
    void reportsAllFaultsAtOnce() {
        assertThatThrownBy(
                        () -> parse(
                                "{'FetchSize':1,'mode':'${how}','skip':[],'delimiter':{},'nested':[{'fetchSize':0},{'fetchsize':1}]}"))
                .hasMessage("""
                        plugin cannot run with these options:
                          - FetchSize: is not an option. Write fetchSize if you mean that.
                          - topic: is required. Where to write.
                          - mode: no parameter replaced ${how}. Pass -p "-Dhow=value".
                          - delimiter: takes a single value, not an object.
                          - nested[0].fetchSize: "0" is not a whole number from 1 to 100.
                          - nested[1].fetchsize: is not an option. Write fetchSize if you mean that.""");
    }

    @Test
    void rulesRunBesideOtherFaultsButNotOnRefusedValues() {
        assertThatThrownBy(() -> parse("{'fetchSize':13}")).hasMessageContainingAll("is required", "is unlucky");
        assertThatThrownBy(() -> parse("{'topic':'t','fetchSize':1.5}"))
                .hasMessageEndingWith("\"1.5\" is not a whole number from 1 to 100.");
    }

    @Test
    void anUnknownKeyIsAnErrorUnlessItCannotChangeTheResult() throws IOException {
        assertThatThrownBy(() -> parse("{'topic':'t','excludeColumn':['SALARY'],'encoding':'GBK','nested':[{'x':1}]}"))
                .hasMessageContainingAll(
                        "excludeColumn: is not an option", "encoding: is not an option", "nested[0].x: is not");

        assertThat(parse("{'topic':'t','retries':0,'encoding':'UTF-8','excludeColumn':[]}")
                        .get(TOPIC))
                .isEqualTo("t");
    }

    @Test
    void aParametersValueMayLookLikeAParameter() throws IOException {
        System.setProperty("v", "x${y}");
        try {
            assertThat(parse("{'topic':'a-x${y}'}").get(TOPIC)).isEqualTo("a-x${y}");
            assertThatThrownBy(() -> parse("{'topic':'x${y}-${y}'}"))
                    .hasMessageContaining("no parameter replaced ${y}");
        } finally {
            System.clearProperty("v");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"passwordEnv", "passwordFile"})
    void neverShowsAPasswordThatStandsInTheWrongOption(String option) throws IOException {
        Secret misplaced =
                Secret.from(parse("{'topic':'t','" + option + "':'HUNTER_2'}")).orElseThrow();

        assertThatThrownBy(misplaced::reveal)
                .hasNoCause()
                .message()
                .contains(option)
                .doesNotContain("HUNTER");
    }

    @Test
    void neverShowsTheLoginInAnAddress() {
        assertThatThrownBy(() -> parse("{'topic':'t','mode':'SASL_SSL://u:hun@ter2@host'}"))
                .message()
                .contains("***@host")
                .doesNotContain("hun", "ter2");
    }

    @Test
    void refusesAliasesThatDisagree() {
        assertThatThrownBy(() -> parse("{'topic':'a','subject':'b'}")).hasMessageContaining("as topic and subject");
    }

    @Test
    void neverShowsASecret(@TempDir Path folder) throws IOException {
        assertThatThrownBy(() -> parse("{'topic':'t','password':'hunter${two}'}"))
                .message()
                .doesNotContain("hunter", "two");
        Secret misplaced =
                Secret.from(parse("{'topic':'t','passwordEnv':'hunter2'}")).orElseThrow();
        assertThatThrownBy(misplaced::reveal).message().contains("is not set").doesNotContain("hunter2");

        Path file = Files.writeString(folder.resolve("secret"), " hunter2\r\n");
        Secret secret = Secret.from(parse("{'topic':'t','passwordFile':'" + file + "'}"))
                .orElseThrow();
        assertThat(secret.reveal()).isEqualTo(" hunter2");
        assertThat(secret).hasToString("[hidden]");
    }

    @ParameterizedTest
    @CsvSource({"90,90s", "500ms,500ms", "15 Minutes,15m", "PT2H,2h", "P7D,7d", "0,0s", "120s,2m"})
    void readsDurations(String text, String shortest) {
        assertThat(Durations.format(Durations.parse(text))).isEqualTo(shortest);
    }
}
