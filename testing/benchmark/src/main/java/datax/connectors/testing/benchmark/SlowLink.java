package datax.connectors.testing.benchmark;

import datax.connectors.testing.services.Loopback;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A relay on loopback that gives each round trip a delay of 20 ms. It does not limit the bandwidth. */
final class SlowLink implements Closeable {
    private static final long ONE_WAY_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    /** No bytes stand for the end of the stream. */
    private record Parcel(ByteBuffer bytes, long dueNanos) {}

    private interface Work {
        void run() throws IOException, InterruptedException;
    }

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());

    SlowLink(int targetPort) throws IOException {
        inBackground(() -> {
            while (true) {
                Socket client = listener.accept();
                inBackground(() -> {
                    Socket server = new Socket(InetAddress.getLoopbackAddress(), targetPort);
                    relay(client, server);
                    relay(server, client);
                });
            }
        });
    }

    String address() {
        return Loopback.address(listener.getLocalPort());
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }

    private static void relay(Socket from, Socket to) throws IOException {
        to.setTcpNoDelay(true);
        WritableByteChannel out = Channels.newChannel(to.getOutputStream());
        BlockingQueue<Parcel> underWay = new LinkedBlockingQueue<>();
        inBackground(() -> {
            byte[] buffer = new byte[1 << 18];
            try {
                for (int length; (length = from.getInputStream().read(buffer)) > 0; ) {
                    underWay.add(new Parcel(
                            ByteBuffer.wrap(Arrays.copyOf(buffer, length)), System.nanoTime() + ONE_WAY_NANOS));
                }
            } finally {
                underWay.add(new Parcel(ByteBuffer.allocate(0), 0));
            }
        });
        inBackground(() -> {
            try (to) {
                for (Parcel next = underWay.take(); next.bytes.hasRemaining(); next = underWay.take()) {
                    TimeUnit.NANOSECONDS.sleep(next.dueNanos - System.nanoTime());
                    out.write(next.bytes);
                }
            }
        });
    }

    private static void inBackground(Work work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (IOException | InterruptedException e) {
                // One side has hung up, which ends its relay.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }
}
