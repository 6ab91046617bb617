package datax.connectors.testing.hana.sql;

import static java.util.stream.Collectors.joining;

import datax.connectors.testing.hana.catalog.Column;
import datax.connectors.testing.hana.catalog.Name;
import datax.connectors.testing.hana.catalog.Table;
import datax.connectors.testing.hana.type.DataType;
import datax.connectors.testing.hana.type.SqlError;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Translates INSERT, UPSERT, UPDATE, DELETE and MERGE. Every value is converted to its column's type. */
final class WriteParser {
    private final Translation translation;
    private final Tokens tokens;
    private final String verb;
    private final Name writtenName;
    private final Table table;

    WriteParser(Translation translation) {
        this.translation = translation;
        tokens = translation.tokens;
        verb = tokens.expectAny("INSERT INTO", "UPSERT", "REPLACE", "UPDATE", "DELETE FROM", "MERGE INTO");
        int start = tokens.position();
        writtenName = translation.name();
        tokens.moveTo(start);
        table = translation.table();
    }

    Plan parse() {
        if (translation.catalog.generatedRows(table).isPresent()) {
            throw new SqlError(SqlError.NO_PRIVILEGE, "insufficient privilege: a generated table is read-only");
        }
        return switch (verb) {
            case "INSERT INTO" -> insert();
            case "UPDATE" -> update();
            case "DELETE FROM" -> delete();
            case "MERGE INTO" -> merge();
            default -> upsert();
        };
    }

    private Plan insert() {
        List<Column> columns = columns();
        String rows = tokens.at("VALUES") ? valuesClause(values(columns, Scope.EMPTY)) : query(columns);
        return counted(columns).orElseGet(() -> write(Plan.Write.INSERT, insertSql(columns, rows)));
    }

    private Plan upsert() {
        List<Column> listed = columns();
        if (!tokens.at("VALUES")) {
            String rows = query(listed);
            return write(
                    Plan.Write.UPDATE,
                    table.primaryKey().isEmpty()
                            ? insertSql(listed, rows)
                            : byKey(listed, "SELECT *" + defaults(listed) + " FROM (" + rows + ")"));
        }
        List<String> values = values(listed, Scope.EMPTY);
        if (tokens.take("WITH PRIMARY KEY")) {
            String sql = byKey(listed, "VALUES (" + String.join(", ", values) + defaults(listed) + ")");
            return counted(listed).orElseGet(() -> write(Plan.Write.UPDATE, sql));
        }
        Source target = target();
        String assignments = IntStream.range(0, listed.size())
                .mapToObj(i -> Name.quote(listed.get(i).name()) + " = " + values.get(i))
                .collect(joining(", "));
        String where = translation.expressions(Scope.of(target)).where();
        return write(
                Plan.Write.UPDATE,
                "UPDATE " + target.sql() + " SET " + assignments + where,
                insertSql(listed, valuesClause(values)));
    }

    /** SAP's reference leaves open whether a row keeps its unlisted columns. Here it loses them. */
    private String byKey(List<Column> listed, String rows) {
        List<String> key = table.primaryKey()
                .map(Table.Key::columns)
                .filter(columns -> columns.stream().map(table::column).allMatch(listed::contains))
                .orElseThrow(() -> SqlError.unsupported("UPSERT by key without all columns of a primary key"));
        List<Column> all = Stream.concat(listed.stream(), unlisted(listed)).toList();
        return "MERGE INTO " + table.storage() + names(all) + " KEY"
                + names(key.stream().map(table::column).toList()) + " " + rows;
    }

    private Stream<Column> unlisted(List<Column> listed) {
        return table.columns().stream()
                .filter(column -> column.generation() == Column.Generation.NONE && !listed.contains(column));
    }

    private String defaults(List<Column> listed) {
        return unlisted(listed).map(column -> ", " + column.defaultSql()).collect(joining());
    }

    private Optional<Plan> counted(List<Column> columns) {
        int key = columns.indexOf(table.columns().get(0));
        return translation.catalog.sink(table).map(committed -> {
            if (key < 0 || tokens.parameterCount() != columns.size()) {
                throw SqlError.unsupported("a sink table takes only parameters, its key among them");
            }
            return new Plan.CountedInsert(committed, key);
        });
    }

    private Plan update() {
        Source target = target().aliased(tokens.alias());
        Scope scope = Scope.of(target);
        String assignments = assignments(target, scope);
        return write(
                Plan.Write.UPDATE,
                "UPDATE " + target.sql() + assignments
                        + translation.expressions(scope).where());
    }

    private Plan delete() {
        Source target = target().aliased(tokens.alias());
        return write(
                Plan.Write.DELETE,
                "DELETE FROM " + target.sql()
                        + translation.expressions(Scope.of(target)).where());
    }

