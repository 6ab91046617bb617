package datax.connectors.csvreader;

import datax.connectors.error.Excerpt;
import datax.connectors.options.Option;
import datax.connectors.options.OptionTable;
import datax.connectors.options.OptionType;
import datax.connectors.options.OptionTypes;
import datax.connectors.options.Options;
import datax.connectors.row.type.FieldType;
import datax.connectors.row.type.FieldType.Kind;
import datax.connectors.row.type.TypeNames;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.Conversion;
import datax.connectors.row.value.DatePattern;
import datax.connectors.row.value.JobZone;
import datax.connectors.row.value.NumberStyle;
import datax.connectors.row.value.Values;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** One entry of the option {@code column}: where its text comes from, and what type it gets. */
final class ColumnChoice implements Serializable {
    /** Makes a value of a field's text. Null is NULL in both. */
    interface Converter {
        @Nullable
        Object convert(@Nullable String text) throws BadValue;
    }

    private static final FieldType STRING = FieldType.of(Kind.STRING);

    private static final Option<Integer> INDEX = Option.of("index", OptionTypes.integer(0, RowScanner.MAX_FIELDS - 1))
            .means("The position of the field in the row. The first field is 0.");
    private static final Option<String> NAME = Option.of("name", OptionTypes.NAME)
            .means(
                    "The name of the column. If the entry has no `index` or `value`, the column gets the field that has this name in the header row.");
    private static final Option<String> VALUE =
            Option.of("value", OptionTypes.TEXT).means("A constant value that the column gets in every row.");
    private static final Option<FieldType> TYPE =
            Option.of("type", OptionTypes.FIELD_TYPE).orElse("string").means("The column's type.");
    private static final Option<String> FORMAT = Option.of("format", OptionTypes.NAME)
            .means("The [pattern](#dates) in which the file writes a date or a time, such as `dd/MM/yyyy`.");
    private static final OptionTable MEMBERS = OptionTable.of(INDEX, NAME, VALUE, TYPE, FORMAT)
            .rule(entry -> entry.refuseIf(
                    entry.isSet(INDEX) && entry.isSet(VALUE),
                    VALUE,
                    "cannot be used together with index. Remove one of the two"))
            .rule(entry -> entry.refuseIf(
                    !entry.isSet(INDEX) && !entry.isSet(VALUE) && !entry.isSet(NAME),
                    INDEX,
                    "is missing. Give index, name or value"))
            .rule(ColumnChoice::checkFormat);

    static final OptionType<ColumnChoice> OPTION_TYPE = OptionTypes.NAME
            .map(name -> new ColumnChoice(null, name, null, null, null))
            .orObject(OptionTypes.object(MEMBERS)
                    .map(entry -> new ColumnChoice(
                            entry.find(INDEX).orElse(null),
                            entry.find(NAME).orElse(null),
                            entry.find(VALUE).orElse(null),
                            entry.isSet(TYPE) ? entry.get(TYPE) : null,
                            entry.find(FORMAT).orElse(null))));

    final @Nullable Integer index;
    final @Nullable String name;
    final @Nullable String constant;
    /** Whether the job states the type. */
    final boolean typed;

    private final FieldType declared;
    private final @Nullable String format;

    private ColumnChoice(
            @Nullable Integer index,
            @Nullable String name,
            @Nullable String constant,
            @Nullable FieldType declared,
            @Nullable String format) {
        this.index = index;
        this.name = name;
        this.constant = constant;
        this.declared = declared == null ? STRING : declared;
        typed = declared != null;
        this.format = format;
    }

    static ColumnChoice textAt(int index) {
        return new ColumnChoice(index, null, null, null, null);
    }

    private static void checkFormat(Options entry) {
        boolean temporal = entry.get(TYPE).kind().isDateOrTime();
        entry.warnIf(entry.isSet(FORMAT) && !temporal, FORMAT, "has no effect, since the type is not a date or time");
        if (entry.isSet(FORMAT) && temporal) {
            try {
                DatePattern.compile(entry.get(FORMAT));
            } catch (IllegalArgumentException e) {
                entry.refuseIf(true, FORMAT, Excerpt.of(entry.get(FORMAT)) + " " + e.getMessage());
            }
        }
    }

    boolean isAll() {
        return index == null && constant == null && "*".equals(name);
    }

    boolean isByName() {
        return index == null && constant == null && !isAll();
    }

    FieldType type() {
        return TypeNames.inTextFile(declared, format);
    }

    boolean isText() {
        return declared.kind() == Kind.STRING;
    }

    boolean takesAnyText() {
        return declared.equals(STRING);
    }

    /** DataX's own writers get each {@code date} of a text file with a time of day. */
    Kind stockKind() {
        return declared.kind() == Kind.DATE ? Kind.TIMESTAMP : declared.kind();
    }

    /** For a file that writes this column's numbers in this style. */
    Converter converter(JobZone zone, NumberStyle numbers) {
        if (takesAnyText()) {
            return text -> text;
        }
        Conversion conversion = Conversion.to(type(), zone);
        if (format == null || !declared.kind().isDateOrTime()) {
            return text -> conversion.apply(text, numbers);
        }
        DatePattern pattern = DatePattern.compile(format);
        Kind kind = type().kind();
        return text -> {
            try {
                return text == null || Values.standsForNull(text, kind)
                        ? null
                        : conversion.apply(pattern.parse(text.trim()));
            } catch (BadValue e) {
                throw e.showing(text);
            }
        };
    }
}
