package datax.connectors.testing.benchmark;

import datax.connectors.testing.services.Build;
import datax.connectors.testing.services.Host;
import datax.connectors.testing.services.Job;
import datax.connectors.testing.services.Launch;
import datax.connectors.testing.services.Outcome;
import datax.connectors.testing.services.Scratch;
import datax.connectors.testing.services.StockDataX;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Stock DataX with our plugins and the {@link BareWriter}, and the ways to move the input through it. */
final class DataXBench {
    /** From DataX's closing summary: "records read in all". */
    private static final Pattern RECORDS_READ = Pattern.compile("读出记录总数\\s*:\\s*(\\d+)");

    private final Bench bench;
    private final Launch launch = Launch.in(Scratch.folder("datax-benchmark"));
    private final StockDataX host;

    DataXBench(Bench bench) throws IOException {
        this.bench = bench;
        host = StockDataX.install().orElseThrow(() -> new Contender.NotInstalled("Set DATAX_HOME."));
        host.addWriter(
                "barewriter",
                DataXBench.class.getPackageName() + ".BareWriter", // It loads only where DataX is.
                List.of(
                        Build.ROOT.resolve("testing/benchmark/target/benchmark.jar"),
                        Build.ROOT.resolve("target/datax/plugin/writer/kafkawriter/libs/kafka-clients.jar")));
    }

    Host host() {
        return host;
    }

    Duration toNowhere() throws IOException {
        Job job =
                Bench.fromFiles("txtfilereader", "streamwriter", bench.input()).writer("print: false");
        Outcome outcome = host.run(job.save(), launch).requireSuccess();
        Matcher summary = RECORDS_READ.matcher(outcome.output());
        if (!summary.find() || Long.parseLong(summary.group(1)) != bench.rows()) {
            throw new IllegalStateException(outcome.output() + "\nDataX did not read " + bench.rows() + " rows");
        }
        return outcome.elapsed();
    }

    Duration toKafka(String reader) throws IOException {
        return fill(Bench.fromFiles(reader, "kafkawriter", bench.input()), launch);
    }

    /** The line is as long as the input's are on average. */
    Duration toBareWriter() throws IOException {
        String line = "x".repeat((int) (Files.size(bench.input()) / bench.rows()) - 1);
        return fill(
                Bench.fromFiles("txtfilereader", "barewriter", bench.input()).writer("line: '" + line + "'"), launch);
    }

    /** With the channel and the JVM options that doc/performance.md advises. */
    Duration toKafkaTuned() throws IOException {
        Job job = Bench.fromFiles("csvreader", "kafkawriter", bench.input())
                .with("/core/transport", "channel: {capacity: 4096}, exchanger: {bufferSize: 512}");
        return fill(job, launch.withJvmOptions(List.of("-XX:+UseParallelGC")));
    }

    private Duration fill(Job job, Launch how) throws IOException {
        KafkaBench kafka = bench.kafka();
        return kafka.timeToFill(topic -> host.run(kafka.aimedAt(topic, job).save(), how));
    }
}
