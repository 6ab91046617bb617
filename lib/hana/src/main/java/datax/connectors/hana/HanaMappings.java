package datax.connectors.hana;

import datax.connectors.jdbc.type.Mapping;
import datax.connectors.jdbc.type.NumberMappings;
import datax.connectors.jdbc.type.StringMappings;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.Numbers;
import datax.connectors.row.value.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The mappings of the numbers and texts that are particular to HANA. */
final class HanaMappings {
    private HanaMappings() {}

    /** A length of 0 stands for any. */
    static Mapping<String> text(int length) {
        return StringMappings.text(value -> StringMappings.checkedText(value, length))
                .readingBy(HanaMappings::readText);
    }

    static Mapping<BigDecimal> floatingDecimal(int digits, int minScale, int maxScale) {
        return NumberMappings.decimal(value -> {
            BigDecimal number = Values.decimal(value);
            if (number.precision() > digits || number.scale() > maxScale || number.scale() < minScale) {
                BigDecimal shortest = Numbers.stripTrailingZeros(number);
                number = shortest.setScale(Math.max(shortest.scale(), minScale), RoundingMode.UNNECESSARY);
            }
            if (number.precision() > digits || number.scale() > maxScale) {
                throw new BadValue(Values.text(value), "does not fit a floating decimal of " + digits + " digits");
            }
            return number;
        });
    }

    /** A vector travels as text such as {@code [1.0,2.5]}. A dimension of 0 stands for any. */
    static Mapping<String> vector(int dimension) {
        return new Mapping<>(
                Types.NVARCHAR,
                ResultSet::getString,
                value -> checkedVector(Values.text(value).trim(), dimension),
                PreparedStatement::setString);
    }

    private static String checkedVector(String text, int dimension) throws BadValue {
        if (!text.startsWith("[") || !text.endsWith("]")) {
            throw new BadValue(text, "is not a vector such as [1.0,2.5]");
        }
        String[] elements = text.substring(1, text.length() - 1).split(",", -1);
        if (dimension > 0 && elements.length != dimension) {
            throw new BadValue(text, "has " + elements.length + " elements, and not " + dimension);
        }
        StringJoiner vector = new StringJoiner(",", "[", "]");
        for (String element : elements) {
            vector.add(Float.toString(Numbers.exactFloat(Numbers.decimal(element))));
        }
        return vector.toString();
    }

    private static @Nullable String readText(ResultSet row, int index) throws SQLException, BadValue {
        try {
            return row.getString(index);
        } catch (RuntimeException e) {
            if (!e.getClass().getSimpleName().equals("Cesu8ConversionException")) {
                throw e;
            }
            throw new BadValue(
                    "the stored bytes are not valid text. To read the raw bytes, select TO_BINARY of the column");
        }
    }
}
