package datax.connectors.testing.hana.sql;

import static java.util.stream.Collectors.joining;

import datax.connectors.testing.hana.catalog.Column;
import datax.connectors.testing.hana.catalog.Name;
import datax.connectors.testing.hana.catalog.Table;
import datax.connectors.testing.hana.type.DataType;
import datax.connectors.testing.hana.type.Kind;
import datax.connectors.testing.hana.type.SqlError;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds or changes one table: its entry in the catalog, and the H2 statements that go with it. */
final class TableParser {
    private final Translation translation;
    private final Tokens tokens;
    private final Table original;
    private final List<Column> columns;
    private final List<Table.Key> keys;
    private final List<Table.Reference> references;
    private final List<String> newColumns = new ArrayList<>();
    private final List<String> newConstraints = new ArrayList<>();
    private Table.Partitioning partitioning;

    TableParser(Translation translation, Table original) {
        this.translation = translation;
        tokens = translation.tokens;
        this.original = original;
        columns = new ArrayList<>(original.columns());
        keys = new ArrayList<>(original.keys());
        references = new ArrayList<>(original.references());
        partitioning = original.partitioning();
    }

    Plan.Definition create() {
        Query content = null;
        if (tokens.atAny("AS", "LIKE")) {
            content = copy();
        } else {
            elements();
        }
        if (tokens.take("PARTITION BY")) {
            partitioning = new PartitionParser(translation, table()).parse();
            newConstraints.add("CHECK (" + partitioning.idSql().replace(PartitionParser.ROW_ID, "0") + " IS NOT NULL)");
        }
        String elements =
                Stream.concat(newColumns.stream(), newConstraints.stream()).collect(joining(", "));
        String create = "CREATE TABLE " + original.storage() + " (" + elements + ")";
        return plan(List.of(content == null ? create : create + " AS " + content.sql()));
    }

    Plan.Definition alter() {
        String repartition = tokens.takeAny("PARTITION BY", "MERGE PARTITIONS");
        if (!repartition.isEmpty()) {
            partitioning = repartition.equals("PARTITION BY")
                    ? new PartitionParser(translation, table()).parse()
                    : Table.Partitioning.NONE;
            return plan(List.of());
        }
        String change = tokens.expectAny("ADD", "ALTER", "DROP");
        if (change.equals("ALTER")) {
            return redefineColumn();
        }
        if (change.equals("DROP")) {
            return tokens.at("(") ? dropColumns() : dropConstraint();
        }
        if (tokens.at("(")) {
            elements();
        } else {
            constraint(List.of());
        }
        return additions();
    }

    Plan.Definition index(String name, boolean unique) {
        List<String> names = tokens.tuple(() -> {
            String column = tokens.name();
            tokens.takeAny("ASC", "DESC");
            return column;
        });
        if (!unique) {
            return plan(List.of("CREATE INDEX ON " + original.storage() + keyColumns(names)));
        }
        addKey(new Table.Key(name, false, names));
        return additions();
    }

    Plan.Definition comment(String column, @Nullable String text) {
        replace(table().column(column).commented(text));
        return plan(List.of());
    }

    private Table table() {
        return new Table(
                original.name(),
                original.storage(),
                original.columnStore(),
                List.copyOf(columns),
                List.copyOf(keys),
                List.copyOf(references),
                partitioning);
    }

    private Plan.Definition plan(List<String> statements) {
        Table table = table();
        return new Plan.Definition(List.of(original), statements, () -> translation.catalog.put(table));
    }

    private Plan.Definition additions() {
        List<String> statements = new ArrayList<>();
        if (!newColumns.isEmpty()) {
            statements.add(alter("ADD (" + String.join(", ", newColumns) + ")"));
        }
        table().primaryKey()
                .filter(key -> !original.keys().contains(key))
                .ifPresent(key -> key.columns()
                        .forEach(column ->
                                statements.add(alter("ALTER COLUMN " + Name.quote(column) + " SET NOT NULL"))));
        newConstraints.forEach(constraint -> statements.add(alter("ADD " + constraint)));
        return plan(statements);
    }

    private String alter(String change) {
        return "ALTER TABLE " + original.storage() + " " + change;
    }