    /** Takes only the shape that is known to run on every revision: no alias for the target, and a real source. */
    private Plan merge() {
        Source target = target();
        tokens.expect("USING");
        if (tokens.atAny("DUMMY", "SYS . DUMMY")) {
            throw SqlError.unsupported("MERGE with DUMMY itself as its source");
        }
        Source source = new FromParser(translation, Scope.EMPTY).source();
        Scope both = Scope.of(target, source);
        tokens.expect("ON");
        String sql = "MERGE INTO " + target.sql() + " USING " + source.sql() + " ON "
                + translation.expressions(both).condition();
        if (!tokens.at("WHEN")) {
            throw tokens.unexpected();
        }
        if (tokens.take("WHEN MATCHED")) {
            sql += " WHEN MATCHED" + branchCondition(both);
            sql += tokens.expectAny("DELETE", "UPDATE").equals("DELETE")
                    ? "DELETE"
                    : "UPDATE" + assignments(target, both);
        }
        if (tokens.take("WHEN NOT MATCHED")) {
            sql += " WHEN NOT MATCHED" + branchCondition(Scope.of(source));
            tokens.expect("INSERT");
            List<Column> columns = columns();
            sql += "INSERT" + names(columns) + " " + valuesClause(values(columns, Scope.of(source)));
        }
        return write(Plan.Write.UPDATE, sql);
    }

    private String branchCondition(Scope scope) {
        String condition =
                tokens.take("AND") ? " AND " + translation.expressions(scope).condition() : "";
        tokens.expect("THEN");
        return condition + " THEN ";
    }

    private String assignments(Source target, Scope scope) {
        tokens.expect("SET");
        List<String> assignments = tokens.list(() -> {
            if (verb.equals("MERGE INTO") && tokens.peek(1).is(".")) {
                throw tokens.unexpected();
            }
            Expression named = translation.expressions(Scope.of(target)).value();
            if (named.column() == null) {
                throw tokens.unexpected();
            }
            Column column = writable(table.column(Source.field(named).name()));
            tokens.expect("=");
            return Name.quote(column.name()) + " = "
                    + stored(translation.expressions(scope).value(), column);
        });
        return " SET " + String.join(", ", assignments);
    }

    private List<Column> columns() {
        if (!tokens.at("(") || tokens.at("( SELECT")) {
            return table.columns().stream().filter(Column::takesValues).toList();
        }
        List<Column> columns = tokens.tuple(() -> writable(table.column(tokens.name())));
        if (Set.copyOf(columns).size() < columns.size()) {
            throw new SqlError(SqlError.DUPLICATE_COLUMN, "column name already exists: a column is listed twice");
        }
        return columns;
    }

    private static Column writable(Column column) {
        if (!column.takesValues()) {
            throw SqlError.unsupported("a value for the generated column " + column.name());
        }
        return column;
    }

    private List<String> values(List<Column> columns, Scope scope) {
        tokens.expect("VALUES");
        List<Expression> values = tokens.tuple(translation.expressions(scope)::value);
        Query.requireCount(values.size(), columns.size());
        return stored(values, columns);
    }

    private String query(List<Column> columns) {
        Source rows = new QueryParser(translation, Scope.EMPTY).query().asSource(table.name(), translation.newAlias());
        Query.requireCount(rows.columns().size(), columns.size());
        List<Expression> items = stored(rows.columns(), columns).stream()
                .map(sql -> Expression.of(sql, DataType.UNKNOWN))
                .toList();
        return "SELECT " + Query.select(items) + " FROM " + rows.sql();
    }

    private List<String> stored(List<Expression> values, List<Column> columns) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> stored(values.get(i), columns.get(i)))
                .toList();
    }

    private String stored(Expression value, Column column) {
        String sql = translation.typing.assign(value, column.type()).sql();
        return column.generation() == Column.Generation.DEFAULT_IDENTITY
                ? "HANA_PASS_IDENTITY('" + table.storage() + "', " + sql + ")"
                : sql;
    }

    private Source target() {
        return Source.of(writtenName, table.storage(), translation.newAlias(), table.fields());
    }

    private String insertSql(List<Column> columns, String rows) {
        return "INSERT INTO " + table.storage() + names(columns) + " " + rows;
    }

    private static String valuesClause(List<String> values) {
        return "VALUES (" + String.join(", ", values) + ")";
    }

    private static String names(List<Column> columns) {
        return columns.stream().map(column -> Name.quote(column.name())).collect(joining(", ", " (", ")"));
    }

    private Plan write(int functionCode, String... attempts) {
        return new Plan.Write(functionCode, table, List.of(attempts));
    }
}
