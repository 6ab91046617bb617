package datax.connectors.jdbc.type;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import datax.connectors.error.Excerpt;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.Numbers;
import datax.connectors.row.value.Utf8;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;

/** Validates and normalizes JSON for the column types that store a parsed document, and not its text. */
public final class JsonText {
    /** Continues the reason of a bad record. */
    public static final String ALLOW_CHANGES_ADVICE =
            "Use a text column, or set \"allowJsonChanges\": true to accept the change";

    /** Bounds the recursion of {@link #rewrite}. */
    private static final int MAX_REWRITE_DEPTH = 1000;

    /** The server enforces its own limits. */
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    /** Maps the text of a JSON number to the text that replaces it. */
    public interface NumberRewriter {
        String rewrite(String number) throws BadValue;
    }

    private JsonText() {}

    /** Returns the text to send. With {@code allowDuplicateKeys}, the last member with a key is kept, on every server. */
    public static String convert(String text, boolean allowDuplicateKeys, NumberRewriter numbers) throws BadValue {
        boolean needsRewrite = false;
        boolean hasEscapes = text.contains("\\u");
        Deque<Set<String>> objectKeys = new ArrayDeque<>();
        try (JsonParser parser = FACTORY.createParser(text)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token == JsonToken.START_OBJECT) {
                    objectKeys.push(new HashSet<>());
                } else if (token == JsonToken.END_OBJECT) {
                    objectKeys.pop();
                } else if (token == JsonToken.FIELD_NAME
                        && !objectKeys.element().add(parser.getText())) {
                    if (!allowDuplicateKeys) {
                        throw new BadValue(
                                text,
                                "has the duplicate key " + Excerpt.of(parser.getText())
                                        + ", and the column would store only one of its values. "
                                        + ALLOW_CHANGES_ADVICE);
                    }
                    needsRewrite = true;
                } else if (token.isNumeric() && !needsRewrite) {
                    String number = parser.getText();
                    needsRewrite = !numbers.rewrite(number).equals(number);
                } else if (hasEscapes) {
                    Utf8.requireWhole(parser.getText());
                }
            }
        } catch (IOException e) {
            throw new BadValue(text, "is not JSON");
        }
        return needsRewrite ? rewrite(text, numbers) : text;
    }

    /** Returns one representation for all equal documents. {@code numbers} gives the number that the server stores. */
    public static String canonicalize(String text, NumberRewriter numbers) throws BadValue {
        return rewrite(text, number -> canonicalizeNumber(numbers.rewrite(number)));
    }

    /** Like {@link #canonicalize}, for a server that stores each number with its trailing fractional zeros. */
    public static String canonicalizeKeepingScale(String text) throws BadValue {
        return rewrite(text, number -> {
            try {
                BigDecimal decimal = Numbers.parseDecimal(number);
                return decimal.scale() > 0 ? decimal.toString() : canonicalizeNumber(number);
            } catch (NumberFormatException | ArithmeticException e) {
                return number;
            }
        });
    }

    /** Returns one representation for all equal decimal numbers. Other text, such as NaN, is returned unchanged. */
    public static String canonicalizeNumber(String text) {
        try {
            BigDecimal number = Numbers.stripTrailingZeros(Numbers.parseDecimal(text));
            boolean isShortInteger = number.scale() < 0 && number.scale() > -20;
            return isShortInteger ? number.toPlainString() : number.toString();
        } catch (NumberFormatException | ArithmeticException e) {
            return text;
        }
    }

    /** Sorts the keys, drops whitespace and needless escapes, and replaces the numbers. */
    private static String rewrite(String text, NumberRewriter numbers) throws BadValue {
        try (JsonParser parser = FACTORY.createParser(text)) {
            String document = parser.nextToken() == null ? "" : rewriteValue(parser, numbers);
            if (document.isEmpty() || parser.nextToken() != null) {
                throw new BadValue(text, "is not JSON");
            }
            return document;
        } catch (IOException e) {
            throw new BadValue(text, "is not JSON");
        }
    }

    private static String rewriteValue(JsonParser parser, NumberRewriter numbers) throws IOException, BadValue {
        if (parser.getParsingContext().getNestingDepth() > MAX_REWRITE_DEPTH) {
            throw new BadValue("the JSON document is nested more than " + MAX_REWRITE_DEPTH + " levels deep");
        }
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_OBJECT) {
            Map<String, String> members = new TreeMap<>();
            while (parser.nextToken() != JsonToken.END_OBJECT) {
                String key = quote(parser.getText());
                parser.nextToken();
                members.put(key, key + ":" + rewriteValue(parser, numbers));
            }
            return "{" + String.join(",", members.values()) + "}";
        }
        if (token == JsonToken.START_ARRAY) {
            StringJoiner elements = new StringJoiner(",", "[", "]");
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                elements.add(rewriteValue(parser, numbers));
            }
            return elements.toString();
        }
        if (token.isNumeric()) {
            return numbers.rewrite(parser.getText());
        }
        return token == JsonToken.VALUE_STRING ? quote(parser.getText()) : parser.getText();
    }

    private static String quote(String text) throws BadValue {
        StringBuilder quoted = new StringBuilder("\"");
        JsonStringEncoder.getInstance().quoteAsString(Utf8.requireWhole(text), quoted);
        return quoted.append('"').toString();
    }
}
