package datax.connectors.jdbc.read;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import datax.connectors.error.ErrorCode;
import datax.connectors.error.Excerpt;
import datax.connectors.jdbc.Syntax;
import datax.connectors.jdbc.catalog.Catalog;
import datax.connectors.jdbc.catalog.Identifier;
import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.catalog.TableName;
import datax.connectors.jdbc.connection.FetchSize;
import datax.connectors.jdbc.connection.Server;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.row.type.Field;
import datax.connectors.row.type.Schema;
import datax.connectors.spi.TableLabel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One table or query of the job, checked against its server. */
final class SourceQuery {
    private static final Logger LOG = LoggerFactory.getLogger(SourceQuery.class);

    final Server server;
    final String name;
    final Sql whole;
    final ResultShape shape;

    /** Null for a user's own query. */
    final @Nullable TableQuery table;

    /** Whether the rows may be too many for one query. */
    final boolean mayBeHuge;

    private final OuterQuery outerQuery;

    private SourceQuery(
            Server server,
            String name,
            Sql whole,
            ResultShape shape,
            @Nullable TableQuery table,
            boolean mayBeHuge,
            OuterQuery outerQuery) {
        this.outerQuery = outerQuery;
        this.server = server;
        this.name = name;
        this.whole = whole;
        this.shape = shape;
        this.table = table;
        this.mayBeHuge = mayBeHuge;
    }

    /** A query of the job's own may also be a statement such as CALL. */
    boolean isSelect() {
        return server.dialect().syntax().tokens(whole.text()).get(0).is("SELECT", "WITH", "TABLE", "(");
    }

    /** False where it may change rows, lock them, or advance a sequence. */
    boolean isReadOnly() {
        return isSelect()
                && server.dialect().syntax().tokens(whole.text()).stream()
                        .noneMatch(token -> token.is("INSERT", "UPDATE", "DELETE", "MERGE", "NEXTVAL", "SETVAL"));
    }

    /** One of this input's queries, as a task is to run it. */
    Sql exact(Sql query) {
        return outerQuery.wrap(server.dialect().reads(), query);
    }

    /** The inputs that one entry of {@code connection} names. */
    static List<SourceQuery> describeAll(ReaderConfig.Database database, ReaderConfig config) {
        try (Session session = database.server.connect()) {
            if (config.listsTables()) {
                return TableSelection.describeAll(config, database.server, session);
            }
            List<SourceQuery> inputs = new ArrayList<>();
            List<Table> shards = database.tables.stream()
                    .map(name -> session.catalog().require(name, config.defaults.extension.arguments()))
                    .collect(toList());
            InheritanceResolver inheritance = new InheritanceResolver(
                    "table", session.catalog(), shards.stream().map(Table::name).collect(toSet()), name -> false);
            shards.forEach(table -> inputs.add(ofTable(
                    database.server,
                    session,
                    inheritance.resolveTable(table, config.defaults.childRows),
                    config.defaults)));
            database.queries.forEach(query -> inputs.add(ofQuery(database.server, session, query, config.defaults)));
            return inputs;
        }
    }

    /** A query of the job's own has no name to give to a target. */
    TableLabel label() {
        if (table == null) {
            return TableLabel.titled(name);
        }
        TableName stored = table.table.name();
        return TableLabel.titled(name)
                .with(TableLabel.Part.SCHEMA, stored.schema())
                .with(TableLabel.Part.TABLE, stored.name())
                .storedIn(stored.at(server));
    }

    static SourceQuery ofTable(Server server, Session session, Table table, TableConfig settings) {
        Catalog catalog = session.catalog();
        settings.extension.checkTable(table, catalog);
        TableConfig config = settings.on(session, table);
        TableQuery query = new TableQuery(table, config);
        String name = table.name().toString();
        if (table.kind() == Table.Kind.UNKNOWN) {
            LOG.info(
                    "The catalog does not show {} to this user, so it is read like a view: with no key and no partitions.",
                    name);
        }
        Sql whole = query.rows("", Sql.EMPTY);
        List<TableColumn> result = new TableValidator(session, query).describeResult(whole);
        ReadDialect reads = server.dialect().reads();
        if (!query.columns.hasKnownIndexes(result)) {
            result = reads.addSourceCollations(session, whole, result);
            config.extension.checkUnknownIndexes(name, query.columns.getRenamedColumns());
        }
        List<TableColumn> columns = query.columns.refine(
                query.columns.hasExpressions() ? typed(result, query.columns.text(), catalog) : result);
        ResultShape shape = new ResultShape(
                name,
                columns,
                query.columns.getSourceNames(columns),
                query.getKeyIndexes(columns),
                config,
                () -> FetchSize.needsPaddingRows(session, table, columns));
        boolean mayBeHuge = reads.mayBeHuge(session, table.name(), query.splitColumn != null);
        OuterQuery outerQuery = query.columns.needsOuterQuery()
                ? OuterQuery.create(session, name, whole, columns, query.columns.getValidatedIndexes())
                : OuterQuery.NONE;

        return new SourceQuery(server, name, whole, shape, query, mayBeHuge, outerQuery);
    }

