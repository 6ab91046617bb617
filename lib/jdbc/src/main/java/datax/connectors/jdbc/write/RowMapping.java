package datax.connectors.jdbc.write;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.type.Mapping;
import datax.connectors.row.Origin;
import datax.connectors.row.Row;
import datax.connectors.row.type.Field;
import datax.connectors.row.type.FieldType;
import datax.connectors.row.type.FieldType.Kind;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.EmptyDates;
import datax.connectors.row.value.JobZone;
import datax.connectors.row.value.NoValue;
import datax.connectors.row.value.NumberStyle;
import datax.connectors.row.value.Values;
import datax.connectors.spi.SourceInfo;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How rows become values of the target's types. */
final class RowMapping implements Serializable {
    final ColumnMapping mapping;
    private final BitSet key = new BitSet();
    private final Map<String, String> widenings;
    private final boolean emptyAsNull;
    private final boolean emptyDateAsNull;

    /** Whether the text 0000-00-00 is a database's empty date. In a file it stands for no value. */
    private final boolean hasEmptyDateText;

    private final boolean allowJsonChanges;

    /** By column index. Null where a column needs none. */
    private final @Nullable KeyTextValidator[] keyValidators;

    /** The index of the column that must hold {@link #tenantValue}, or -1. */
    private final int tenantIndex;

    private final String tenantValue;
    private final @Nullable RowTag tag;
    private final @Nullable BinaryText binaryText;

    /** {@code widenings} has the statement for each column that is narrower than its source's, by its name. */
    RowMapping(
            TableMapping target,
            SourceInfo source,
            WriterConfig config,
            Map<String, String> widenings,
            @Nullable RowTag tag) {
        this.tag = tag;
        this.widenings = widenings;
        mapping = target.mapping;
        target.key.forEach(column -> key.set(mapping.columns.indexOf(column)));
        emptyAsNull = config.emptyAsNull;
        emptyDateAsNull = config.emptyDateAsNull;
        hasEmptyDateText = source.has(SourceInfo.Trait.HISTORY)
                || source.schema().fields().stream()
                        .anyMatch(field -> field.sqlType().isPresent());
        allowJsonChanges = config.allowJsonChanges;
        keyValidators = new KeyTextValidator[mapping.columns.size()];
        for (TableColumn column : config.allowKeyCollisions ? Collections.<TableColumn>emptyList() : target.key) {
            Optional<Field> field = mapping.findSourceField(column, source);
            if (field.flatMap(Field::type)
                    .map(type -> type.kind() == Kind.STRING)
                    .orElse(true)) {
                keyValidators[mapping.columns.indexOf(column)] = KeyTextValidator.create(
                        column.type(), field.flatMap(Field::sqlType).orElse(null));
            }
        }
        tenantIndex = config.mode == WriteMode.OVERWRITE ? mapping.columns.indexOf(target.scope.tenantColumn) : -1;
        tenantValue = target.scope.tenantValue;
        binaryText = binaryText(source, config);
    }

    /** Fails where the reader's columns already show that the job must say how to read them. */
    static void check(TableMapping target, SourceInfo source, WriterConfig config, JobZone zone) {
        boolean binaryUndecided =
                binaryText(source, config) == null && source.schema().isKnown();
        for (int i = 0; i < target.mapping.columns.size(); i++) {
            TableColumn column = target.mapping.columns.get(i);
            int position = target.mapping.positions.get(i);
            Kind kind = column.type().kind();
            source.requireConvertible(position, kind, zone);
            Optional<FieldType> given =
                    binaryUndecided ? source.schema().field(position).type() : Optional.empty();
            if (given.isPresent() && crosses(given.get().kind(), kind)) {
                throw BinaryText.notChosen(column);
            }
        }
    }

    private static @Nullable BinaryText binaryText(SourceInfo source, WriterConfig config) {
        return config.binaryText.orElse(source.has(SourceInfo.Trait.BASE64) ? BinaryText.BASE64 : null);
    }

    /** Whether text meets a binary column, or bytes a text column. */
    private static boolean crosses(Kind given, Kind target) {
        return (given == Kind.STRING && target == Kind.BYTES) || (given == Kind.BYTES && target == Kind.STRING);
    }

    Converter newConverter(JobZone zone) {
        return new Converter(zone);
    }

    /** Converts and binds the rows of one task. */
    final class Converter {
        final Mapping<?>[] mappings;
        private final Kind[] kinds =
                mapping.columns.stream().map(column -> column.type().kind()).toArray(Kind[]::new);
        private final int[] positions =
                mapping.positions.stream().mapToInt(Integer::intValue).toArray();
        private final List<TableColumn> keyColumns =
                key.stream().mapToObj(mapping.columns::get).collect(toList());
        private final BitSet blankIsNull = new BitSet();

        private final @Nullable ToLongFunction<List<Object>> tags;
        private boolean sawRightSize;

