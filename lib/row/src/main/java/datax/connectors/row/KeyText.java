package datax.connectors.row;

import datax.connectors.error.Excerpt;
import datax.connectors.row.value.EmptyDates;
import datax.connectors.row.value.NoValue;
import datax.connectors.row.value.Values;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Shows a row's key in a message, as in {@code client="100", id="7"}. */
public final class KeyText {
    private KeyText() {}

    /** It leaves out the values that are absent. */
    public static String of(List<String> names, List<@Nullable Object> values) {
        StringJoiner text = new StringJoiner(", ");
        for (int i = 0; i < values.size(); i++) {
            Object value = values.get(i);
            if (value != NoValue.ABSENT) {
                text.add(names.get(i) + "="
                        + (value == null
                                ? "NULL"
                                : Excerpt.of(value == NoValue.EMPTY_DATE ? EmptyDates.TEXT : Values.text(value))));
            }
        }
        return text.toString();
    }
}
