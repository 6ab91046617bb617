package datax.connectors.postgresql;

import static java.util.Objects.requireNonNull;

import datax.connectors.jdbc.type.Mapping;
import datax.connectors.row.value.BadValue;

/** Maps the text of a value to other text. */
interface TextConverter {
    String convert(String text) throws BadValue;

    /** Converts text as a column with this mapping would. */
    static TextConverter fromMapping(Mapping<?> mapping) {
        return text -> PostgresText.of(requireNonNull(mapping.convert(text)));
    }
}
