package datax.connectors.kafkawriter;

import static java.util.stream.Collectors.toList;

import datax.connectors.error.ErrorCode;
import datax.connectors.format.Format;
import datax.connectors.row.Row;
import datax.connectors.row.Utf8Fields;
import datax.connectors.row.Utf8Text;
import datax.connectors.row.type.Field;
import datax.connectors.row.type.FieldType;
import datax.connectors.row.type.FieldType.Kind;
import datax.connectors.row.type.Schema;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.Conversion;
import datax.connectors.row.value.EmptyDates;
import datax.connectors.row.value.JobZone;
import datax.connectors.row.value.NoValue;
import datax.connectors.row.value.WallClock;
import datax.connectors.spi.NamedColumns;
import datax.connectors.spi.SourceInfo;
import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The names and types that rows have on their way into messages. */
final class RowShape implements Serializable {
    private static final Logger LOG = LoggerFactory.getLogger(RowShape.class);

    private final Schema schema;
    private final BitSet converted = new BitSet();
    private final boolean fixedWidth;
    private final boolean keepsNames;
    private final boolean vacant;
    private final boolean emptyAsNull;

    /** Null if the format has no schema. */
    private final @Nullable String typedFormatName;

    RowShape(SourceInfo source, List<Field> listed, Format format, boolean emptyAsNull, JobZone zone) {
        this.emptyAsNull = emptyAsNull;
        typedFormatName = format.hasTypes() ? format.name() : null;
        Schema reader = source.schema();
        schema = NamedColumns.over(reader, listed);
        keepsNames = format.hasNames() && NamedColumns.standsForAll(listed);
        fixedWidth = format.hasNames() || !NamedColumns.standsForAll(listed);
        if (!NamedColumns.standsForAll(listed)) {
            checkAgainst(reader);
            if (source.width() > listed.size()) {
                throw ErrorCode.OPTION.error("column: the option lists " + schema.names() + ", and the reader gives "
                        + source.width() + " columns. List a name for each of them.");
            }
            IntStream.range(0, listed.size())
                    .filter(i -> listed.get(i).type().isPresent())
                    .forEach(converted::set);
            converted.stream()
                    .forEach(i -> source.requireConvertible(
                            i, schema.field(i).type().get().kind(), zone));
        }
        List<String> untyped = schema.fields().stream()
                .filter(field -> format.hasTypes() && !field.type().isPresent())
                .map(Field::name)
                .collect(toList());
        vacant = source.has(SourceInfo.Trait.EMPTY) && (!schema.isKnown() || !untyped.isEmpty());
        if (format.hasNames() && !vacant) {
            if (!schema.isKnown() || !untyped.isEmpty()) {
                source.explainMissingColumns();
            }
            checkNames(format.name());
            checkTypes(format.name(), untyped);
        }
        if (format.hasTypes()) {
            converted.set(0, schema.size());
        }
    }

    private static void checkTypes(String format, List<String> untyped) {
        if (!untyped.isEmpty()) {
            throw ErrorCode.OPTION.error("column: format " + format
                    + " needs a type for each column, and the reader gives none for "
                    + untyped + ". List all columns, and give these columns a type, as in \"column\": [{\"name\": \""
                    + untyped.get(0) + "\", \"type\": \"decimal(15,2)\"}].");
        }
    }

    private void checkAgainst(Schema reader) {
        String lists = "the option lists " + schema.names() + ", and the reader gives " + reader.names() + ". ";
        NamedColumns.requireSameOrder(reader, schema.names());
        if (schema.size() < reader.size()) {
            throw ErrorCode.OPTION.error("column: " + lists
                    + "It must name all the reader's columns in their order. To pick or reorder them,"
                    + " use the reader's column option.");
        }
        if (reader.isKnown() && schema.size() > reader.size()) {
            LOG.warn("column: {}The job works only if a transformer adds the missing columns.", lists);
        }
    }

    private void checkNames(String format) {
        if (!schema.isKnown()) {
            throw ErrorCode.OPTION.error(
                    "column: format " + format + " needs a name for each column, and the reader gives none. List them,"
                            + " as in \"column\": [\"id\", \"name\"], or read a file's header with csvreader and \"skipHeader\": true.");
        }
        schema.repeatedName().ifPresent(name -> {
            throw ErrorCode.OPTION.error("column: two columns are named " + name + ". List a different name for each.");
        });
    }

