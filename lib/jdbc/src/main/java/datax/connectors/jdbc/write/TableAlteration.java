package datax.connectors.jdbc.write;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import datax.connectors.error.ErrorCode;
import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.type.ColumnType;
import datax.connectors.row.type.Field;
import datax.connectors.row.type.FieldType;
import datax.connectors.row.type.FieldType.Kind;
import datax.connectors.row.type.Schema;
import datax.connectors.spi.NamedColumns;
import datax.connectors.spi.SourceInfo;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How a table would have to change to hold its source's rows as they are now. It only ever adds and widens columns. */
final class TableAlteration {
    private final Session session;
    private final Table table;
    private final SourceInfo source;
    private final List<TableColumn> added = new ArrayList<>();
    private final Map<TableColumn, TableColumn> widened = new HashMap<>();
    private final Map<String, String> wideningsByColumn = new LinkedHashMap<>();
    /** The differences that it does not undo. */
    private final List<String> conflicts = new ArrayList<>();

    private TableAlteration(Session session, Table table, SourceInfo source) {
        this.session = session;
        this.table = table;
        this.source = source;
    }

    static TableAlteration of(Session session, Table table, SourceInfo source, WriterConfig config) {
        TableAlteration alteration = new TableAlteration(session, table, source);
        if (!table.isView()) {
            alteration.compare(NamedColumns.over(source.schema(), config.columns), config);
        }
        return alteration;
    }

    private void compare(Schema schema, WriterConfig config) {
        boolean listed = !NamedColumns.standsForAll(config.columns);
        List<Optional<TableColumn>> targets = schema.names().stream()
                .map(name -> listed ? table.find(name) : ColumnMapping.named(table, name))
                .collect(toList());
        // With no name in common, this is the wrong table, or one that goes by position.
        if (targets.stream().noneMatch(Optional::isPresent)) {
            return;
        }
        List<String> newNames = targets.contains(Optional.empty())
                ? NewTable.namesOf(schema, listed, session.dialect())
                : schema.names();
        Map<String, ColumnType> keyTypes = designKeyTypes(schema, targets);
        for (int i = 0; i < schema.size(); i++) {
            if (targets.get(i).isPresent()) {
                TableColumn column = targets.get(i).get();
                compare(
                        schema.field(i),
                        column,
                        table.primaryKey().contains(column)
                                ? keyTypes.get(column.name())
                                : designType(schema.field(i), column).orElse(null));
            } else {
                add(schema.field(i), newNames.get(i));
            }
        }
        if (config.mode == WriteMode.UPSERT && !config.keyColumns.isPresent()) {
            compareKeys(schema, targets);
        }
        if (!listed && schema.fields().stream().allMatch(this::isPresentDefinition)) {
            findDropped(targets.stream()
                    .filter(Optional::isPresent)
                    .map(Optional::get)
                    .collect(toSet()));
        }
    }

    /** The types that a new table's key would have, by column name. Together they fit an index. */
    private Map<String, ColumnType> designKeyTypes(Schema schema, List<Optional<TableColumn>> targets) {
        List<TableColumn> key = new ArrayList<>();
        for (int i = 0; i < schema.size(); i++) {
            Field field = schema.field(i);
            targets.get(i)
                    .filter(table.primaryKey()::contains)
                    .flatMap(column -> designType(field, column).map(column::withType))
                    .ifPresent(key::add);
        }
        Map<String, ColumnType> types = new HashMap<>();
        session.dialect()
                .types()
                .withinRowLimit(key, key.stream().map(TableColumn::name).collect(toList()))
                .forEach(column -> types.put(column.name(), column.type()));
        return types;
    }

    /** The type that an existing column needs for the field. The column keeps its collation. */
    private Optional<ColumnType> designType(Field field, TableColumn column) {
        return typeFor(field.withCollation(null), table.primaryKey().contains(column))
                .map(type -> type.withCollation(column.type().getCollation().orElse(null)));
    }

    /** The new column takes NULL, since the table's rows have no value for it. */
    private void add(Field field, String name) {
        Optional<ColumnType> type = typeFor(field, false);
        if (type.isPresent()) {
            List<TableColumn> column = Collections.singletonList(TableColumn.of(name, type.get(), true));
            added.addAll(session.dialect().types().adaptToServer(session, column, Collections.emptyList()));
        } else {
            conflicts.add("the source has the new column " + field + ", but gives no type for it that "
                    + session.dialect().title() + " supports");
        }
    }