    /** The new definition replaces all of the old one. Only a type that holds all the old values is supported. */
    private Plan.Definition redefineColumn() {
        tokens.expect("(");
        Column old = table().column(tokens.name());
        Column column = Column.plain(old.name(), TypeParser.parse(tokens), true);
        while (!tokens.take(")")) {
            column = withOption(column);
        }
        DataType from = old.type();
        DataType to = column.type();
        if (from.family() != to.family()
                || to.scale() < from.scale()
                || to.length() - to.scale() < from.length() - from.scale()) {
            throw SqlError.unsupported("changing a column from " + from.name() + " to a type that is not wider");
        }
        replace(column);
        String alterColumn = "ALTER COLUMN " + Name.quote(column.name());
        return plan(List.of(
                alter(alterColumn + " SET DATA TYPE " + to.storage()),
                alter(alterColumn + " SET DEFAULT (" + column.defaultSql() + ")"),
                alter(alterColumn + (column.nullable() ? " DROP NOT NULL" : " SET NOT NULL"))));
    }

    private Plan.Definition dropColumns() {
        List<String> names = tokens.tuple(tokens::name);
        if (keys.stream().anyMatch(key -> !Collections.disjoint(key.columns(), names))) {
            throw SqlError.unsupported("dropping a column of a key");
        }
        names.forEach(name -> columns.remove(table().column(name)));
        return plan(List.of(alter("DROP COLUMN " + quoted(names))));
    }

    private Plan.Definition dropConstraint() {
        String name = tokens.expectAny("PRIMARY KEY", "CONSTRAINT").equals("CONSTRAINT")
                ? tokens.name()
                : original.primaryKey().map(Table.Key::name).orElse("");
        keys.removeIf(key -> key.name().equals(name));
        references.removeIf(reference -> reference.name().equals(name));
        return plan(List.of(alter("DROP " + constraintName(name))));
    }

    /** AS (query) or LIKE table. Gives the query whose rows the new table starts with, if any. */
    private @Nullable Query copy() {
        boolean like = tokens.next().is("LIKE");
        Translation source = like
                ? new Translation("(SELECT * FROM " + translation.table().name() + ")", translation.catalog, "")
                : translation;
        Query query = source.tokens.inParentheses(new QueryParser(source, Scope.EMPTY)::query);
        query.fields().forEach(field -> add(Column.plain(field.label(), field.type(), field.nullable())));
        if (like) {
            source.tablesRead.get(0).keys().forEach(this::addKey);
        }
        String data = tokens.takeAny("WITH DATA", "WITH NO DATA");
        return data.equals("WITH DATA") || (data.isEmpty() && !like) ? query : null;
    }

    private void elements() {
        tokens.expect("(");
        do {
            if (tokens.atAny("CONSTRAINT", "PRIMARY KEY", "UNIQUE", "FOREIGN KEY", "CHECK")) {
                constraint(List.of());
            } else {
                column();
            }
        } while (tokens.take(","));
        tokens.expect(")");
    }

    private void column() {
        Column column = Column.plain(tokens.name(), TypeParser.parse(tokens), true);
        if (column.type().kind().isSpatial() && !original.columnStore()) {
            throw SqlError.unsupported("a spatial column in a row table");
        }
        add(column);
        while (!tokens.atAny(",", ")")) {
            if (tokens.atAny("CONSTRAINT", "PRIMARY KEY", "UNIQUE", "REFERENCES", "CHECK")) {
                constraint(List.of(column.name()));
            } else {
                replace(withOption(table().column(column.name())));
            }
        }
        newColumns.set(newColumns.size() - 1, definition(table().column(column.name())));
    }

    private Column withOption(Column column) {
        String option = tokens.expectAny(
                "NOT NULL",
                "NULL",
                "DEFAULT",
                "COMMENT",
                "GENERATED ALWAYS AS IDENTITY",
                "GENERATED BY DEFAULT AS IDENTITY",
                "GENERATED ALWAYS AS");
        return switch (option) {
            case "NOT NULL" -> column.notNull();
            case "NULL" -> column;
            case "COMMENT" -> column.commented(tokens.expect(Token.Type.STRING));
            case "DEFAULT" -> filled(column, Column.Generation.NONE, Scope.EMPTY);
            case "GENERATED ALWAYS AS" -> filled(column, Column.Generation.COMPUTED, ownColumns());
            default ->
                identity(
                        column,
                        option.contains("ALWAYS")
                                ? Column.Generation.ALWAYS_IDENTITY
                                : Column.Generation.DEFAULT_IDENTITY);
        };
    }

    private Column filled(Column column, Column.Generation generation, Scope scope) {
        int start = tokens.position();
        Token first = tokens.peek(0);
        String sql = translation.expressions(scope).value(column.type()).sql();
        boolean justText = first.type() == Token.Type.STRING && tokens.position() == start + 1;
        return column.filledBy(
                generation, first.is("NULL") ? null : justText ? first.text() : tokens.textFrom(start), sql);
    }

