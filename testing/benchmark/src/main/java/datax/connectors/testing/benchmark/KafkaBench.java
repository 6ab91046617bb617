package datax.connectors.testing.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import datax.connectors.testing.services.ChildProcess;
import datax.connectors.testing.services.Job;
import datax.connectors.testing.services.Loopback;
import datax.connectors.testing.services.Outcome;
import datax.connectors.testing.services.Scratch;
import datax.connectors.testing.services.TestingConnect;
import datax.connectors.testing.services.TestingKafka;
import datax.connectors.testing.services.Topic;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A broker, and the ways to fill and read its topics. Every run is checked against the topic's own count. */
final class KafkaBench implements Closeable {
    private static final int PARTITIONS = 4;

    interface Filler {
        Outcome fill(Topic topic) throws IOException;
    }

    private final int rows;
    private final TestingKafka broker;
    private final @Nullable SlowLink link;
    private final Map<String, Path> dumps = new HashMap<>();
    private int topics;
    private int debeziumEvents;

    private KafkaBench(int rows, TestingKafka.Builder builder, @Nullable SlowLink link) throws IOException {
        this.rows = rows;
        this.link = link;
        broker = builder.jvmOptions("-XX:+UseParallelGC")
                .setting("log.segment.delete.delay.ms", "0")
                .start();
    }

    static KafkaBench near(int rows) throws IOException {
        return new KafkaBench(rows, TestingKafka.builder(), null);
    }

    /** A broker that its clients reach through a {@link SlowLink}. */
    static KafkaBench far(int rows) throws IOException {
        int port = Loopback.freePort();
        SlowLink link = new SlowLink(port);
        return new KafkaBench(
                rows,
                TestingKafka.builder().port(port).setting("advertised.listeners", "PLAINTEXT://" + link.address()),
                link);
    }

    Job aimedAt(Topic topic, Job job) {
        return job.writer("bootstrapServers: '%s', topic: '%s'".formatted(broker.address(), topic.name()));
    }

    Duration run(Job job) throws IOException {
        return timeToFill(topic -> Bench.runJob(aimedAt(topic, job)));
    }

    /** Sends each line of the file. */
    Duration bareProducer(Path lines) throws IOException {
        return timeToFill(topic -> Bench.runBare(BareProducer.class, broker.address(), topic.name(), lines.toString()));
    }

