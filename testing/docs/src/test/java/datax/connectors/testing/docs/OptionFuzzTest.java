package datax.connectors.testing.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.error.ConnectorException;
import datax.connectors.error.ErrorCode;
import datax.connectors.options.Json;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Any JSON, given to a plugin's option table, yields options or an OPTION error that says where the fault is. */
class OptionFuzzTest {
    private static final long SEED = Long.getLong("fuzz.seed", 1);
    private static final int TRIES = Integer.getInteger("fuzz.tries", 5000);

    @ParameterizedTest
    @EnumSource
    @Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void anyJsonGivesOptionsOrAClearError(Plugin plugin) throws IOException {
        RandomOptions random = new RandomOptions(plugin.table, SEED);
        Map<?, ?> valid =
                (Map<?, ?>) Json.read(smallestJob(plugin).replace('\'', '"').getBytes(UTF_8));
        int accepted = 0;
        for (int i = 0; i < TRIES; i++) {
            Map<Object, Object> parameters = random.variantOf(valid);
            try {
                plugin.table.parse(plugin.toString(), parameters);
                accepted++;
            } catch (ConnectorException e) {
                assertThat(e.code()).as(() -> Json.write(parameters)).isEqualTo(ErrorCode.OPTION);
                assertThat(e.getMessage())
                        .as(() -> Json.write(parameters))
                        .containsPattern("cannot run with these options:\n  - ")
                        .doesNotContain("Exception", "java.", "For input string", " null.");
            } catch (RuntimeException | StackOverflowError e) {
                throw new AssertionError("Seed " + SEED + ": " + Json.write(parameters), e);
            }
        }
        assertThat(accepted).as("accepted variants").isBetween(TRIES / 20, TRIES - TRIES / 20);
    }

    /** Variants of a valid job get as far as the rules that span several options. */
    private static String smallestJob(Plugin plugin) {
        return switch (plugin) {
            case CSVREADER -> "{'path': 'rows.csv'}";
            case HANAREADER, HANAWRITER ->
                "{'username': 'U', 'password': 'p', 'connection': [{'jdbcUrl': 'jdbc:sap://127.0.0.1:1', 'table': 'T'}]}";
            case JDBCREADER, JDBCWRITER ->
                "{'username': 'u', 'connection': [{'jdbcUrl': 'jdbc:mysql://127.0.0.1:1/d', 'table': 't'}]}";
            case KAFKAREADER, KAFKAWRITER -> "{'bootstrapServers': '127.0.0.1:1', 'topic': 't'}";
        };
    }
}
