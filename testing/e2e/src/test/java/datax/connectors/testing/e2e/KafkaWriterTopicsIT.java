package datax.connectors.testing.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.testing.services.Job;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class KafkaWriterTopicsIT extends EndToEnd {
    private static final String CREATE_TOPIC =
            "createTopic: {partitions: 3, replicationFactor: 1, config: {'retention.ms': '86400000'}}";

    @Test
    void createsATopicAndReusesItOnTheNextRun() throws IOException {
        Job job = csvToKafka("a\n").writer(CREATE_TOPIC);

        succeed(job);
        succeed(job);

        assertThat(topic.partitions()).hasSize(3);
        assertThat(topic.config("retention.ms")).isEqualTo("86400000");
        assertThat(topic.values()).containsExactly("a", "a");
    }

    @Test
    void aMissingTopicThatTheBrokerWillNotCreateIsNamed() throws IOException {
        assertFailsPromptly(csvToKafka("a\n")).contains(topic.name(), "createTopic");
    }

    @Test
    void aDryRunNeitherCreatesNorWrites() throws IOException {
        Job dryRun = csvToKafka("a\n").writer(CREATE_TOPIC).setting("dryRun: true");

        succeed(dryRun);
        assertThat(topic.exists()).isFalse();

        topic.create(1);
        succeed(dryRun);
        assertThat(topic.size()).isZero();
    }

    @Test
    void allFaultsOfTheOptionsAreReportedBeforeAnythingIsCreated() throws IOException {
        Job job = csvToKafka("a\n")
                .writer(CREATE_TOPIC)
                .writer("format: 'xml', keyColums: [0], transactionalId: '${day}'");

        assertFails(job).contains("xml", "keyColumns", "${day}");
        assertThat(topic.exists()).isFalse();
    }
}
