package datax.connectors.testing.services;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Another project's server, run as a process, with a JSON interface on loopback. */
final class HttpService implements AutoCloseable {
    /** This JVM holds the other end of standard input, and the system closes that even after kill -9. */
    private static final String TETHER = "exec 3<&0; (cat <&3 >/dev/null; kill -9 $$) & exec \"$@\"";

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    final String url;
    private final ChildProcess process;

    /** Returns once a GET of {@code readyPath} succeeds. */
    HttpService(List<String> command, String url, String readyPath) throws IOException {
        this.url = url;
        process =
                new ChildProcess(new ProcessBuilder(Stream.concat(Stream.of("sh", "-c", TETHER, "sh"), command.stream())
                                .toList())
                        .directory(Scratch.folder("service").toFile()));
        process.runUntil(url + " answered", () -> {
            try {
                send("GET", readyPath, null);
                return true;
            } catch (IOException e) {
                return false;
            }
        });
    }

    JsonNode send(String method, String path, @Nullable Object body) throws IOException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url + path))
                .timeout(Duration.ofSeconds(60))
                .header("Content-Type", "application/json")
                .method(
                        method,
                        body == null
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(body)))
                .build();
        try {
            HttpResponse<String> response = HTTP.send(request, HttpResponse.BodyHandlers.ofString());
            if (response.statusCode() >= 300) {
                throw new IOException(request + " gave " + response.statusCode() + ": " + response.body());
            }
            return JSON.readTree(response.body());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        process.close();
    }
}
