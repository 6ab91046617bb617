package datax.connectors.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import datax.connectors.format.JsonInput;
import datax.connectors.format.Projection;
import datax.connectors.row.value.BadValue;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads one task's messages with one parser, which expects the names that the last message had. Making a parser and looking up
 * names would be a large part of the work. It gives up at anything unusual, so that a new parser can say what is wrong.
 */
final class ObjectParser {
    /** A larger message gains little. */
    private static final int MAX_MESSAGE_BYTES = 1 << 12;

    /** A parser keeps every name that it meets, so it is replaced after this much text. */
    private static final int MAX_PARSER_BYTES = 1 << 17;

    private final Feed feed = new Feed();
    private final List<Member> expected = new ArrayList<>();
    private @Nullable Projection expectedBy;
    private @Nullable JsonParser idle;

    /** Null unless the message is a sound object, with nothing before it and only white space after it. */
    @SuppressWarnings("ReferenceEquality") // A task has one projection for its rows.
    @Nullable
    Object @Nullable [] read(byte[] message, Projection projection) {
        int length = lengthWithoutTrailingSpace(message);
        if (length < 2 || length > MAX_MESSAGE_BYTES || message[0] != '{' || message[1] == 0) {
            return null;
        }
        if (projection != expectedBy) {
            expectedBy = projection;
            expected.clear();
        }
        try {
            return parse(message, length, projection);
        } catch (IOException | BadValue | IllegalArgumentException e) {
            // The cause may be an expected name that UTF-8 cannot encode.
            expected.clear();
            return null;
        }
    }

    private @Nullable Object @Nullable [] parse(byte[] message, int length, Projection projection)
            throws IOException, BadValue {
        // A parser that has stopped within a message is not put back.
        JsonParser json = feed.offset > MAX_PARSER_BYTES ? null : idle;
        idle = null;
        int offset = feed.next(message, length, json == null);
        json = json == null ? JsonInput.parserOf(feed) : json;

        JsonPicker picker = new JsonPicker(message, -offset, projection.newValues(), null);
        json.nextToken();
        for (int index = 0; advanceTo(index, json, projection); index++) {
            json.nextToken();
            picker.pick(json, expected.get(index).wanted, projection.at(index));
        }
        if (json.currentLocation().getByteOffset() != offset + length) {
            return null;
        }
        idle = json;
        return picker.values;
    }

    /** Moves to the name of a member, which is then the expected one. False at the end of the object. */
    private boolean advanceTo(int index, JsonParser json, Projection projection) throws IOException, BadValue {
        if (index == expected.size()) {
            json.nextToken();
        } else if (json.nextFieldName(expected.get(index).name)) {
            return true;
        }
        if (json.currentToken() != JsonToken.FIELD_NAME) {
            return false;
        }
        expected.subList(index, expected.size()).clear();
        expected.add(new Member(json.currentName(), projection.named(json.currentName())));
        return true;
    }

    private static int lengthWithoutTrailingSpace(byte[] message) {
        int length = message.length;
        while (length > 0
                && (message[length - 1] == '\n' || message[length - 1] == '\r' || message[length - 1] == ' ')) {
            length--;
        }
        return length;
    }

    private static final class Member {
        final SerializedString name;
        final @Nullable Projection wanted;

        Member(String name, @Nullable Projection wanted) {
            this.name = new SerializedString(name);
            this.wanted = wanted;
        }
    }

    /** One message after another. It seems to end with each of them. */
    private static final class Feed extends InputStream {
        private byte[] message = {};
        private int end;
        private int at;
        private int offset;

        /** Returns where the message starts, as the parser counts. */
        int next(byte[] following, int length, boolean forNewParser) {
            offset = forNewParser ? 0 : offset + end;
            message = following;
            end = length;
            at = 0;
            return offset;
        }

        @Override
        public int read() {
            return at < end ? Byte.toUnsignedInt(message[at++]) : -1;
        }

        @Override
        public int read(byte[] target, int start, int length) {
            int count = Math.min(length, end - at);
            System.arraycopy(message, at, target, start, count);
            at += count;
            return count == 0 ? -1 : count;
        }
    }
}
