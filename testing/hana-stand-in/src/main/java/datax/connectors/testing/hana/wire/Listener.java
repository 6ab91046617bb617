package datax.connectors.testing.hana.wire;

import datax.connectors.testing.hana.engine.Database;
import datax.connectors.testing.hana.fault.Fault;
import datax.connectors.testing.hana.fault.Faults;
import datax.connectors.testing.hana.fault.StatementLog;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Accepts clients on 127.0.0.1, and serves each on a thread of its own. */
public final class Listener implements AutoCloseable {
    private final Services services;
    private final ServerSocket server;
    private final Set<Socket> clients = ConcurrentHashMap.newKeySet();
    private final AtomicLong lastSession = new AtomicLong();
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "hana-stand-in");
        thread.setDaemon(true);
        return thread;
    });

    /** What all connections share. */
    public record Services(Database database, Accounts accounts, Faults faults, StatementLog log) {}

    public Listener(int port, Services services) throws IOException {
        this.services = services;
        try {
            server = new ServerSocket(port, 128, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
        } catch (BindException e) {
            throw new IOException("127.0.0.1:" + port + " is in use; choose another port for the HANA stand-in", e);
        }
        threads.execute(this::accept);
    }

    public int port() {
        return server.getLocalPort();
    }

    public int connections() {
        return clients.size();
    }

    @Override
    public void close() throws IOException {
        server.close();
        for (Socket client : clients) {
            client.close();
        }
        threads.shutdownNow();
        try {
            threads.awaitTermination(10, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void accept() {
        try {
            while (true) {
                Socket client = server.accept();
                clients.add(client);
                threads.execute(() -> serve(client));
            }
        } catch (IOException e) {
            if (!server.isClosed()) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private void serve(Socket client) {
        try (client) {
            new Link(client, lastSession.incrementAndGet(), services).serve();
        } catch (IOException | Fault.Drop e) {
            // The client has gone or is to be cut off. Its session has rolled back by now.
        } finally {
            clients.remove(client);
        }
    }
}
