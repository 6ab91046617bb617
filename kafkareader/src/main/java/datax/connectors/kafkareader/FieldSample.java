package datax.connectors.kafkareader;

import static java.util.stream.Collectors.toList;

import datax.connectors.error.ErrorCode;
import datax.connectors.format.FieldPath;
import datax.connectors.format.Struct;
import datax.connectors.row.type.Field;
import datax.connectors.row.value.BadValue;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields of some rows, from which the writer learns the columns before any row moves. */
final class FieldSample {
    private static final int MAX_FIELDS = 10_000;
    private static final int MAX_EXAMPLE_PATHS = 100;

    private final boolean hasTypes;

    private final List<FieldPath> nestedPicks;
    private final @Nullable FieldPath exploded;
    private final Map<String, Field> fields = new LinkedHashMap<>();
    private final Map<FieldPath, Field> nested = new LinkedHashMap<>();
    private Set<FieldPath> pathsToOpen;
    private int rows;
    private int emptyRows;
    private boolean looseOrder;

    /** The paths one level below the fields of the first row. The row itself would retain its whole message. */
    private final List<String> examplePaths = new ArrayList<>();

    /** {@code picks} are the job's names, which may lead into nested fields. Those of the {@code exploded} list are all kept. */
    FieldSample(boolean hasTypes, List<String> picks, @Nullable FieldPath exploded) {
        this.hasTypes = hasTypes;
        this.exploded = exploded;
        nestedPicks = picks.stream()
                .map(FieldPath::parse)
                .filter(FieldPath::isNested)
                .map(FieldPath::asListed)
                .collect(toList());
        pathsToOpen = parentsOf(nestedPicks.stream());
    }

    /** Returns the row's fields. */
    List<Field> add(Struct row) throws BadValue {
        List<Field> own = row.fields();
        if (own.isEmpty()) {
            emptyRows++;
            return own;
        }
        List<String> names = own.stream().map(Field::name).collect(toList());
        Set<String> present = new HashSet<>(names);
        fields.replaceAll((name, field) -> present.contains(name) ? field : field.withNullable(true));
        own.forEach(field -> fields.merge(
                field.name(),
                field.withNullable(field.isNullable() || (rows > 0 && !fields.containsKey(field.name()))),
                Field::grownTo));
        looseOrder |= !names.equals(fields.keySet().stream().limit(own.size()).collect(toList()));
        if (fields.size() > MAX_FIELDS) {
            throw ErrorCode.OPTION.error("column: the messages have more than " + MAX_FIELDS
                    + " different fields. List the fields that the job should read.");
        }
        addNested(row);
        if (rows == 0) {
            addExamplePaths(row, names);
        }
        rows++;
        return own;
    }

    /** Whether some row could be read, with fields or without. */
    boolean hasRows() {
        return rows + emptyRows > 0;
    }

    List<Field> fields() {
        return new ArrayList<>(fields.values());
    }

    /** The fields of the exploded list's elements. */
    List<Field> elementFields() {
        return nested.entrySet().stream()
                .filter(entry -> entry.getKey().parent().equals(exploded))
                .map(Map.Entry::getValue)
                .filter(field -> !field.name().equals(FieldPath.ANY_ELEMENT))
                .collect(toList());
    }

    /** Whether a field has different positions in different rows. */
    boolean hasLooseOrder() {
        return looseOrder;
    }

    /** A field by its name, or by one of the paths that were sampled. */
    Optional<Field> field(String name) {
        return Optional.ofNullable(
                fields.getOrDefault(name, nested.get(FieldPath.parse(name).asListed())));
    }

    /** For a message: the fields, those along the job's paths, and those one level down in one of the rows. */
    Set<String> knownPaths() {
        Set<String> paths = new LinkedHashSet<>(fields.keySet());
        nested.keySet().forEach(path -> paths.add(path.toString()));
        paths.addAll(examplePaths);
        return paths;
    }

    private void addExamplePaths(Struct row, List<String> names) {
        for (String name : names.subList(0, Math.min(names.size(), MAX_EXAMPLE_PATHS))) {
            FieldPath outer = FieldPath.of(name);
            try {
                row.fieldsWithin(outer).stream()
                        .limit(MAX_EXAMPLE_PATHS)
                        .forEach(inner ->
                                examplePaths.add(outer.child(inner.name()).toString()));
            } catch (BadValue e) {
                // The paths are only suggestions in an error message.
            }
        }
    }

    private void addNested(Struct row) throws BadValue {
        for (FieldPath parent : pathsToOpen) {
            for (Field field : row.fieldsWithin(parent)) {
                FieldPath path = parent.child(field.name());
                if (nested.size() < MAX_FIELDS || nestedPicks.contains(path)) {
                    nested.merge(path, field, Field::widenedTo);
                }
            }
        }
        // Where messages state no types, a field that was seen once has no more to tell.
        if (!hasTypes && !pathsToOpen.isEmpty()) {
            pathsToOpen = parentsOf(nestedPicks.stream().filter(pick -> !nested.containsKey(pick)));
        }
    }

    private Set<FieldPath> parentsOf(Stream<FieldPath> paths) {
        Set<FieldPath> parents = paths.map(FieldPath::parent).collect(Collectors.toCollection(HashSet::new));
        if (exploded != null) {
            parents.add(exploded);
        }
        return parents;
    }
}
