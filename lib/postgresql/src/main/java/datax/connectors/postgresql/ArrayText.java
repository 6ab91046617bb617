package datax.connectors.postgresql;

import datax.connectors.row.value.BadValue;
import java.util.regex.Pattern;

/** Converts the elements of an array, which travels as the server's text, such as <code>{1.5,NULL}</code>. */
final class ArrayText {
    private static final Pattern DEFAULT_BOUNDS = Pattern.compile("^(?:\\[(?:1:)?\\d++])++=");
    private static final int MAX_DIMENSIONS = 6;

    private final LiteralScanner scanner;
    private final String separator;
    private final String delimiters;
    private final TextConverter elements;
    private final StringBuilder result = new StringBuilder();

    /** The nesting depth of the first element, or 0 before it. */
    private int elementDepth;

    private ArrayText(String text, String separator, TextConverter elements) {
        scanner = new LiteralScanner(text, "an array such as {1,2}");
        this.separator = separator;
        delimiters = separator + "{}\"";
        this.elements = elements;
    }

    /** The server rounds and truncates elements as silently as single values. */
    static String convert(String text, String separator, TextConverter elements) throws BadValue {
        return new ArrayText(text, separator, elements).readArray();
    }

    static String canonicalize(String text, String separator, TextConverter elements) throws BadValue {
        return DEFAULT_BOUNDS.matcher(convert(text, separator, elements)).replaceFirst("");
    }

    private String readArray() throws BadValue {
        if (scanner.hasNext() && scanner.isAtAnyOf("[")) {
            result.append(scanner.readValue('"', "=").replaceAll("\\s", "")).append('=');
            scanner.requireToken("=");
        }
        scanner.requireToken("{");
        readDimension(1);
        scanner.requireEnd();
        return elementDepth == 0 ? "{}" : result.toString();
    }

    private void readDimension(int depth) throws BadValue {
        result.append('{');
        for (boolean isFirst = true; !scanner.skipToken("}"); isFirst = false) {
            if (!isFirst) {
                scanner.requireToken(separator);
                result.append(separator);
            }
            if (depth < MAX_DIMENSIONS && scanner.skipToken("{")) {
                readDimension(depth + 1);
            } else {
                readElement(depth);
            }
        }
        result.append('}');
    }

    private void readElement(int depth) throws BadValue {
        // Before version 17, the server accepts some irregular arrays and drops their elements.
        if (elementDepth != 0 && elementDepth != depth) {
            throw scanner.createSyntaxError();
        }
        elementDepth = depth;
        String element = scanner.readNullableValue(delimiters);
        result.append(element == null ? "NULL" : LiteralScanner.quote(elements.convert(element)));
    }
}
