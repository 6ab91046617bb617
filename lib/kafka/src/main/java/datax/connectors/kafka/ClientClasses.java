package datax.connectors.kafka;

import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Loads a client's classes on a core that is idle while the job checks its options. That saves a good part of its start. */
public final class ClientClasses {
    private static final Logger LOG = LoggerFactory.getLogger(ClientClasses.class);

    /** What every job needs first. Each name pulls in dozens or hundreds of other classes. */
    private static final List<String> ADMIN = Arrays.asList(
            "clients.admin.AdminClientConfig",
            "clients.admin.KafkaAdminClient",
            "common.protocol.ApiKeys",
            "clients.NetworkClient",
            "common.requests.AbstractResponse");

    private ClientClasses() {}

    public static void preloadProducer() {
        loadInBackground(
                "clients.producer.ProducerConfig",
                "clients.producer.KafkaProducer",
                "clients.producer.internals.TransactionManager",
                "common.record.MemoryRecordsBuilder");
    }

    public static void preloadConsumer() {
        loadInBackground(
                "clients.consumer.ConsumerConfig",
                "clients.consumer.internals.ClassicKafkaConsumer",
                "clients.consumer.internals.Fetcher",
                "clients.consumer.internals.CompletedFetch");
    }

    private static void loadInBackground(String... names) {
        Thread loader = new Thread(
                () -> {
                    ADMIN.forEach(ClientClasses::load);
                    // Each client registers itself there.
                    ManagementFactory.getPlatformMBeanServer();
                    Stream.of(names).forEach(ClientClasses::load);
                },
                "kafka-class-loader");
        loader.setContextClassLoader(ClientClasses.class.getClassLoader());
        loader.setDaemon(true);
        loader.start();
    }

    private static void load(String name) {
        try {
            Class.forName("org.apache.kafka." + name);
        } catch (ClassNotFoundException e) {
            LOG.debug("This version of the client has no such class.", e);
        }
    }
}
