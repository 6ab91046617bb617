package datax.connectors.row;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import datax.connectors.row.type.Schema;
import datax.connectors.row.value.NoValue;
import datax.connectors.row.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One change to one table. A value is null for NULL, a {@link NoValue}, or of a class that {@link Values} lists. */
public final class Row {
    // They never change. But on ARM, each object with a final field costs a memory barrier, which shows in whole jobs.
    private Origin origin;
    private long position;
    private RowKind kind;

    /** Decoded when they are first asked for, so a row belongs to one thread at a time. */
    private @Nullable Object @Nullable [] values;

    /** Null once there are values. */
    private @Nullable Utf8Fields undecoded;

    /** The row takes the array over. {@code position} is a line, an offset or a count within the origin. */
    public Row(Origin origin, long position, RowKind kind, @Nullable Object[] values) {
        this.origin = origin;
        this.position = position;
        this.kind = kind;
        this.values = values;
    }

    /** An upsert of texts, which are decoded only if someone asks for a value. */
    public Row(Origin origin, long position, Utf8Fields texts) {
        this.origin = origin;
        this.position = position;
        kind = RowKind.UPSERT;
        undecoded = texts;
    }

    public Origin origin() {
        return origin;
    }

    public long position() {
        return position;
    }

    public boolean isDelete() {
        return kind == RowKind.DELETE;
    }

    public int size() {
        return undecoded == null ? values().length : undecoded.size();
    }

    /** An undecoded row stays so, and decodes the text again each time. */
    public @Nullable Object get(int column) {
        return undecoded == null ? values()[column] : undecoded.get(column);
    }

    /** The row's own array, which must not be changed. */
    public @Nullable Object[] values() {
        if (values == null) {
            values = requireNonNull(undecoded).toArray();
            undecoded = null;
        }
        return values;
    }

    /** Its values, if they are all texts and nobody has asked for its {@link #values} yet. */
    public @Nullable Utf8Fields undecoded() {
        return undecoded;
    }

    public boolean hasAbsentValues() {
        return Arrays.asList(values()).contains(NoValue.ABSENT);
    }

    /** About the bytes of its data. */
    public long byteSize() {
        if (undecoded != null) {
            return undecoded.bytes().length;
        }
        long size = 0;
        for (Object value : values()) {
            size += Values.byteSize(value);
        }
        return size;
    }

    /** The values as text, with null where there is none. */
    public List<@Nullable String> texts() {
        List<@Nullable String> texts = new ArrayList<>();
        for (Object value : values()) {
            texts.add(value == null || value instanceof NoValue ? null : Values.text(value));
        }
        return texts;
    }

    /** Where a person finds the row: by its line or offset, or else by its key in this schema. */
    public Optional<String> place(Schema schema) {
        if (!origin.placePrefix().isEmpty()) {
            return Optional.of(origin.placePrefix() + position);
        }
        if (schema.key().isEmpty() || size() != schema.size()) {
            return Optional.empty();
        }
        List<String> names = schema.key().stream().map(schema::label).collect(toList());
        return Optional.of("key "
                + KeyText.of(
                        names,
                        schema.key().stream().<@Nullable Object>map(this::get).collect(toList())));
    }
}
