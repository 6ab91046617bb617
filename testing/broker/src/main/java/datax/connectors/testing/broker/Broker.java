package datax.connectors.testing.broker;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.stream.Stream;
import kafka.Kafka;
import kafka.tools.StorageTool;

/** Formats a broker's storage and runs it, for as long as the process that started it lives. */
public final class Broker {
    private Broker() {}

    /** Takes the path of server.properties, then any further options of {@code kafka-storage format}. */
    public static void main(String[] arguments) {
        Thread tether = new Thread(Broker::haltWhenInputEnds, "tether");
        tether.setDaemon(true);
        tether.start();

        String[] format = Stream.concat(Stream.of("format", "--ignore-formatted", "--config"), Stream.of(arguments))
                .toArray(String[]::new);
        int status = StorageTool.execute(format, System.out);
        if (status != 0) {
            System.exit(status);
        }
        Kafka.main(new String[] {arguments[0]});
    }

    /** The parent holds the other end of standard input, and the system closes that even after kill -9. */
    private static void haltWhenInputEnds() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }
}
