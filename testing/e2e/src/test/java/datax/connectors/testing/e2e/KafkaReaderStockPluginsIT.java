package datax.connectors.testing.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import datax.connectors.testing.services.Build;
import datax.connectors.testing.services.Launch;
import datax.connectors.testing.services.Outcome;
import datax.connectors.testing.services.StockDataX;
import datax.connectors.testing.services.TestingKafka;
import datax.connectors.testing.services.TestingPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The examples in job/ that need DataX's own plugins. They name their topics, so each test has a broker of its own. */
class KafkaReaderStockPluginsIT extends HanaEndToEnd {
    private static final String LAST_ORDER =
            "{\"order_id\":1005,\"city\":\"Oslo\",\"price\":99999999999999.99,\"ordered_on\":\"2026-03-05\"}";

    private final Map<String, String> parameters = new HashMap<>();
    private TestingKafka kafka;

    @BeforeEach
    void fillTopic() throws IOException {
        assumeStockDataX();
        kafka = TestingKafka.builder().start();
        parameters.put("brokers", kafka.address());
        runExample("csv-to-json");
    }

    @AfterEach
    void stopBroker() {
        if (kafka != null) {
            kafka.close();
        }
    }

    /** Hadoop's local file system stands in for a cluster. */
    @Test
    void hdfswriterLandsATopicAndHdfsreaderBringsItBack() throws IOException {
        assumeTrue(((StockDataX) host).has("writer/hdfswriter"), "This DataX has no hdfswriter");
        List<String> fileTypes = List.of("text", "orc");
        parameters.putAll(Map.of("defaultFS", "file:///", "table", folder.toString()));
        for (String fileType : fileTypes) {
            Path day = Files.createDirectories(folder.resolve("day=" + fileType));
            parameters.putAll(Map.of("day", fileType, "fileType", fileType));
            runExample("kafka-to-hdfs");
            assertThat(day.toFile().list((parent, name) -> name.startsWith("orders")))
                    .hasSize(2);
        }
        assertThat(folder.resolve("day=text"))
                .isDirectoryContaining(file -> Files.isRegularFile(file)
                        && contentOf(file.toFile()).contains("1005\tOslo\t99999999999999.99\t2026-03-05"));

        for (String fileType : fileTypes) {
            parameters.putAll(Map.of("day", fileType, "fileType", fileType));
            Outcome outcome = example("hive-to-kafka");
            assumeFalse(
                    outcome.output().contains("OWG_4_8_Module"),
                    "The hdfsreader of v202309 overflows its stack on Java 17");
            outcome.requireSuccess();
            assertThat(kafka.topic("orders-" + fileType).values()).hasSize(5).contains(LAST_ORDER);
        }
    }

    @Test
    void postgresqlwriterLandsATopicAndADroppedRowHoldsTheGroupBack() throws IOException {
        try (TestingPostgres postgres = startPostgres()) {
            postgres.query(
                    "CREATE TABLE orders (order_id bigint CHECK (order_id <> 1003), city text, price numeric, ordered_on date)");
            parameters.putAll(Map.of(
                    "jdbcUrl", postgres.url(), "user", TestingPostgres.USER, "password", TestingPostgres.PASSWORD));
            assertFailed(example("kafka-to-postgresql")).contains("dropped by the writer");

            postgres.query("TRUNCATE orders; ALTER TABLE orders DROP CONSTRAINT orders_order_id_check");
            runExample("kafka-to-postgresql");
            runExample("kafka-to-postgresql");
            assertThat(postgres.query("SELECT * FROM orders ORDER BY 1"))
                    .hasSize(5)
                    .endsWith("1005|Oslo|99999999999999.99|2026-03-05");
        }
    }

    @Test
    void transformersWorkBetweenOurPlugins() throws IOException {
        runExample("kafka-transformed");
        assertThat(kafka.topic("orders-masked").values())
                .hasSize(3)
                .contains("{\"order_id\":1001,\"city\":\"Z***\",\"price\":1249.90,\"ordered_on\":\"2026-03-02\"}");
    }

    private void runExample(String name) throws IOException {
        example(name).requireSuccess();
    }

    private Outcome example(String name) throws IOException {
        return host.run(
                Path.of("job", name + ".json"),
                Launch.in(Build.ROOT).withJvmOptions(Launch.QUICK_START).withParameters(parameters));
    }
}
