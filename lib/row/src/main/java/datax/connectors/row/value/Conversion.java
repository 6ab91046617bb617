package datax.connectors.row.value;

import datax.connectors.row.type.FieldType;
import datax.connectors.row.type.FieldType.Kind;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Gives values a declared type. Choose one per column when a task starts. */
public final class Conversion {
    private interface Step {
        Object apply(Object value) throws BadValue;
    }

    private final Kind kind;
    private final Step step;

    private Conversion(Kind kind, Step step) {
        this.kind = kind;
        this.step = step;
    }

    public static Conversion to(FieldType type, JobZone zone) {
        return new Conversion(type.kind(), stepTo(type, zone));
    }

    /** The value in this type. NULL and absent values stay so, and blank text is NULL in every type but text and bytes. */
    public @Nullable Object apply(@Nullable Object value) throws BadValue {
        return apply(value, NumberStyle.PLAIN);
    }

    /** Likewise, where text writes its numbers in this style. */
    public @Nullable Object apply(@Nullable Object value, NumberStyle style) throws BadValue {
        if (value == null || value instanceof NoValue) {
            return Values.isNull(value) ? null : value;
        }
        if (kind != Kind.STRING && kind != Kind.BYTES && Values.standsForNull(value, kind)) {
            return null;
        }
        try {
            return step.apply(style.plainFor(kind, value));
        } catch (BadValue e) {
            throw e.showing(value);
        }
    }

    private static Step stepTo(FieldType type, JobZone zone) {
        switch (type.kind()) {
            case STRING:
                return value -> text(Values.text(value), type.precision());
            case BOOLEAN:
                return Values::bool;
            case SHORT:
                return value -> Values.integer(value, Short.MIN_VALUE, Short.MAX_VALUE);
            case INT:
                return value -> Values.integer(value, Integer.MIN_VALUE, Integer.MAX_VALUE);
            case LONG:
                return Values::integer;
            case DECIMAL:
                return type.isFixedDecimal()
                        ? value -> Numbers.fixed(Values.decimal(value), type.precision(), type.scale())
                        : Values::decimal;
            case FLOAT:
            case DOUBLE:
                // Only a target that stores binary floating point checks whether the digits fit.
                return Values::floating;
            case DATE:
            case TIME:
            case TIMESTAMP:
                return value -> Values.wallClock(value, zone).as(type.kind()).withinFraction(type.scale());
            case TIMESTAMPTZ:
                return value -> instant(Values.instant(value, zone), type.scale());
            case BYTES:
                return value -> bytes(Values.bytes(value), type.precision());
        }
        throw new AssertionError(type);
    }

    private static String text(String text, int maxLength) throws BadValue {
        if (maxLength > 0 && Values.isLongerThan(text, maxLength)) {
            throw new BadValue(text, "is longer than " + maxLength + " characters");
        }
        return text;
    }

    private static byte[] bytes(byte[] bytes, int maxLength) throws BadValue {
        if (maxLength > 0 && bytes.length > maxLength) {
            throw new BadValue(Values.text(bytes), "is longer than " + maxLength + " bytes");
        }
        return bytes;
    }

    /** In UTC, an instant has the limits of a timestamp. */
    private static Instant instant(Instant instant, int fractionDigits) throws BadValue {
        JobZone.UTC.wallClock(instant).withinFraction(fractionDigits);
        return instant;
    }
}
