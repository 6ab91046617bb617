package datax.connectors.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import datax.connectors.row.value.BadValue;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** One JSON generator that serves message after message. */
public final class JsonOutput {
    private static final JsonFactory FACTORY = new JsonFactoryBuilder()
            .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            .rootValueSeparator((String) null)
            .build();

    public interface Content {
        void write(@Nullable Object[] values, JsonGenerator json) throws IOException, BadValue;
    }

    private final Content content;
    private final MessageBuffer buffer = new MessageBuffer();
    private @Nullable JsonGenerator idle;

    public JsonOutput(Content content) {
        this.content = content;
    }

    public byte[] message(@Nullable Object[] values) throws BadValue {
        try {
            // A generator that a bad value leaves in mid-object is not put back.
            JsonGenerator json = idle == null ? FACTORY.createGenerator(buffer) : idle;
            idle = null;
            buffer.clear();
            content.write(values, json);
            json.flush();
            idle = json;
            return buffer.takeFrom(0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
