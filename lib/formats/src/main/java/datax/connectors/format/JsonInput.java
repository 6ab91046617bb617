package datax.connectors.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import datax.connectors.row.value.BadValue;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;

/** Parses one message, within the limits that hold for all JSON formats. */
public final class JsonInput {
    static final int MAX_DEPTH = 100;

    private static final int SHOWN_BYTES = 1024;
    private static final Pattern OBJECT_START = Pattern.compile("\\s*\\{\\s*[\"}]");

    private static final JsonFactory FACTORY = new JsonFactoryBuilder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxNumberLength(10_000)
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    public interface Content<T> {
        /** Reads the value that starts at the parser's current token. */
        T read(JsonParser json) throws IOException, BadValue;
    }

    private JsonInput() {}

    public static <T> T read(byte[] message, Content<T> content) throws BadValue {
        return read(message, 0, message.length, content);
    }

    /** Reads a part of the message. The parser counts its offsets from {@code start}. */
    public static <T> T read(byte[] message, int start, int end, Content<T> content) throws BadValue {
        try (JsonParser json = FACTORY.createParser(message, start, end - start)) {
            if (json.nextToken() == null) {
                throw new BadValue("the message is empty");
            }
            T result = content.read(json);
            if (json.nextToken() != null) {
                throw malformed(message, "text follows the end of the value");
            }
            return result;
        } catch (JsonProcessingException e) {
            // Jackson goes on to name its own settings, which mean nothing to a user.
            throw malformed(
                    message,
                    e.getOriginalMessage()
                            .replaceFirst("(?s), from `.*", ")")
                            .replaceFirst("(?s)( \\(start marker|: enable `).*", ""));
        } catch (IOException | NumberFormatException e) {
            throw malformed(message, String.valueOf(e.getMessage()));
        }
    }

    /** A parser with the same limits, whose caller deals with its errors. */
    public static JsonParser parserOf(InputStream text) throws IOException {
        return FACTORY.createParser(text);
    }

    /** The offset of the parser's current token. */
    public static int tokenStart(JsonParser json, byte[] message) throws BadValue {
        long start = json.currentTokenLocation().getByteOffset();
        if (start < 0) {
            throw malformed(message, "it is not in UTF-8");
        }
        return (int) start;
    }

    /** Whether the message is meant as a JSON object, well-formed or not. */
    public static boolean startsObject(byte[] message) {
        return OBJECT_START.matcher(beginning(message)).lookingAt();
    }

    /** Enough of a message for an error to show, without a copy of all of it. */
    public static String beginning(byte[] message) {
        return new String(message, 0, Math.min(message.length, SHOWN_BYTES), UTF_8);
    }

    public static BadValue malformed(byte[] message, String why) {
        return new BadValue(beginning(message), "is not a JSON message: " + why);
    }
}
