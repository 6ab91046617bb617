package datax.connectors.testing.benchmark;

import datax.connectors.testing.hana.HanaStandIn;
import datax.connectors.testing.services.Build;
import datax.connectors.testing.services.Host;
import datax.connectors.testing.services.Job;
import datax.connectors.testing.services.Launch;
import datax.connectors.testing.services.LocalRunner;
import datax.connectors.testing.services.Outcome;
import java.io.Closeable;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Rows with LOBs of 20 MB, on four channels in a heap of 1 GB. */
final class LobBench implements Closeable {
    private static final int ROWS = 24;
    private static final int LOB_BYTES = 20 << 20;

    private final HanaStandIn standIn = HanaStandIn.start();

    LobBench() throws IOException {
        byte[] content = new byte[LOB_BYTES];
        new Random(1).nextBytes(content);
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE COLUMN TABLE LOBS (ID INT PRIMARY KEY, CONTENT BLOB)");
            PreparedStatement insert = connection.prepareStatement("INSERT INTO LOBS VALUES (?, ?)");
            for (int id = 0; id < ROWS; id++) {
                insert.setInt(1, id);
                insert.setBytes(2, content);
                insert.executeUpdate();
            }
        } catch (SQLException e) {
            throw new IOException(e);
        }
    }

    Duration toKafka(Host host, KafkaBench kafka) throws IOException {
        Job job = HanaBench.reading(standIn.url(), "LOBS", "kafkawriter").writer("format: 'json'");
        return kafka.timeToFill(
                4,
                Map.of("max.message.bytes", Integer.toString(32 << 20)),
                ROWS,
                topic -> run(host, kafka.aimedAt(topic, job)));
    }

    Duration toHana() throws IOException {
        Outcome outcome = run(
                        new LocalRunner(),
                        HanaBench.reading(standIn.url(), "LOBS", "hanawriter")
                                .writer(
                                        "username: '%s', password: '%s', createTable: true, connection: [{jdbcUrl: '%s', table: ['COPIED']}]"
                                                .formatted(standIn.user(), standIn.password(), standIn.url())))
                .requireSuccess();
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            ResultSet whole =
                    statement.executeQuery("SELECT COUNT(*) FROM COPIED WHERE LENGTH(CONTENT) = " + LOB_BYTES);
            if (!whole.next() || whole.getInt(1) != ROWS) {
                throw new IllegalStateException(outcome.output() + "\nThe table lacks some of the " + ROWS + " LOBs");
            }
            statement.execute("DROP TABLE COPIED");
        } catch (SQLException e) {
            throw new IOException(e);
        }
        return outcome.elapsed();
    }

    @Override
    public void close() {
        standIn.close();
    }

    /** With a splitFactor of 1, each task has enough rows to fill its channel. */
    private static Outcome run(Host host, Job job) throws IOException {
        Job limited = job.reader("splitFactor: 1, consistentSnapshot: false")
                .channels(4)
                .with("/core/transport/channel", "byteCapacity: " + (32 << 20));
        return host.run(limited.save(), Launch.in(Build.ROOT).withJvmOptions(List.of("-Xmx1g")));
    }

    private Connection connect() throws SQLException {
        return DriverManager.getConnection(standIn.url(), standIn.user(), standIn.password());
    }
}
