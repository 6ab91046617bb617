package datax.connectors.testing.hana.sql;

import datax.connectors.testing.hana.catalog.Catalog;
import datax.connectors.testing.hana.catalog.Column;
import datax.connectors.testing.hana.catalog.Name;
import datax.connectors.testing.hana.catalog.Relation;
import datax.connectors.testing.hana.catalog.Synonym;
import datax.connectors.testing.hana.catalog.Table;
import datax.connectors.testing.hana.catalog.View;
import datax.connectors.testing.hana.type.DataType;
import datax.connectors.testing.hana.type.Field;
import datax.connectors.testing.hana.type.SqlError;
import java.util.List;
import java.util.function.Predicate;

/** Translates DDL. What goes on inside a table's definition is left to {@link TableParser}. */
final class DefinitionParser {
    private final Translation translation;
    private final Tokens tokens;
    private final Catalog catalog;

    DefinitionParser(Translation translation) {
        this.translation = translation;
        tokens = translation.tokens;
        catalog = translation.catalog;
    }

    Plan.Definition parse() {
        String verb = tokens.expectAny(
                "CREATE", "ALTER TABLE", "DROP", "TRUNCATE TABLE", "RENAME TABLE", "COMMENT ON", "MERGE DELTA OF");
        return switch (verb) {
            case "CREATE" -> create();
            case "ALTER TABLE" -> new TableParser(translation, translation.table()).alter();
            case "DROP" -> drop();
            case "TRUNCATE TABLE" -> {
                Table table = translation.table();
                yield new Plan.Definition(List.of(table), List.of("DELETE FROM " + table.storage()), () -> {});
            }
            case "RENAME TABLE" -> rename();
            case "COMMENT ON" -> comment();
            default -> {
                translation.table();
                yield Plan.Definition.inCatalog(() -> {});
            }
        };
    }

    private Plan.Definition create() {
        String kind = tokens.expectAny(
                "TABLE",
                "COLUMN TABLE",
                "ROW TABLE",
                "VIEW",
                "OR REPLACE VIEW",
                "SYNONYM",
                "PUBLIC SYNONYM",
                "SCHEMA",
                "INDEX",
                "UNIQUE INDEX");
        if (kind.endsWith("TABLE")) {
            Name name = catalog.requireFree(translation.name());
            Table empty = new Table(
                    name,
                    "T" + catalog.nextId(),
                    !kind.startsWith("ROW"),
                    List.of(),
                    List.of(),
                    List.of(),
                    Table.Partitioning.NONE);
            return new TableParser(translation, empty).create();
        }
        if (kind.endsWith("VIEW")) {
            return createView(kind.startsWith("OR"));
        }
        if (kind.endsWith("SYNONYM")) {
            Name name = catalog.requireFree(synonymName(kind));
            tokens.expect("FOR");
            String database = tokens.peek(3).is(".") ? tokens.name() : null;
            tokens.take(".");
            Synonym synonym = new Synonym(name, database, translation.name());
            if (catalog.find(synonym.localTarget()).isEmpty()) {
                throw translation.missing(synonym.localTarget());
            }
            return Plan.Definition.inCatalog(() -> catalog.put(synonym));
        }
        if (kind.endsWith("INDEX")) {
            String index = translation.name().object();
            tokens.expect("ON");
            return new TableParser(translation, translation.table()).index(index, kind.startsWith("UNIQUE"));
        }
        String schema = tokens.name();
        if (catalog.hasSchema(schema)) {
            throw new SqlError(SqlError.DUPLICATE_SCHEMA, "cannot use duplicate schema name: " + schema);
        }
        return Plan.Definition.inCatalog(() -> catalog.addSchema(schema));
    }

    private Name synonymName(String kind) {
        return kind.startsWith("PUBLIC") ? new Name(Catalog.PUBLIC, tokens.name()) : translation.name();
    }

