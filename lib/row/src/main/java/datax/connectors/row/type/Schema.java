package datax.connectors.row.type;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import datax.connectors.error.ErrorCode;
import datax.connectors.error.Excerpt;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** The columns of a job's rows, and which of them form the key. */
public final class Schema implements Serializable {
    /** For rows whose columns have no names. */
    public static final Schema UNKNOWN = of(Collections.emptyList());

    private final List<Field> fields;
    private final List<Integer> key;
    private final NameIndex index;

    private Schema(List<Field> fields, List<Integer> key) {
        this.fields = Collections.unmodifiableList(new ArrayList<>(fields));
        this.key = Collections.unmodifiableList(new ArrayList<>(key));
        index = new NameIndex(names());
    }

    public static Schema of(List<Field> fields) {
        return new Schema(fields, Collections.emptyList());
    }

    public Schema withKey(List<Integer> positions) {
        return new Schema(fields, positions);
    }

    public boolean isKnown() {
        return !fields.isEmpty();
    }

    public List<Field> fields() {
        return fields;
    }

    public Field field(int position) {
        return fields.get(position);
    }

    public int size() {
        return fields.size();
    }

    public List<String> names() {
        return fields.stream().map(Field::name).collect(toList());
    }

    /** The positions of the key's columns, in the key's order. Empty where there is no key. */
    public List<Integer> key() {
        return key;
    }

    /** How messages name a column, which may lie beyond the known ones. */
    public String label(int position) {
        return position < fields.size() ? fields.get(position).name() : "#" + position;
    }

    /** The position of the column with this name, or else of the only one that differs from it just in letter case. */
    public OptionalInt positionOf(String name) {
        List<Integer> found = index.positionsOf(name);
        boolean settled =
                found.size() == 1 || (!found.isEmpty() && label(found.get(0)).equals(name));
        return settled ? OptionalInt.of(found.get(0)) : OptionalInt.empty();
    }

    /** The position of a column that an option gives by name or by index. Where the columns are unknown, any index will do. */
    public int resolve(String option, String reference) {
        OptionalInt named = positionOf(reference);
        if (named.isPresent()) {
            return named.getAsInt();
        }
        if (reference.matches("\\d{1,6}") && (!isKnown() || Integer.parseInt(reference) < size())) {
            return Integer.parseInt(reference);
        }
        throw ErrorCode.OPTION.error(option + ": there is no column " + Excerpt.of(reference) + ". "
                + (isKnown()
                        ? "The columns are " + names() + ", counted from 0."
                        : "The columns have no names, so use an index or list them in column."));
    }

    /** A name that two columns share. */
    public Optional<String> repeatedName() {
        Set<String> seen = new HashSet<>();
        return names().stream().filter(name -> !seen.add(name)).findFirst();
    }

    @Override
    public String toString() {
        String columns = fields.stream().map(Field::toString).collect(joining(", "));
        return key.isEmpty() ? columns : columns + key.stream().map(this::label).collect(joining(", ", "; key ", ""));
    }
}
