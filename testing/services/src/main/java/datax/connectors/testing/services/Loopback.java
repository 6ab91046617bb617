package datax.connectors.testing.services;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/** Ports of 127.0.0.1, the only address that the services listen on. */
public final class Loopback {
    private static final String HOST = "127.0.0.1";

    /** Below the range from which systems number outgoing connections, so none can take a port before its server. */
    private static final AtomicInteger NEXT =
            new AtomicInteger(ThreadLocalRandom.current().nextInt(20_000, 30_000));

    private Loopback() {}

    /** A port that nothing listens on, and that this JVM hands out only once. */
    public static int freePort() throws IOException {
        int port = NEXT.getAndIncrement();
        return isFree(port) ? port : freePort();
    }

    public static String address(int port) {
        return HOST + ":" + port;
    }

    static boolean isFree(int port) throws IOException {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
            return true;
        } catch (BindException e) {
            return false;
        }
    }
}