    /** Whether messages carry the reader's own names. */
    boolean keepsNames() {
        return keepsNames;
    }

    /** Whether there are no rows, and too little is known of their columns to lay out a message. */
    boolean isVacant() {
        return vacant;
    }

    Schema schema() {
        return schema;
    }

    /** Whether the column is known to hold wall-clock times. */
    boolean needsZoneForInstant(int position) {
        return position < schema.size()
                && schema.field(position)
                        .type()
                        .filter(type -> type.needsZoneFor(Kind.TIMESTAMPTZ))
                        .isPresent();
    }

    boolean convertsNoColumn() {
        return converted.isEmpty();
    }

    boolean convertsAllColumns() {
        return schema.isKnown() && converted.cardinality() == schema.size();
    }

    Shaper newShaper(JobZone zone) {
        return new Shaper(zone);
    }

    /** Only a text field can store an empty date. */
    private String encodeEmptyDate(int columnIndex) throws BadValue {
        if (typedFormatName != null && schema.field(columnIndex).type().get().kind() != Kind.STRING) {
            throw EmptyDates.createError("format " + typedFormatName).inColumn(schema.label(columnIndex));
        }
        return EmptyDates.TEXT;
    }

    /** Converts the rows of one task. */
    final class Shaper {
        private final @Nullable Conversion[] conversions = new Conversion[schema.size()];

        private boolean sawRightSize;

        private Shaper(JobZone zone) {
            for (int i = 0; i < conversions.length; i++) {
                FieldType type = schema.field(i).type().orElse(null);
                // Stock readers send a plain date or time as a timestamp, so there the reader's own type applies too.
                if (type != null && (converted.get(i) || type.kind() == Kind.DATE || type.kind() == Kind.TIME)) {
                    conversions[i] = Conversion.to(type, zone);
                }
            }
        }

        /** The row's values, with null where there is none. */
        @Nullable
        Object[] valuesOf(Row row) throws BadValue {
            checkSize(row);
            // Most rows need no change, and so no copy.
            @Nullable Object[] given = row.values();
            @Nullable Object[] values = given;
            for (int i = 0; i < values.length; i++) {
                Object value = convert(given[i], row, i);
                if (value != given[i]) {
                    values = values == given ? given.clone() : values;
                    values[i] = value;
                }
            }
            return values;
        }

        /** Gives the values of an undecoded row. Each text stays a {@link Utf8Text} unless it is converted or {@code needed} as a string. */
        @Nullable
        Object[] valuesOf(Row row, Utf8Fields texts, boolean[] needed) throws BadValue {
            checkSize(row);
            @Nullable Object[] values = new Object[texts.size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = needed[i] || converted.get(i) ? convert(texts.get(i), row, i) : texts.undecoded(i);
            }
            return values;
        }

        void checkSize(Row row) throws BadValue {
            if (vacant) {
                throw new BadValue("the reader sent a row although it had reported that it has no rows");
            }
            if (fixedWidth && row.size() != conversions.length) {
                BadValue fault = new BadValue("the row has " + row.size() + " columns, but there are " + schema.size()
                        + " names: " + schema.names());
                // From the first row on, it is more likely the job that is wrong.
                throw sawRightSize ? fault : fault.needingOption();
            }
            sawRightSize = true;
        }

        private @Nullable Object convert(@Nullable Object value, Row row, int position) throws BadValue {
            if (value == NoValue.ABSENT && !row.isDelete()) {
                throw new BadValue(
                                "the source has not sent the value, and a message could only hold NULL in its place. Have the source send whole rows, or leave the column out")
                        .inColumn(schema.label(position));
            }
            if (value instanceof NoValue) {
                return value == NoValue.EMPTY_DATE && !emptyAsNull ? encodeEmptyDate(position) : null;
            }
            Conversion conversion = position < conversions.length ? conversions[position] : null;
            // A transformer may have changed the column, and then the reader's type no longer describes it.
            if (conversion == null || (!converted.get(position) && !(value instanceof WallClock))) {
                return value;
            }
            try {
                return conversion.apply(value, row.origin().numberStyle(position));
            } catch (BadValue e) {
                throw e.inColumn(schema.label(position));
            }
        }
    }
}