    private Column identity(Column column, Column.Generation generation) {
        int start = 1;
        int step = 1;
        if (tokens.take("(")) {
            start = tokens.take("START WITH") ? tokens.integer() : start;
            step = tokens.take("INCREMENT BY") ? tokens.integer() : step;
            tokens.expect(")");
        }
        String next = "HANA_NEXT_IDENTITY('" + original.storage() + "', " + start + ", " + step + ")";
        return column.notNull().filledBy(generation, null, next);
    }

    /** After a column's type, that column is implied; else the constraint lists its own. */
    private void constraint(List<String> implied) {
        String name = tokens.take("CONSTRAINT") ? tokens.name() : "_SYS_CONSTRAINT_" + translation.catalog.nextId();
        String kind =
                tokens.expectAny("PRIMARY KEY", "UNIQUE", "CHECK", implied.isEmpty() ? "FOREIGN KEY" : "REFERENCES");
        if (kind.equals("CHECK")) {
            newConstraints.add(constraintName(name) + " CHECK "
                    + translation.expressions(ownColumns()).condition());
            return;
        }
        tokens.takeAny("INVERTED VALUE", "INVERTED HASH", "INVERTED INDIVIDUAL", "CPBTREE", "BTREE");
        List<String> names = implied.isEmpty() ? tokens.tuple(tokens::name) : implied;
        if (kind.equals("PRIMARY KEY") || kind.equals("UNIQUE")) {
            addKey(new Table.Key(name, kind.equals("PRIMARY KEY"), names));
            return;
        }
        if (implied.isEmpty()) {
            tokens.expect("REFERENCES");
        }
        newConstraints.add(
                constraintName(name) + " FOREIGN KEY" + keyColumns(names) + " REFERENCES " + parent(name, names));
    }

    private String parent(String constraint, List<String> childColumns) {
        int start = tokens.position();
        Table parent = table();
        if (!translation.name().equals(original.name())) {
            tokens.moveTo(start);
            parent = translation.table();
        }
        String storage = parent.storage();
        List<String> parentColumns = tokens.at("(")
                ? tokens.tuple(tokens::name)
                : parent.primaryKey().map(Table.Key::columns).orElse(List.of());
        StringBuilder sql = new StringBuilder(storage).append(parentColumns.isEmpty() ? "" : quoted(parentColumns));
        String updateRule = "RESTRICT";
        String deleteRule = "RESTRICT";
        while (tokens.at("ON")) {
            String event = tokens.expectAny("ON DELETE", "ON UPDATE");
            String rule = tokens.expectAny("CASCADE", "RESTRICT", "SET NULL", "SET DEFAULT");
            sql.append(' ').append(event).append(' ').append(rule);
            deleteRule = event.equals("ON DELETE") ? rule : deleteRule;
            updateRule = event.equals("ON UPDATE") ? rule : updateRule;
        }
        references.add(new Table.Reference(constraint, childColumns, storage, parentColumns, deleteRule, updateRule));
        return sql.toString();
    }

    private void addKey(Table.Key key) {
        if (key.primary()) {
            if (table().primaryKey().isPresent()) {
                throw SqlError.unsupported("more than one primary key");
            }
            if (key.columns().stream()
                    .anyMatch(column -> table().column(column).type().kind() == Kind.BOOLEAN)) {
                throw SqlError.unsupported("a BOOLEAN column in a primary key");
            }
            key.columns().forEach(column -> replace(table().column(column).notNull()));
        }
        keys.add(key);
        newConstraints.add(
                constraintName(key.name()) + (key.primary() ? " PRIMARY KEY" : " UNIQUE") + keyColumns(key.columns()));
    }

    private void add(Column column) {
        if (columns.stream().anyMatch(other -> other.name().equals(column.name()))) {
            throw new SqlError(SqlError.DUPLICATE_COLUMN, "column name already exists: " + column.name());
        }
        columns.add(column);
        newColumns.add(definition(column));
    }

    private void replace(Column changed) {
        columns.replaceAll(column -> column.name().equals(changed.name()) ? changed : column);
    }

    private static String definition(Column column) {
        String filling = column.generation() == Column.Generation.COMPUTED ? " GENERATED ALWAYS AS (" : " DEFAULT (";
        return Name.quote(column.name()) + " " + column.type().storage() + filling + column.defaultSql() + ")"
                + (column.nullable() ? "" : " NOT NULL");
    }

    private Scope ownColumns() {
        return Scope.of(Source.unqualified(original.name(), table().fields()));
    }

    private String constraintName(String name) {
        return "CONSTRAINT " + Name.quote(original.storage() + "_" + name);
    }

    private String keyColumns(List<String> names) {
        names.forEach(name -> ownColumns().resolve(List.of(name)).comparable());
        return quoted(names);
    }

    private static String quoted(List<String> names) {
        return names.stream().map(Name::quote).collect(joining(", ", " (", ")"));
    }
}
