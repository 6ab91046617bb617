package datax.connectors.jdbc.write;

import datax.connectors.error.Excerpt;
import datax.connectors.jdbc.type.ColumnType;
import datax.connectors.row.type.FieldType.Kind;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.Numbers;
import datax.connectors.row.value.Values;
import java.io.Serializable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Rejects a key text that its column would store as the same value as another text, such as "a " in a CHAR or "01" in an integer. */
final class KeyTextValidator implements Serializable {
    private static final Pattern PADDED_TYPE = Pattern.compile("(?i)(\\w+:)?(bp|n)?char\\b.*");
    private static final Pattern ZERO_PADDED_DIGITS = Pattern.compile("0\\d+");
    private static final String ADVICE =
            ". Choose a column type that keeps such keys apart, or set \"allowKeyCollisions\": true";

    private final ColumnType type;
    private final boolean isFromDatabase;

    /** The length of the zero-padded numbers so far, or 0. Numbers that are all padded to one length are distinct. */
    private int paddedLength;

    private int minLength = Integer.MAX_VALUE;

    private KeyTextValidator(ColumnType type, boolean isFromDatabase) {
        this.type = type;
        this.isFromDatabase = isFromDatabase;
    }

    /** Null if the column keeps all texts of the source apart. {@code sourceType} is the declaration in the source database. */
    static @Nullable KeyTextValidator create(ColumnType type, @Nullable String sourceType) {
        boolean dropsSpaces = type.kind() == Kind.STRING
                && !type.isReformattedByServer()
                && type.takesAnyContent()
                && type.canonical("a ").equals("a");
        boolean isNeeded = dropsSpaces
                ? sourceType == null || !PADDED_TYPE.matcher(sourceType).matches()
                : type.kind().isNumber() && sourceType != null;
        return isNeeded ? new KeyTextValidator(type, sourceType != null) : null;
    }

    void validate(String text, Object converted) throws BadValue {
        if (converted instanceof Number) {
            validateNumber(text, converted);
            return;
        }
        // A file may hold the padded values of a column of the same type.
        if (text.endsWith(" ")
                && (isFromDatabase || text.length() != type.fieldType().precision())) {
            throw new BadValue(text, "ends in a space, which a key of the type " + type + " ignores" + ADVICE);
        }
    }

    /** All tasks in a JVM share one validator. */
    private synchronized void validateNumber(String text, Object number) throws BadValue {
        boolean isPadded = ZERO_PADDED_DIGITS.matcher(text).matches();
        if (!isPadded
                && !text.equals(Values.text(number))
                && !text.equals(
                        Numbers.stripTrailingZeros(Values.decimal(number)).toPlainString())) {
            throw new BadValue(
                    text,
                    "is the same key as " + Excerpt.of(Values.text(number)) + " in a column of the type " + type
                            + ADVICE);
        }
        int nextPaddedLength = isPadded ? Math.max(paddedLength, text.length()) : paddedLength;
        int nextMinLength = Math.min(minLength, text.length());
        if (nextMinLength < nextPaddedLength) {
            throw new BadValue(
                    text,
                    "is one of several keys with and without leading zeros, which a column of the type " + type
                            + " drops" + ADVICE);
        }
        paddedLength = nextPaddedLength;
        minLength = nextMinLength;
    }
}
