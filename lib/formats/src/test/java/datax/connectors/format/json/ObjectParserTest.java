package datax.connectors.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.format.Projection;
import datax.connectors.row.value.BadValue;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;

class ObjectParserTest {
    private static final List<String> NAMES = List.of("a", "b", "ab", "n", "名", "\\u0061", "\\ude00", "x\\\"y", "");
    private static final List<String> SCALARS =
            List.of("1", "-0.50", "1e3", "12345678901234567890", "null", "true", "\"\"", "\"é}\\n\"");
    private static final List<String> SPACES = List.of("", "", "", " ", "\n");
    private static final byte[] DAMAGE = "\0\"\\{}[],:1 ".getBytes(UTF_8);

    private final Random random = new Random(8259);

    @Test
    void readsEachMessageAsANewParserWouldWhateverCameBefore() {
        Projection projection = new Projection();
        List.of("a", "名", "n", "n.a", "n[1]", "x\"y").forEach(projection::add);
        projection.add(1);
        ObjectParser parser = new ObjectParser();
        int sound = 0;
        for (int round = 0; round < 20_000; round++) {
            byte[] message = damaged((object(2) + anyOf(SPACES)).getBytes(UTF_8));
            String expected = outcomeOf(JsonStruct.of(message), projection);

            assertThat(outcomeOf(JsonStruct.of(message, parser), projection))
                    .as(new String(message, UTF_8))
                    .isEqualTo(expected);
            sound += expected.startsWith("[") ? 1 : 0;
        }
        assertThat(sound).isBetween(10_000, 19_000);
    }

    @Test
    void takesOrdinaryMessagesItself() {
        Projection projection = Projection.all(List.of("id", "tags"));
        ObjectParser parser = new ObjectParser();
        for (long id = 0; id < 10_000; id++) {
            String message = id % 3 == 0 ? "{\"tags\": [%1$d], \"id\": %1$d}\r\n" : "{\"id\":%1$d,\"tags\":[%1$d]}";

            assertThat(parser.read(message.formatted(id).getBytes(UTF_8), projection))
                    .containsExactly(id, "[" + id + "]");
        }
    }

    private static String outcomeOf(JsonStruct message, Projection projection) {
        try {
            return Arrays.toString(message.read(projection));
        } catch (BadValue e) {
            return "refused: " + e.getMessage();
        }
    }

    private String object(int depth) {
        StringJoiner members = new StringJoiner("," + anyOf(SPACES), "{" + anyOf(SPACES), "}");
        int name = random.nextInt(4) == 0 ? random.nextInt(NAMES.size()) : 0;
        for (int count = random.nextInt(6); count > 0; count--) {
            members.add('"' + NAMES.get(name++ % NAMES.size()) + "\":" + anyOf(SPACES) + value(depth));
        }
        return members.toString();
    }

    private String value(int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(6)) {
            case 4 -> object(depth - 1);
            case 5 -> "[" + value(depth - 1) + "," + value(depth - 1) + "]";
            default -> anyOf(SCALARS);
        };
    }

    private byte[] damaged(byte[] message) {
        if (random.nextInt(5) > 0) {
            return message;
        }
        byte[] changed = Arrays.copyOf(message, Math.max(1, message.length + random.nextInt(-2, 3)));
        changed[random.nextBoolean() ? changed.length - 1 : random.nextInt(changed.length)] =
                DAMAGE[random.nextInt(DAMAGE.length)];
        return changed;
    }

    private String anyOf(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