    private Plan.Definition createView(boolean replace) {
        Name name = translation.name();
        if (!replace || catalog.find(name).filter(View.class::isInstance).isEmpty()) {
            catalog.requireFree(name);
        }
        List<String> labels = tokens.at("(") && !tokens.at("( IN") ? tokens.tuple(tokens::name) : List.of();
        List<View.Parameter> parameters = tokens.at("(") ? tokens.tuple(this::viewParameter) : List.of();
        tokens.expect("AS");
        int start = tokens.position();
        Query query = new QueryParser(translation, Scope.EMPTY).query();
        String text = tokens.textFrom(start);
        tokens.take("WITH READ ONLY");
        List<Field> fields = (labels.isEmpty() ? query : query.labelled(labels))
                .fields().stream()
                        .map(field -> Column.plain(field.label(), field.type(), field.nullable())
                                .field(name))
                        .toList();
        return Plan.Definition.inCatalog(
                () -> catalog.put(new View(name, text, translation.schema, parameters, fields)));
    }

    private View.Parameter viewParameter() {
        tokens.expect("IN");
        String name = tokens.name();
        DataType type = TypeParser.parse(tokens);
        translation.viewArguments.put(name, Expression.cast("NULL", type));
        return new View.Parameter(
                name,
                type,
                tokens.take("DEFAULT")
                        ? translation.expressions(Scope.EMPTY).value(type).sql()
                        : null);
    }

    private Plan.Definition drop() {
        String kind = tokens.expectAny("TABLE", "VIEW", "SYNONYM", "PUBLIC SYNONYM", "SCHEMA");
        if (kind.equals("SCHEMA")) {
            return dropSchema();
        }
        Name name = synonymName(kind);
        tokens.takeAny("CASCADE", "RESTRICT");
        Relation found = catalog.find(name).orElse(null);
        if (kind.equals("TABLE")) {
            if (found instanceof Table table) {
                return dropTables(List.of(table), () -> catalog.remove(name));
            }
            throw translation.missing(name);
        }
        if (kind.equals("VIEW") ? found instanceof View : found instanceof Synonym) {
            return Plan.Definition.inCatalog(() -> catalog.remove(name));
        }
        throw kind.equals("VIEW")
                ? new SqlError(SqlError.NO_VIEW, "invalid view name: " + name.object())
                : new SqlError(SqlError.NO_OBJECT, "invalid object name: " + name.object());
    }

    private Plan.Definition dropSchema() {
        String schema = catalog.requireSchema(tokens.name());
        Predicate<Relation> inSchema = relation -> relation.name().schema().equals(schema);
        if (!tokens.takeAny("CASCADE", "RESTRICT").equals("CASCADE")
                && catalog.all(Relation.class).anyMatch(inSchema)) {
            throw new SqlError(SqlError.HAS_DEPENDENTS, "can't drop without CASCADE specification: " + schema);
        }
        return dropTables(catalog.all(Table.class).filter(inSchema).toList(), () -> catalog.removeSchema(schema));
    }

    private static Plan.Definition dropTables(List<Table> tables, Runnable catalogChange) {
        List<String> statements = tables.stream()
                .map(table -> "DROP TABLE " + table.storage() + " CASCADE")
                .toList();
        return new Plan.Definition(tables, statements, catalogChange);
    }

    private Plan.Definition rename() {
        Table table = translation.table();
        tokens.expect("TO");
        Name name = catalog.requireFree(
                tokens.peek(1).is(".")
                        ? translation.name()
                        : new Name(table.name().schema(), tokens.name()));
        return new Plan.Definition(List.of(table), List.of(), () -> {
            catalog.put(table.renamed(name));
            catalog.remove(table.name());
        });
    }

    /** Only the comment of a column is kept, as no view of the stand-in shows a table's. */
    private Plan.Definition comment() {
        boolean onColumn = tokens.expectAny("TABLE", "VIEW", "COLUMN").equals("COLUMN");
        Name name =
                onColumn && !tokens.peek(3).is(".") ? new Name(translation.schema, tokens.name()) : translation.name();
        Relation relation = catalog.find(name).orElseThrow(() -> translation.missing(name));
        String column = onColumn && tokens.take(".") ? tokens.name() : null;
        tokens.expect("IS");
        String text = tokens.take("NULL") ? null : tokens.expect(Token.Type.STRING);
        return column != null && relation instanceof Table table
                ? new TableParser(translation, table).comment(column, text)
                : Plan.Definition.inCatalog(() -> {});
    }
}
