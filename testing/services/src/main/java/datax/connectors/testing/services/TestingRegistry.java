package datax.connectors.testing.services;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Apicurio, with its schemas in memory. A module that starts it depends on testing-registry. */
public final class TestingRegistry implements AutoCloseable {
    private final HttpService service;

    private TestingRegistry(HttpService service) {
        this.service = service;
    }

    public static TestingRegistry start() throws IOException {
        int port = Loopback.freePort();
        Path jar = Build.ROOT.resolve("testing/registry/target/apicurio/apicurio-registry-app-2.3.1.Final-runner.jar");
        List<String> command = new ArrayList<>(List.of(Build.jdkTool("java"), "-Xmx256m"));
        command.addAll(Launch.QUICK_START);
        command.addAll(List.of("-Dquarkus.http.host=127.0.0.1", "-Dquarkus.http.port=" + port, "-jar", jar.toString()));
        return new TestingRegistry(
                new HttpService(command, "http://" + Loopback.address(port) + "/apis/ccompat/v6", "/subjects"));
    }

    /** The address of its Confluent-compatible interface. */
    public String url() {
        return service.url;
    }

    public int register(String subject, String schema) throws IOException {
        return service.send("POST", "/subjects/" + subject + "/versions", Map.of("schema", schema))
                .get("id")
                .asInt();
    }

    public String schema(int id) throws IOException {
        return service.send("GET", "/schemas/ids/" + id, null).get("schema").asText();
    }

    public List<String> subjects() throws IOException {
        List<String> subjects = new ArrayList<>();
        service.send("GET", "/subjects", null).forEach(subject -> subjects.add(subject.asText()));
        return subjects;
    }

    /** By default Apicurio takes any change. */
    public void requireCompatibility(String subject, String level) throws IOException {
        service.send("PUT", "/config/" + subject, Map.of("compatibility", level));
    }

    @Override
    public void close() {
        service.close();
    }
}