    /** Sends the very keys and values that the job does. */
    Duration bareProducerLike(String name, Job job) throws IOException {
        if (!dumps.containsKey(name)) {
            Path dump = Scratch.folder("messages").resolve(name);
            try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(dump))) {
                filled(name, job)
                        .forEach(message -> out.print(
                                (message.key() == null ? "" : message.key() + "\t") + message.value() + "\n"));
            }
            dumps.put(name, dump);
        }
        return bareProducer(requireNonNull(dumps.get(name)));
    }

    /** Likewise, for a format that is no text. */
    Duration bareBinaryProducerLike(String name, Job job) throws IOException {
        if (!dumps.containsKey(name)) {
            dumps.put(
                    name,
                    BareBinaryProducer.fileOf(
                            broker.address(), filled(name, job).name()));
        }
        String dump = requireNonNull(dumps.get(name)).toString();
        return timeToFill(topic -> Bench.runBare(BareBinaryProducer.class, broker.address(), topic.name(), dump));
    }

    Duration kcat(Path lines) throws IOException {
        if (Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .noneMatch(bin -> Files.isExecutable(Path.of(bin, "kcat")))) {
            throw new Contender.NotInstalled("Install kcat.");
        }
        return timeToFill(topic -> new ChildProcess(new ProcessBuilder(
                        "kcat",
                        "-P",
                        "-b",
                        broker.address(),
                        "-t",
                        topic.name(),
                        "-X",
                        "acks=all",
                        "-X",
                        "enable.idempotence=true",
                        "-l",
                        lines.toString()))
                .await());
    }

    /** From the worker's start until the topic is full, since a worker never ends by itself. */
    Duration connect(Path lines) throws IOException {
        Map<String, String> worker = new HashMap<>(Map.of(
                "value.converter",
                "org.apache.kafka.connect.storage.StringConverter",
                "offset.flush.interval.ms",
                "60000"));
        BareProducer.SETTINGS.forEach((key, value) -> worker.put("producer." + key, value));
        return timeToFill(topic -> {
            long start = System.nanoTime();
            AtomicLong end = new AtomicLong();
            try (TestingConnect connect =
                    TestingConnect.start(broker, List.of("-Xmx1g", "-XX:+UseParallelGC"), worker)) {
                connect.run(
                        "source",
                        TestingConnect.FILE_SOURCE,
                        Map.of("file", lines.toString(), "topic", topic.name()),
                        () -> {
                            // Asking all the time would take a good part of a core from the worker.
                            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
                            end.set(System.nanoTime());
                            return topic.size() >= rows;
                        });
            }
            return new Outcome(0, "", Duration.ofNanos(end.get() - start));
        });
    }

    /** Reads what the job has written to a topic with at least a partition for each channel. */
    Duration readBack(String name, Job job, int channels) throws IOException {
        return timeToRead(filled(name, job, Math.max(PARTITIONS, channels)), "format: 'json'", channels, rows);
    }

    Duration readDebeziumEvents(Topic topic) throws IOException {
        return timeToRead(topic, "format: 'debezium-json', column: ['*', '__op__']", 1, debeziumEvents);
    }

    Duration countDebeziumEvents(Topic topic) throws IOException {
        return bareConsumer(topic, debeziumEvents);
    }

    /** A topic with Debezium's events of the file's rows. They have as many bytes as the messages that the job writes. */
    Topic debeziumEventsLike(String name, Job job, Path csv) throws IOException {
        Topic topic = broker.topic("debezium");
        if (!topic.exists()) {
            AtomicLong bytes = new AtomicLong();
            filled(name, job)
                    .forEach(message ->
                            bytes.addAndGet(requireNonNull(message.value()).getBytes(UTF_8).length));
            debeziumEvents = DebeziumEvents.send(
                    csv, bytes.get(), broker.address(), topic.create(PARTITIONS).name());
            System.err.printf(
                    Locale.ROOT,
                    "%,d events have the %,d bytes of %,d plain messages.%n",
                    debeziumEvents,
                    bytes.get(),
                    rows);
        }
        return topic;
    }

    Duration timeToRead(Topic topic, String parameters, int channels, int expected) throws IOException {
        Job read = Job.of("kafkareader", "streamwriter")
                .channels(channels)
                .reader("bootstrapServers: '%s', topic: '%s'".formatted(broker.address(), topic.name()))
                .reader(parameters)
                .writer("print: false");
        return Bench.timeOf(Bench.runJob(read), Bench.summaryOf(expected));
    }

    Duration bareConsumer(Topic topic, int expected) throws IOException {
        return Bench.timeOf(
                Bench.runBare(BareConsumer.class, broker.address(), topic.name()), "Counted " + expected + " messages");
    }

    Duration timeToFill(Filler filler) throws IOException {
        return timeToFill(PARTITIONS, Map.of(), rows, filler);
    }

    Duration timeToFill(int partitions, Map<String, String> config, int expected, Filler filler) throws IOException {
        Topic topic = broker.topic("run-" + ++topics).create(partitions, config);
        Outcome outcome = filler.fill(topic).requireSuccess();
        if (topic.size() != expected) {
            throw new IllegalStateException(
                    outcome.output() + "\nThe topic has " + topic.size() + " of " + expected + " rows");
        }
        topic.delete();
        return outcome.elapsed();
    }

    @Override
    public void close() throws IOException {
        try (link) {
            broker.close();
        }
    }

    /** A topic that the job has filled. It is kept under this name. */
    Topic filled(String name, Job job) throws IOException {
        return filled(name, job, PARTITIONS);
    }

    private Topic filled(String name, Job job, int partitions) throws IOException {
        Topic topic = broker.topic(name + "-" + partitions);
        if (!topic.exists()) {
            Bench.runJob(aimedAt(topic.create(partitions), job)).requireSuccess();
        }
        return topic;
    }
}
