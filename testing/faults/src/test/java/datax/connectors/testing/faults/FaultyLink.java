package datax.connectors.testing.faults;

import datax.connectors.testing.services.Wait;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;

/** A relay on loopback that lets one request go unanswered. It knows no protocol: a request is what a client sends at once. */
final class FaultyLink implements AutoCloseable {
    private static final Pattern PORT = Pattern.compile("(?<=127\\.0\\.0\\.1:)\\d+");

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final String serverUrl;
    private final AtomicInteger requests = new AtomicInteger();
    private final AtomicInteger connections = new AtomicInteger();
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile int victim;
    private volatile Loss loss;
    private volatile boolean struck;
    private volatile long bytesUntilDeaf = Long.MAX_VALUE;

    FaultyLink(String serverUrl) throws IOException {
        this.serverUrl = serverUrl;
        inThread(() -> {
            while (true) {
                relay(listener.accept());
            }
        });
    }

    String url() {
        return PORT.matcher(serverUrl).replaceFirst(Integer.toString(listener.getLocalPort()));
    }

    /** How many requests have passed since the count was reset, or the last fault was set. */
    int requests() {
        return requests.get();
    }

    void resetCount() {
        requests.set(0);
    }

    void lose(int request, Loss how) {
        resetCount();
        loss = how;
        victim = request;
    }

    /** The first connection to send so many bytes is no longer read, and stays open. */
    void goDeafAfter(long bytes) {
        bytesUntilDeaf = bytes;
    }

    boolean hasStruck() {
        return struck;
    }

    /** Returns when the server has ended every connection, and so has done all that it was asked to. */
    void awaitIdle() {
        Wait.until("every connection had ended", () -> connections.get() == 0);
    }

    @Override
    public void close() throws IOException {
        closed.countDown();
        listener.close();
    }

    private void relay(Socket client) throws IOException {
        int port = Integer.parseInt(
                PORT.matcher(serverUrl).results().findFirst().orElseThrow().group());
        Socket server = new Socket(InetAddress.getLoopbackAddress(), port);
        client.setTcpNoDelay(true);
        server.setTcpNoDelay(true);
        connections.incrementAndGet();
        AtomicReference<Loss> lost = new AtomicReference<>();
        inThread(() -> {
            try (client) {
                passRequests(client, server, lost);
            } finally {
                server.shutdownOutput();
            }
        });
        inThread(() -> {
            try (server;
                    client) {
                passAnswers(server, client, lost);
            } finally {
                connections.decrementAndGet();
            }
        });
    }

    private void passRequests(Socket client, Socket server, AtomicReference<Loss> lost)
            throws IOException, InterruptedException {
        byte[] buffer = new byte[1 << 16];
        long sent = 0;
        for (int count; (count = client.getInputStream().read(buffer)) > 0; ) {
            if (requests.incrementAndGet() == victim) {
                lost.set(loss);
                struck = true;
            }
            if (lost.get() == Loss.DROPPED_BEFORE) {
                return;
            }
            server.getOutputStream().write(buffer, 0, count);
            sent += count;
            if (sent > bytesUntilDeaf && !struck) {
                struck = true;
                closed.await();
            }
        }
    }

    private static void passAnswers(Socket server, Socket client, AtomicReference<Loss> lost) throws IOException {
        byte[] buffer = new byte[1 << 16];
        for (int count; (count = server.getInputStream().read(buffer)) > 0; ) {
            if (lost.get() == Loss.DROPPED_AFTER) {
                client.close();
            } else if (lost.get() == null) {
                client.getOutputStream().write(buffer, 0, count);
            }
        }
    }

    private static void inThread(Work work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (IOException | InterruptedException expected) {
                // One side has gone, which ends the relay.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    private interface Work {
        void run() throws IOException, InterruptedException;
    }
}
