package datax.connectors.testing.benchmark;

import datax.connectors.testing.hana.HanaStandIn;
import datax.connectors.testing.services.Job;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Collections;

/** The stand-in with its generated table, and the ways to read that. */
final class HanaBench implements Closeable {
    private static final String TABLE = "GENERATED";

    private final int rows;
    private final HanaStandIn standIn = HanaStandIn.start();

    HanaBench(int rows) throws IOException {
        this.rows = rows;
        standIn.createGeneratedTable(TABLE, rows);
    }

    static Job reading(String url, String table, String writer) {
        return Job.of("hanareader", writer)
                .reader("username: '%s', password: '%s', connection: [{jdbcUrl: ['%s'], table: ['%s']}]"
                        .formatted(HanaStandIn.USER, HanaStandIn.PASSWORD, url, table));
    }

    static SlowLink linkTo(HanaStandIn standIn) throws IOException {
        return new SlowLink(
                URI.create(standIn.url().substring("jdbc:".length())).getPort());
    }

    Duration readWithBareJdbc() throws IOException {
        return Bench.timeOf(Bench.runBare(BareJdbcLoop.class, standIn.url(), TABLE), "Read " + rows + " rows");
    }

    /** Each channel reads the whole table. */
    Duration readWithPlugin(int channels) throws IOException {
        String queries = String.join(", ", Collections.nCopies(channels, "'SELECT * FROM " + TABLE + "'"));
        Job job = reading(standIn.url(), TABLE, "streamwriter").channels(channels);
        return read(
                channels == 1
                        ? job
                        : job.reader(
                                "connection: [{jdbcUrl: ['%s'], querySql: [%s]}]".formatted(standIn.url(), queries)),
                rows * channels);
    }

    Duration readOverLink(String parameters) throws IOException {
        try (SlowLink link = linkTo(standIn)) {
            return read(
                    reading("jdbc:sap://" + link.address(), TABLE, "streamwriter")
                            .reader(parameters),
                    rows);
        }
    }

    Job toKafka() {
        return reading(standIn.url(), TABLE, "kafkawriter").writer("format: 'json'");
    }

    @Override
    public void close() {
        standIn.close();
    }

    private static Duration read(Job job, int expected) throws IOException {
        return Bench.timeOf(Bench.runJob(job.writer("print: false")), Bench.summaryOf(expected));
    }
}
