package datax.connectors.testing.faults;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.testing.services.ChildProcess;
import datax.connectors.testing.services.Job;
import datax.connectors.testing.services.SecuredKafka;
import datax.connectors.testing.services.TestingCluster;
import datax.connectors.testing.services.TestingCluster.Node;
import datax.connectors.testing.services.Topic;
import datax.connectors.testing.services.Wait;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Rounds that take turns on one cluster of three brokers, each with a topic of its own. */
@Execution(ExecutionMode.SAME_THREAD)
abstract class ClusterRounds extends Rounds {
    static final int PARTITIONS = 3;
    static final int TASKS = 2;
    static TestingCluster cluster;

    private static final AtomicInteger TOPICS = new AtomicInteger();

    Topic topic;

    @BeforeAll
    static void startCluster() throws IOException {
        cluster = new TestingCluster();
    }

    @BeforeEach
    void createTopic() throws IOException {
        cluster.heal();
        topic = cluster.createTopic("round-" + TOPICS.incrementAndGet(), PARTITIONS);
    }

    static void pauseAll() throws IOException {
        for (Node node : cluster.nodes()) {
            node.pause();
        }
    }

    Job csvToTopic(List<String> rows) throws IOException {
        return intoTopic(fromCsv(rows, TASKS, "kafkawriter"));
    }

    Job intoTopic(Job job) {
        return job.writer(connection()).writer("keyColumns: [1]");
    }

    Job atomic(Job job) {
        return job.writer("delivery: 'atomic', transactionalId: '" + topic.name() + "'");
    }

    Job topicToHana() {
        return hana.intoTarget(Job.of("kafkareader", "hanawriter"), "writeMode: 'upsert'")
                .reader(connection())
                .reader("format: 'text', column: ['ID', 'K']")
                .channels(TASKS);
    }

    @Override
    void finish(ChildProcess lastRun) throws IOException {
        super.finish(lastRun);
        Wait.until("no transaction was open", () -> !topic.hasOpenTransaction());
    }

    /** Asserts that the topic has the rows up to the last and no others, and gives how often it has each, in order. */
    List<Long> copiesUpTo(int last) {
        Map<String, Long> copies = topic.values().stream().collect(groupingBy(row -> row, Collectors.counting()));
        assertThat(Rows.sorted(List.copyOf(copies.keySet()))).isEqualTo(Rows.upTo(last));
        return Rows.upTo(last).stream().map(copies::get).toList();
    }

    private String connection() {
        return ("bootstrapServers: '%s', securityProtocol: 'SASL_PLAINTEXT', username: '%s', password: '%s',"
                        + " topic: '%s', fieldDelimiter: ','")
                .formatted(cluster.loginAddress(), SecuredKafka.USER, SecuredKafka.PASSWORD, topic.name());
    }
}