    private void compare(Field field, TableColumn column, @Nullable ColumnType needed) {
        if (needed == null || !column.type().isSupported() || column.isGenerated()) {
            return;
        }
        ColumnType declared = needed.withCollation(null);
        TypeChange change = changeOf(field, column.type().fieldType(), declared.fieldType());
        // A change event does not tell a TINYINT from a SMALLINT, so only a different kind counts there.
        boolean isTypeCertain = field.sqlType().isPresent() || change == TypeChange.OTHER_TYPE;
        Optional<String> widening =
                change == TypeChange.WIDER || (isTypeCertain && column.type().isNarrowerThan(declared))
                        ? session.dialect().writes().widen(session, table.name(), column, declared)
                        : Optional.empty();
        if (widening.isPresent()) {
            wideningsByColumn.put(column.name(), widening.get());
            widened.put(column, column.withType(needed));
        } else if (change != TypeChange.NONE) {
            conflicts.add(column.quoted() + " is " + column.type() + " in the table, and the source's " + field
                    + " would make it " + declared);
        }
    }

    /** A file or a plain message states its types only roughly, and an old message may have an earlier, narrower one. */
    private TypeChange changeOf(Field field, FieldType held, FieldType needed) {
        FieldType given = field.type().get();
        boolean hasLength = given.kind() == held.kind() && (held.kind() == Kind.STRING || held.kind() == Kind.BYTES);
        TypeChange change =
                needed.equals(held) ? TypeChange.NONE : TypeChange.between(held, hasLength ? given : needed);
        if (change == TypeChange.WIDER) {
            // A key cannot have every length, so even the type for a new table may be no wider.
            return statesSize(field) && TypeChange.between(held, needed) == TypeChange.WIDER ? change : TypeChange.NONE;
        }
        boolean certain = change == TypeChange.NARROWER ? isPresentDefinition(field) : isFromDatabase(field);
        return certain ? change : TypeChange.NONE;
    }

    /** A change event may leave out a length or a precision, although its column has one. */
    private boolean statesSize(Field field) {
        FieldType type = field.type().get();
        boolean sizeIsImplied = type.kind().isWholeNumber() || type.kind().hasTimeOfDay();
        return field.sqlType().isPresent() || type.precision() > 0 || (sizeIsImplied && isFromDatabase(field));
    }

    private boolean isFromDatabase(Field field) {
        return field.sqlType().isPresent() || source.has(SourceInfo.Trait.CAPTURED);
    }

    /** An upsert would take rows that differ only in such a column for one. */
    private void compareKeys(Schema schema, List<Optional<TableColumn>> targets) {
        boolean hasOwnColumns = schema.key().stream()
                .map(targets::get)
                .anyMatch(column -> !column.filter(table.primaryKey()::contains).isPresent());
        if (hasOwnColumns && !table.primaryKey().isEmpty()) {
            conflicts.add("the source's key is "
                    + schema.key().stream().map(schema::label).collect(joining(", ", "(", ")"))
                    + ", and the table's is (" + TableColumn.listOf(table.primaryKey()) + ")");
        }
    }

    /** A column with a default, such as the time of the load, is the target's own. */
    private void findDropped(Set<TableColumn> written) {
        table.columns().stream()
                .filter(column -> !written.contains(column) && !column.hasDefault())
                .forEach(column -> conflicts.add("the table has " + column.quoted() + " " + column.type()
                        + ", and the source has no such column"));
    }

    private boolean isPresentDefinition(Field field) {
        return field.sqlType().isPresent() && !source.has(SourceInfo.Trait.SAMPLED);
    }

    private Optional<ColumnType> typeFor(Field field, boolean inKey) {
        try {
            return field.type()
                    .map(known ->
                            session.dialect().types().toCreate(field, inKey, source.has(SourceInfo.Trait.CAPTURED)));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    void requireNoConflicts() {
        if (!conflicts.isEmpty()) {
            throw ErrorCode.OPTION.error("alterTable: this option only adds and widens columns, and " + table.name()
                    + " differs from its source in other ways: " + String.join("; ", conflicts)
                    + ". Change the table yourself, or remove alterTable to load the table without altering it.");
        }
    }

    /** The statement that adds the new columns, if there are any. */
    Optional<String> addition() {
        return added.isEmpty()
                ? Optional.empty()
                : Optional.of(session.dialect().writes().addColumns(table.name(), added));
    }

    /** The statement that widens each column which is too narrow, by that column's name. */
    Map<String, String> widenings() {
        return wideningsByColumn;
    }

    List<String> statements() {
        List<String> statements = new ArrayList<>(wideningsByColumn.values());
        addition().ifPresent(statements::add);
        return statements;
    }

    /** The table as the statements will leave it. */
    Table result() {
        List<TableColumn> columns = table.columns().stream()
                .map(column -> widened.getOrDefault(column, column))
                .collect(toList());
        columns.addAll(added);
        return table.withColumns(columns);
    }
}
