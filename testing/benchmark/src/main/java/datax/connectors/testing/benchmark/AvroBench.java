package datax.connectors.testing.benchmark;

import datax.connectors.testing.services.Job;
import datax.connectors.testing.services.TestingRegistry;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;

/** A schema registry, and the ways to move the input into Avro messages and out again. */
final class AvroBench implements Closeable {
    /** Avro needs a type for each column, and their sizes. */
    private static final String COLUMNS = SampleRows.COLUMNS
            .replaceAll("'(customer|city|item|reference)'", "{name: '$1', type: 'string'}")
            .replace("'decimal'", "'decimal(15,2)'")
            .replace("'timestamp'", "'timestamp(6)'");

    private final Bench bench;
    private final TestingRegistry registry = TestingRegistry.start();

    AvroBench(Bench bench) throws IOException {
        this.bench = bench;
    }

    Duration write() throws IOException {
        return bench.kafka().run(job());
    }

    Duration writeWithBareProducer() throws IOException {
        return bench.kafka().bareBinaryProducerLike("avro", job());
    }

    Duration read() throws IOException {
        return bench.kafka().timeToRead(bench.kafka().filled("avro", job()), format(), 1, bench.rows());
    }

    Duration readWithBareConsumer() throws IOException {
        return bench.kafka().bareConsumer(bench.kafka().filled("avro", job()), bench.rows());
    }

    @Override
    public void close() {
        registry.close();
    }

    private Job job() throws IOException {
        return bench.csv().writer(format()).writer("column: " + COLUMNS);
    }

    private String format() {
        return "format: 'avro', schemaRegistry: {url: '" + registry.url() + "'}";
    }
}
