package datax.connectors.postgresql;

import datax.connectors.jdbc.type.Mapping;
import datax.connectors.jdbc.type.NumberMappings;
import datax.connectors.jdbc.type.StringMappings;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.Numbers;
import datax.connectors.row.value.Utf8;
import datax.connectors.row.value.Values;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The mappings of the numbers and texts that are particular to PostgreSQL. */
final class PostgresMappings {
    /** The server cuts a longer name, and says so only in a notice. */
    static final int MAX_NAME_BYTES = 63;

    private static final Pattern UUID_DIGITS = Pattern.compile(
            "(\\p{XDigit}{8})-?(\\p{XDigit}{4})-?(\\p{XDigit}{4})-?(\\p{XDigit}{4})-?(\\p{XDigit}{12})");
    private static final Pattern BIT_STRING = Pattern.compile("[01]*+");
    private static final int UUID_LENGTH = 36;

    private PostgresMappings() {}

    /** NaN and infinity travel as a double's. A precision below 1 stands for any number. */
    static Mapping<Number> numeric(int precision, int scale) {
        Mapping.Converter<Number> converter = value -> {
            if (isNotFinite(value)) {
                return Values.floating(value).doubleValue();
            }
            return precision < 1 ? Values.decimal(value) : Numbers.fixed(Values.decimal(value), precision, scale);
        };
        return new Mapping<>(Types.NUMERIC, PostgresMappings::readNumeric, converter, PreparedStatement::setObject);
    }

    static Mapping<Float> real() {
        return NumberMappings.real()
                .convertingBy(
                        value -> isNotFinite(value) ? Values.floating(value).floatValue() : Values.exactFloat(value));
    }

    static Mapping<Double> doublePrecision() {
        return NumberMappings.doublePrecision().convertingBy(PostgresMappings::convertDouble);
    }

    static double convertDouble(Object value) throws BadValue {
        return isNotFinite(value) ? Values.floating(value).doubleValue() : Values.exactDouble(value);
    }

    /** A length of 0 stands for any. */
    static Mapping<String> text(int length) {
        return StringMappings.text(value -> storable(StringMappings.checkedText(value, length)));
    }

    static Mapping<String> name() {
        return StringMappings.text(value -> {
            String text = storable(Values.text(value));
            if (Utf8.encode(text).length > MAX_NAME_BYTES) {
                throw new BadValue(text, "is longer than the " + MAX_NAME_BYTES + " bytes of a name");
            }
            return text;
        });
    }

    /** It gives each UUID one spelling, so that equal keys are equal here too. */
    static Mapping<String> uuid() {
        return StringMappings.text(value -> {
            String text = Values.text(value);
            Matcher digits = UUID_DIGITS.matcher(
                    text.startsWith("{") && text.endsWith("}") ? text.substring(1, text.length() - 1) : text);
            if (!digits.matches()) {
                throw new BadValue(text, "is not a UUID");
            }
            boolean standard = text.length() == UUID_LENGTH && !text.startsWith("{");
            return (standard ? text : digits.replaceFirst("$1-$2-$3-$4-$5")).toLowerCase(Locale.ROOT);
        });
    }

    /** The mapping of a type whose text the server parses. {@code converter} refuses what the server would change. */
    static Mapping<String> createParsedMapping(TextConverter converter) {
        return StringMappings.text(value -> converter.convert(storable(Values.text(value))));
    }

    /** The server would read the decimal digits of the number 10 as two bits. */
    static Mapping<String> createBitStringMapping() {
        return StringMappings.text(value -> {
            String text = Values.text(value);
            if (!BIT_STRING.matcher(text).matches() || (value instanceof Number && text.length() > 1)) {
                throw new BadValue(text, "is not a bit string. Expected text of the digits 0 and 1");
            }
            return text;
        });
    }

    static String storable(String text) throws BadValue {
        if (text.indexOf('\0') >= 0) {
            throw new BadValue(text, "holds the character NUL, which PostgreSQL cannot store in text");
        }
        return Utf8.requireWhole(text);
    }

    private static boolean isNotFinite(Object value) {
        return value instanceof String ? Numbers.isNotFinite((String) value) : !Values.isFinite(value);
    }

    private static @Nullable Object readNumeric(ResultSet row, int index) throws SQLException {
        String text = row.getString(index);
        if (text == null) {
            return null;
        }
        return Numbers.isNotFinite(text) ? (Object) Double.valueOf(text) : Numbers.parseDecimal(text);
    }
}