    private static SourceQuery ofQuery(Server server, Session session, String text, TableConfig config) {
        Catalog catalog = session.catalog();
        config.extension.checkQuery(text, catalog);
        String name = "querySql " + Excerpt.of(text);
        Sql whole = Sql.of(server.dialect().reads().escaped(Sql.withoutSemicolon(text)));
        QueryText query = new QueryText(server.dialect().syntax(), text);
        List<TableColumn> result = typed(session.describe("run " + name, whole), query, catalog);
        List<TableColumn> columns =
                query.hasSetOperation() ? result : server.dialect().reads().addSourceCollations(session, whole, result);
        List<String> names = columns.stream().map(TableColumn::name).collect(toList());
        ResultShape shape = new ResultShape(name, columns, names, Collections.emptyList(), config, () -> false);
        requireAllColumns(
                name, shape.schema.names(), config.columns, server.dialect().syntax());
        OuterQuery outerQuery = OuterQuery.create(session, name, whole, columns, Collections.emptySet());

        return new SourceQuery(server, name, whole, shape, null, false, outerQuery);
    }

    /** A result's columns with the types that they would have in a plain read, as far as the server lets us tell. */
    private static List<TableColumn> typed(List<TableColumn> result, QueryText query, Catalog catalog) {
        List<TableColumn> columns = query.hasSetOperation() ? result : catalog.withDeclaredTypes(result);
        if (!query.hasSum()) {
            return columns;
        }
        return columns.stream()
                .map(column -> column.hasOrigin() && !query.hasSetOperation()
                        ? column
                        : column.withType(column.type().widenedForSums()))
                .collect(toList());
    }

    /** A query gives all of its columns in its own order, so {@code column} may say nothing else. */
    private static void requireAllColumns(String query, List<String> result, List<String> entries, Syntax syntax) {
        List<String> listed = entries.stream()
                .flatMap(entry -> Stream.of(entry.split(",", -1)))
                .collect(toList());
        boolean same = listed.size() == result.size()
                && IntStream.range(0, listed.size())
                        .allMatch(i -> Identifier.find(listed.get(i), Collections.singleton(result.get(i)), syntax)
                                .isPresent());
        if (!same && !entries.equals(result) && !entries.equals(Collections.singletonList("*"))) {
            throw ErrorCode.OPTION.error("column: it lists " + entries + ", but " + query + " gives " + result
                    + ", and only the query decides what is read. Select the columns in the query, and remove column.");
        }
    }

    /** The columns that describe the rows of all inputs: the first one's names, and types that hold every value. */
    static Schema commonSchema(List<SourceQuery> inputs) {
        SourceQuery first = inputs.get(0);
        List<Field> fields = new ArrayList<>(first.shape.schema.fields());
        for (SourceQuery other : inputs) {
            Schema schema = other.shape.schema;
            if (schema.size() != fields.size()
                    || (other.table != null && !schema.names().equals(first.shape.schema.names()))) {
                throw ErrorCode.OPTION.error(
                        "connection: " + first.name + " gives " + first.shape.schema.names() + ", but " + other.name
                                + " gives " + schema.names()
                                + ". The tables in connection are treated as shards of one table."
                                + " List the columns that they share in the option column."
                                + " To copy different tables, list them in the option tables.");
            }
            for (int i = 0; i < fields.size(); i++) {
                fields.set(i, fields.get(i).widenedTo(schema.field(i)));
            }
        }
        requireSameOrder(inputs);
        boolean sameKey = inputs.stream()
                        .map(input -> input.shape.schema.key())
                        .distinct()
                        .count()
                == 1;
        return Schema.of(fields).withKey(sameKey ? first.shape.schema.key() : Collections.emptyList());
    }

    /** Columns go by position, so a name that two queries have in different places would mix two columns' values. */
    private static void requireSameOrder(List<SourceQuery> inputs) {
        Map<List<String>, SourceQuery> byNames = new LinkedHashMap<>();
        for (SourceQuery input : inputs) {
            byNames.putIfAbsent(
                    input.shape.schema.names().stream()
                            .map(name -> name.toUpperCase(Locale.ROOT))
                            .collect(toList()),
                    input);
        }
        byNames.forEach((names, input) -> requireSameOrder(input, names, byNames));
    }

    private static void requireSameOrder(SourceQuery input, List<String> names, Map<List<String>, SourceQuery> others) {
        Set<String> known = new HashSet<>(names);
        others.forEach((otherNames, other) -> {
            if (IntStream.range(0, names.size())
                    .anyMatch(i -> !names.get(i).equals(otherNames.get(i)) && known.contains(otherNames.get(i)))) {
                throw ErrorCode.OPTION.error(
                        "querySql: " + input.name + " gives " + input.shape.schema.names() + ", but " + other.name
                                + " gives " + other.shape.schema.names()
                                + ". Columns are matched by position, so select them in the same order, or give them the same names with AS.");
            }
        });
    }
}
