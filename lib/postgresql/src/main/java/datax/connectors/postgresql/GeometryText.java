package datax.connectors.postgresql;

import static java.util.stream.Collectors.joining;

import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.Numbers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Converts the coordinates of the geometric types, which the server stores as doubles. */
final class GeometryText {
    private static final Pattern COORDINATE = Pattern.compile("[^\\s,()\\[\\]<>{}]++");

    private GeometryText() {}

    static String convert(String text, String typeName) throws BadValue {
        if (typeName.equals("line") && !text.trim().startsWith("{")) {
            throw new BadValue(
                    text, "is not a line of the form {A,B,C}. The server would compute and round those numbers");
        }
        parseCoordinates(text);
        return text;
    }

    /** The server stores the upper right corner of a box first. Brackets matter only in that they mark a path as open. */
    static String canonicalize(String text, String typeName) throws BadValue {
        List<Double> coordinates = parseCoordinates(text);
        if (typeName.equals("box") && coordinates.size() == 4) {
            for (int axis = 0; axis < 2; axis++) {
                if (coordinates.get(axis).compareTo(coordinates.get(axis + 2)) < 0) {
                    Collections.swap(coordinates, axis, axis + 2);
                }
            }
        }
        boolean isOpen = typeName.equals("path") && text.contains("[");
        return coordinates.stream()
                .map(Numbers::shortest)
                .collect(joining(",", isOpen ? "[" : "(", isOpen ? "]" : ")"));
    }

    private static List<Double> parseCoordinates(String text) throws BadValue {
        List<Double> coordinates = new ArrayList<>();
        for (Matcher coordinate = COORDINATE.matcher(text); coordinate.find(); ) {
            // Adding zero turns -0 into 0.
            coordinates.add(PostgresMappings.convertDouble(coordinate.group()) + 0.0);
        }
        return coordinates;
    }
}
