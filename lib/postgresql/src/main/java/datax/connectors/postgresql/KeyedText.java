package datax.connectors.postgresql;

import datax.connectors.error.Excerpt;
import datax.connectors.row.value.BadValue;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Converts hstore and tsvector values, which the server sorts by key and whose duplicate keys it drops. */
final class KeyedText {
    private static final Pattern POSITION = Pattern.compile("0*+(\\d{1,5})([A-D]?)");
    private static final int MAX_POSITION = 16_383;
    private static final int MAX_POSITION_COUNT = 256;

    private KeyedText() {}

    static String convertHstore(String text) throws BadValue {
        LiteralScanner scanner = new LiteralScanner(text, "an hstore such as \"a\"=>\"1\", \"b\"=>NULL");
        Map<String, String> entries = new TreeMap<>();
        while (scanner.hasNext()) {
            String key = scanner.readValue('"', "=" + LiteralScanner.WHITESPACE);
            scanner.requireToken("=>");
            String value = scanner.readNullableValue("," + LiteralScanner.WHITESPACE);
            String entry = LiteralScanner.quote(key) + "=>" + (value == null ? "NULL" : LiteralScanner.quote(value));
            if (entries.put(key, entry) != null) {
                throw createDuplicateError(text, "key", key);
            }
            if (scanner.hasNext()) {
                scanner.requireToken(",");
            }
        }
        return String.join(", ", entries.values());
    }

    static String convertTsvector(String text) throws BadValue {
        LiteralScanner scanner = new LiteralScanner(text, "a tsvector such as 'cat':3 'fat':2A,4");
        Map<String, String> entries = new TreeMap<>();
        while (scanner.hasNext()) {
            String lexeme = scanner.readValue('\'', ":" + LiteralScanner.WHITESPACE);
            String positions = scanner.isAtAnyOf(":") ? readPositions(text, scanner) : "";
            String entry = "'" + lexeme.replace("\\", "\\\\").replace("'", "''") + "'" + positions;
            if (entries.put(lexeme, entry) != null) {
                throw createDuplicateError(text, "lexeme", lexeme);
            }
        }
        return String.join(" ", entries.values());
    }

    private static String readPositions(String text, LiteralScanner scanner) throws BadValue {
        Map<Integer, String> positions = new TreeMap<>();
        String list = scanner.readValue('\'', LiteralScanner.WHITESPACE).substring(1);
        for (String item : list.toUpperCase(Locale.ROOT).split(",", -1)) {
            Matcher parts = POSITION.matcher(item);
            if (!parts.matches()) {
                throw scanner.createSyntaxError();
            }
            int position = Integer.parseInt(parts.group(1));
            // D is the default weight, which the server does not print.
            if (positions.put(position, position + parts.group(2).replace("D", "")) != null) {
                throw createDuplicateError(text, "position", parts.group(1));
            }
            if (position > MAX_POSITION || positions.size() > MAX_POSITION_COUNT) {
                throw new BadValue(
                        text,
                        "has a position above " + MAX_POSITION + " or more than " + MAX_POSITION_COUNT
                                + " positions for one lexeme, which a tsvector cannot store");
            }
        }
        return ":" + String.join(",", positions.values());
    }

    private static BadValue createDuplicateError(String text, String kind, String duplicate) {
        return new BadValue(
                text, "has the duplicate " + kind + " " + Excerpt.of(duplicate) + ", which the server would drop");
    }
}