        private Converter(JobZone zone) {
            Stream<TableColumn> tagColumn = tag == null
                    ? Stream.empty()
                    : Stream.of(
                            RowTag.createColumn(mapping.columns.get(0).type().dialect()));
            mappings = Stream.concat(mapping.columns.stream(), tagColumn)
                    .map(column -> allowJsonChanges
                            ? column.type().createLenientMapping(zone)
                            : column.type().mapping(zone))
                    .toArray(Mapping<?>[]::new);
            tags = tag == null ? null : tag.createGenerator(keyColumns);

            for (int i = 0; i < kinds.length; i++) {
                blankIsNull.set(i, emptyAsNull && !mapping.columns.get(i).type().takesAnyContent());
            }
        }

        Change convert(Row row) throws BadValue {
            if (row.size() != mapping.rowSize) {
                // From the first row on, it is the job that is wrong. Later, it is the row.
                if (!sawRightSize) {
                    throw mapping.countDiffers(row.size() + " columns");
                }
                throw new BadValue("the row has " + row.size() + " columns, and not " + mapping.rowSize);
            }
            sawRightSize = true;
            @Nullable Object[] values = new Object[mappings.length];
            BitSet absent = null;
            for (int i = 0; i < kinds.length; i++) {
                Object given = row.get(positions[i]);
                if (key.get(i) || (!row.isDelete() && given != NoValue.ABSENT)) {
                    values[i] = convert(i, given, row.origin());
                } else if (!row.isDelete()) {
                    absent = absent == null ? new BitSet() : absent;
                    absent.set(i);
                }
            }
            if (key.isEmpty() && (absent != null || row.isDelete())) {
                throw new BadValue("it is a delete or lacks values, and only writeMode \"upsert\" can apply such a row")
                        .needingOption();
            }
            if (tenantIndex >= 0) {
                requireTenant(values[tenantIndex]);
            }
            List<Object> keyValues = key.isEmpty() ? Collections.emptyList() : selectKey(values);
            if (tags != null) {
                values[kinds.length] = tags.applyAsLong(keyValues);
            }
            return new Change(
                    row,
                    values,
                    key.isEmpty() ? RowKey.NONE : new RowKey(row.origin().table(), keyColumns, keyValues),
                    absent);
        }

        private void requireTenant(@Nullable Object value) throws BadValue {
            TableColumn column = mapping.columns.get(tenantIndex);
            Object plainValue = value instanceof String ? column.type().canonical((String) value) : value;
            if (!Objects.equals(
                    plainValue, mappings[tenantIndex].convert(column.type().canonical(tenantValue)))) {
                throw new BadValue(
                                String.valueOf(value),
                                "is not " + tenantValue
                                        + ", whose rows the job overwrites. To replace other rows, set overwriteWhere")
                        .inColumn(column.name());
            }
        }

        private @Nullable Object convert(int index, @Nullable Object given, Origin origin) throws BadValue {
            try {
                Object adapted = given == null ? null : adapt(index, given, origin.numberStyle(positions[index]));
                Object value = mappings[index].convert(adapted);
                if (value == null && adapted == NoValue.EMPTY_DATE && !emptyDateAsNull) {
                    throw new BadValue(
                            "it is an empty date or a date of zeros, which this column type cannot store. To store NULL instead, set \"emptyAsNull\": true");
                }
                KeyTextValidator validator = keyValidators[index];
                if (validator != null && value != null && given instanceof String) {
                    validator.validate((String) given, value);
                }
                if (value == null && (key.get(index) || !takesNull(mapping.columns.get(index)))) {
                    throw new BadValue(key.get(index) ? "NULL cannot be part of a key" : "NULL is not allowed");
                }
                return value;
            } catch (BadValue e) {
                String column = mapping.columns.get(index).name();
                String widening = given == null ? null : widenings.get(column);
                BadValue fault = widening == null
                        ? e
                        : e.withAdvice("The source's column is wider. Set \"alterTable\": true, or run: " + widening);
                throw fault.showing(given).inColumn(column);
            }
        }

        /** An upsert would give a row that exists a new number. */
        private boolean takesNull(TableColumn column) {
            return column.isNullable() || (column.isNumbered() && key.isEmpty());
        }

        /** Applies what the job and the file say of text. */
        private @Nullable Object adapt(int index, Object given, NumberStyle numbers) throws BadValue {
            Kind kind = kinds[index];
            if (given instanceof byte[]) {
                return kind == Kind.STRING ? binaryText(index).encode((byte[]) given) : given;
            }
            if (!(given instanceof String)) {
                return given == NoValue.ABSENT ? null : given;
            }
            if (hasEmptyDateText && kind.isDateOrTime() && EmptyDates.isEmptyDateText(given)) {
                return NoValue.EMPTY_DATE;
            }
            if (blankIsNull.get(index) && Values.standsForNull(given, kind)) {
                return null;
            }
            return kind == Kind.BYTES ? binaryText(index).decode((String) given) : numbers.plainFor(kind, given);
        }

        private BinaryText binaryText(int index) {
            if (binaryText == null) {
                throw BinaryText.notChosen(mapping.columns.get(index));
            }
            return binaryText;
        }

        private List<Object> selectKey(@Nullable Object[] values) {
            List<Object> parts = new ArrayList<>(key.cardinality());
            for (int i = key.nextSetBit(0); i >= 0; i = key.nextSetBit(i + 1)) {
                parts.add(requireNonNull(values[i]));
            }
            return parts;
        }
    }
}
