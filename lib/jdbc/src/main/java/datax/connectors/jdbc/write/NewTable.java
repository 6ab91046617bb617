package datax.connectors.jdbc.write;

import static java.util.stream.Collectors.toList;

import datax.connectors.error.ErrorCode;
import datax.connectors.jdbc.Dialect;
import datax.connectors.jdbc.catalog.Identifier;
import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.catalog.TableName;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.type.ColumnType;
import datax.connectors.row.type.Field;
import datax.connectors.row.type.NameIndex;
import datax.connectors.row.type.Schema;
import datax.connectors.spi.NamedColumns;
import datax.connectors.spi.SourceInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Designs the tables that the job creates. */
final class NewTable {
    private NewTable() {}

    /** A table that holds the reader's rows. */
    static Table forRows(TableName name, SourceInfo reader, WriterConfig config) {
        Dialect dialect = name.dialect();
        Schema schema = NamedColumns.over(reader.schema(), config.columns);
        List<String> untyped = schema.fields().stream()
                .filter(field -> !field.type().isPresent())
                .map(Field::name)
                .collect(toList());
        if (!schema.isKnown() || !untyped.isEmpty()) {
            reader.explainMissingColumns();
            throw ErrorCode.OPTION.error(
                    "createTable: the reader does not give a name and a type for each column of " + name
                            + (untyped.isEmpty() ? "" : ". It gives no type for " + untyped)
                            + ". List all columns in the reader or in the writer, as in \"column\": [{\"name\": \"ID\", \"type\": \"BIGINT\"}].");
        }
        List<String> names = namesOf(schema, !NamedColumns.standsForAll(config.columns), dialect);
        List<String> key = config.keyColumns.isPresent()
                ? config.keyColumns.get().stream()
                        .map(typed -> Identifier.find(typed, names, dialect.syntax())
                                .orElseThrow(() -> Identifier.noSuchColumn("keyColumns", typed, name, names)))
                        .collect(toList())
                : schema.key().stream().map(names::get).collect(toList());
        List<TableColumn> columns = new ArrayList<>();
        for (int i = 0; i < schema.size(); i++) {
            Field field = schema.field(i);
            boolean inKey = key.contains(names.get(i));
            columns.add(TableColumn.of(
                    names.get(i), typeFor(field, inKey, reader, dialect), isNullable(field, dialect) && !inKey));
        }
        return new Table(name, Table.Kind.TABLE, dialect.types().withinRowLimit(columns, key), key);
    }

    /** The table as {@link #ddl} creates it on this server, which may lack a collation of the source. */
    static Table adaptToServer(Session session, Table table) {
        List<String> key = table.primaryKey().stream().map(TableColumn::name).collect(toList());
        return table.withColumns(session.dialect().types().adaptToServer(session, table.columns(), key));
    }

    static String ddl(Session session, Table table) {
        StringJoiner elements = new StringJoiner(", ");
        adaptToServer(session, table).columns().forEach(column -> elements.add(column.definition()));
        if (!table.primaryKey().isEmpty()) {
            elements.add("PRIMARY KEY (" + TableColumn.listOf(table.primaryKey()) + ")");
        }
        return session.dialect().writes().createTable(session, table, elements.toString());
    }

    /**
     * Names that are listed, or come from a header or a message, are meant as SQL would read them. Those from a database are
     * exact, except that another kind of database's usual letter case becomes this one's.
     */
    static List<String> namesOf(Schema schema, boolean listed, Dialect dialect) {
        NameIndex index = new NameIndex(
                schema.names().stream().map(dialect.syntax()::fold).collect(toList()));
        List<String> names = new ArrayList<>();
        for (Field field : schema.fields()) {
            String name = field.name();
            String folded = dialect.syntax().fold(name);
            if (listed || !field.sqlType().isPresent()) {
                names.add(Identifier.parse(name)
                        .map(typed -> typed.spellings(dialect.syntax()).get(0))
                        .orElse(name));
            } else {
                boolean usual = hasUsualCase(name) && index.positionsOf(folded).size() == 1;
                names.add(usual && isForeign(field, dialect) ? folded : name);
            }
        }
        return names;
    }

    /** Whether some database would make this name of a word without quotes. */
    static boolean hasUsualCase(String name) {
        return Identifier.isPlain(name)
                && (name.equals(name.toUpperCase(Locale.ROOT)) || name.equals(name.toLowerCase(Locale.ROOT)));
    }

    private static boolean isForeign(Field field, Dialect dialect) {
        return field.sqlType().isPresent()
                && !dialect.types().isOwn(field.sqlType().get());
    }

    /** Another database's empty date may have to become NULL. */
    private static boolean isNullable(Field field, Dialect dialect) {
        return field.isNullable()
                || (isForeign(field, dialect) && field.type().get().kind().isDateOrTime());
    }

    private static ColumnType typeFor(Field field, boolean inKey, SourceInfo reader, Dialect dialect) {
        try {
            return dialect.types().toCreate(field, inKey, reader.has(SourceInfo.Trait.CAPTURED));
        } catch (IllegalArgumentException e) {
            throw ErrorCode.OPTION.error(
                    "createTable: the column " + field.name() + " " + e.getMessage()
                            + ". Give it another type in the option column, such as a text type, or create the table yourself.",
                    e);
        }
    }
}
