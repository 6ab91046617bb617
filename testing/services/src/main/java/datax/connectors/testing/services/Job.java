package datax.connectors.testing.services;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * An immutable job file. Its parts are given as the members of a JSON object, in a relaxed form that reads well inside
 * a Java string: {@code "format: 'json', keyColumns: [0]"}. A later member replaces an earlier one of the same name.
 */
public final class Job {
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
            .build();
    private static final String READER = "/job/content/0/reader";
    private static final String WRITER = "/job/content/0/writer";

    private final ObjectNode root;

    private Job(ObjectNode root) {
        this.root = root;
    }

    /** A job of one channel between two plugins. */
    public static Job of(String reader, String writer) {
        return new Job(parse(
                        "job: {content: [{reader: {name: '%s'}, writer: {name: '%s'}}]}".formatted(reader, writer)))
                .channels(1);
    }

    public Job reader(String parameters) {
        return with(READER + "/parameter", parameters);
    }

    public Job writer(String parameters) {
        return with(WRITER + "/parameter", parameters);
    }

    public Job setting(String settings) {
        return with("/job/setting", settings);
    }

    /** Both hosts make this the JVM's zone. */
    public Job timeZone(String zone) {
        return with("/common/column", "timeZone: '" + zone + "'");
    }

    public Job channels(int count) {
        return setting("speed: {channel: " + count + "}");
    }

    /** One channel at a limited pace, so that something can happen while the job runs. */
    public Job rowsPerSecond(int rows) {
        return setting("speed: {record: " + rows + "}").with("/core/transport/channel/speed", "record: " + rows);
    }

    /** The writer gets rows as soon as the reader has this many. */
    public Job handOverEvery(int rows) {
        return with("/core/transport/exchanger", "bufferSize: " + rows);
    }

    public Path save() throws IOException {
        return Files.writeString(Scratch.file("job", ".json"), root.toPrettyString());
    }

    /** Adds members to the object at a JSON pointer, such as {@code /core/transport/channel}. */
    public Job with(String pointer, String members) {
        ObjectNode copy = root.deepCopy();
        copy.withObject(pointer).setAll(parse(members));
        return new Job(copy);
    }

    private static ObjectNode parse(String members) {
        try {
            return JSON.readValue("{" + members + "}", ObjectNode.class);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("Not the members of a JSON object: " + members, e);
        }
    }
}
