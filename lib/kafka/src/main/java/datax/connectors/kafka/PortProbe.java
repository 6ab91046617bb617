package datax.connectors.kafka;

import static java.util.stream.Collectors.toList;

import datax.connectors.error.ErrorCode;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.security.auth.SecurityProtocol;
import org.apache.kafka.common.utils.Utils;

/**
 * Finds out what the bootstrap servers speak. The client cannot: with the wrong protocol or a closed port it waits a
 * minute and names no cause, and it takes a TLS alert for the length of a 350 MB answer.
 */
final class PortProbe {
    private static final int TIMEOUT_MILLIS = 3000;
    private static final Duration TOTAL_LIMIT = Duration.ofSeconds(6);
    private static final int SILENCE_MILLIS = 1000;
    private static final int TLS_ALERT = 0x1503;
    private static final int MAX_ANSWER_BYTES = 1 << 16;
    private static final short SASL_HANDSHAKE = 17;
    private static final short API_VERSIONS = 18;
    private static final short UNSUPPORTED_SASL_MECHANISM = 33;

    private final List<String> servers;
    private final SecurityProtocol protocol;

    PortProbe(List<String> servers, SecurityProtocol protocol) {
        this.servers = servers;
        this.protocol = protocol;
    }

    boolean expectsTls() {
        return protocol.name().endsWith("SSL");
    }

    /** Fails if a server speaks another protocol, or if none can be reached. */
    void check() {
        long deadline = System.nanoTime() + TOTAL_LIMIT.toNanos();
        List<String> unreachable = new ArrayList<>();
        for (String server : servers) {
            if (System.nanoTime() - deadline > 0) {
                return;
            }
            try (Socket socket = new Socket()) {
                socket.connect(new InetSocketAddress(Utils.getHost(server), Utils.getPort(server)), TIMEOUT_MILLIS);
                socket.setSoTimeout(TIMEOUT_MILLIS);
                checkProtocol(server, socket);
                return;
            } catch (IOException e) {
                unreachable.add(
                        server + " (" + (e instanceof UnknownHostException ? "unknown host" : e.getMessage()) + ")");
            }
        }
        throw ErrorCode.CONNECTION.error("Cannot reach a Kafka broker at " + String.join(", ", unreachable)
                + ". Check bootstrapServers, and that the broker is running.");
    }

    /** The servers that refuse a connection, or take one and then say nothing. */
    List<String> silentServers() {
        long deadline = System.nanoTime() + TOTAL_LIMIT.toNanos();
        return servers.stream()
                .filter(server -> System.nanoTime() - deadline < 0 && isSilent(server))
                .collect(toList());
    }

    private static boolean isSilent(String server) {
        try (Socket socket = new Socket()) {
            socket.connect(new InetSocketAddress(Utils.getHost(server), Utils.getPort(server)), SILENCE_MILLIS);
            socket.setSoTimeout(SILENCE_MILLIS);
            ask(socket, API_VERSIONS, 0, new byte[0]).read();
            return false;
        } catch (IOException e) {
            return true;
        }
    }

    private void checkProtocol(String server, Socket socket) {
        try {
            int length = ask(socket, API_VERSIONS, 0, new byte[0]).readInt();
            if (length >>> 16 == TLS_ALERT) {
                refuseIf(!expectsTls(), server, "speaks TLS. Set securityProtocol to SSL or SASL_SSL");
                return;
            }
            refuseIf(
                    length < 0 || length > MAX_ANSWER_BYTES,
                    server,
                    "does not speak Kafka's protocol. Check bootstrapServers");
            refuseIf(expectsTls(), server, "does not speak TLS. Set securityProtocol to PLAINTEXT or SASL_PLAINTEXT");
            new DataInputStream(socket.getInputStream()).readFully(new byte[length]);
            refuseIf(
                    protocol == SecurityProtocol.PLAINTEXT && wantsLogin(socket),
                    server,
                    "wants a SASL login. Set securityProtocol to SASL_PLAINTEXT, with username and password");
        } catch (IOException e) {
            // A server that is slow or hangs up has told us nothing, so the client gets its chance.
        }
    }

    /** Asked for a mechanism with no name, a SASL port lists its own, and any other port objects to the question. */
    private static boolean wantsLogin(Socket socket) throws IOException {
        DataInputStream answer = ask(socket, SASL_HANDSHAKE, 1, new byte[Short.BYTES]);
        answer.readLong(); // the length and the correlation id
        return answer.readShort() == UNSUPPORTED_SASL_MECHANISM;
    }

    private static DataInputStream ask(Socket socket, short api, int version, byte[] body) throws IOException {
        ByteBuffer request = ByteBuffer.allocate(14 + body.length);
        request.putInt(request.capacity() - Integer.BYTES).putShort(api).putShort((short) version);
        request.putInt(0).putShort((short) 0).put(body); // correlation id, and an empty client id
        socket.getOutputStream().write(request.array());
        return new DataInputStream(socket.getInputStream());
    }

    private void refuseIf(boolean condition, String server, String finding) {
        if (condition) {
            throw ErrorCode.CONNECTION.error(
                    "Cannot connect with securityProtocol " + protocol + ": " + server + " " + finding + ".");
        }
    }
}
