package datax.connectors.jdbc.catalog;

import static java.util.stream.Collectors.toList;

import datax.connectors.error.ConnectorException;
import datax.connectors.error.ErrorCode;
import datax.connectors.jdbc.Syntax;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.jdbc.type.ColumnType;
import datax.connectors.options.Spelling;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the tables that a job's names stand for. Each database says how to look one up. */
public abstract class Catalog {
    protected static final String READ = "read the catalog";

    private static final Pattern OUR_TABLES = Pattern.compile("(?i)DATAX_(STAGE_RUN|STAGE_INDEX|LOCK)_[0-9A-F_]+");

    protected final Session session;
    private final Map<String, ColumnType> typesByDeclaration = new HashMap<>();
    private @Nullable List<String> searchPath;
    private Optional<List<String>> schemas = Optional.empty();

    protected Catalog(Session session) {
        this.session = session;
    }

    /** The schemas in which a name without one is looked for. A new table goes into the first. */
    protected abstract List<String> readSearchPath();

    /** Schemas that are searched last, and whose names do not stand in a new table's way. */
    protected List<String> sharedSchemas() {
        return Collections.emptyList();
    }

    /** The table or view with exactly this name. {@code arguments} follow a view's name in a query. */
    protected abstract Optional<Table> lookUp(TableName name, Sql arguments);

    /** Empty where the user may not list schemas. */
    protected abstract Optional<List<String>> schemas();

    /** Empty where the user may not list tables. */
    public abstract Optional<List<String>> tablesIn(String schema, String likePattern);

    /** The tables that hold a schema's data, each once: no views, and no partitions. Empty where the user may not list them. */
    protected abstract Optional<List<String>> baseTablesIn(String schema);

    /** Whether the schema belongs to the server itself, so that no pattern is meant to match it. */
    protected abstract boolean isSystemSchema(String schema);

    /** The features of {@code table} that are not on the dialect's allow-list for reading. */
    public abstract List<TableFeature> findUnsupportedFeatures(Table table);

    public final Table require(TableIdentifier typed) {
        return require(typed, Sql.EMPTY);
    }

    /** The table or view that the name stands for. */
    public final Table require(TableIdentifier typed, Sql arguments) {
        for (TableName reading : readings(typed, sharedSchemas())) {
            Optional<Table> table = lookUpCompact(reading, arguments);
            if (table.isPresent()) {
                return table.get();
            }
        }
        // Where the catalog shows nothing, a query tells a missing table from a missing privilege.
        TableName name = ownReadings(typed).get(0);
        return describe(name, arguments).orElseThrow(() -> missing(name));
    }

    /** Like {@link #require}, but empty where the table is missing or cannot be described. */
    public final Optional<Table> find(TableIdentifier typed) {
        for (TableName reading : readings(typed, sharedSchemas())) {
            Optional<Table> table = unlessRefused(() -> lookUpCompact(reading, Sql.EMPTY));
            if (table.isPresent()) {
                return table;
            }
        }
        return Optional.empty();
    }

    /** The table that has taken the name, if one has. */
    public final Optional<Table> findOwn(TableIdentifier typed) {
        for (TableName reading : readings(typed, Collections.emptyList())) {
            Optional<Table> table = lookUpCompact(reading, Sql.EMPTY);
            if (table.isPresent()) {
                return table;
            }
        }
        return Optional.empty();
    }

    /** Whether there is such a table or view, even one that is invalid or that the user may not read. */
    public final boolean exists(TableName name) {
        try {
            return describe(name, Sql.EMPTY).isPresent();
        } catch (ConnectorException e) {
            if (e.code() == ErrorCode.CONNECTION) {
                throw e;
            }
            return true;
        }
    }

    /** What the name means where there is no such table yet. Only a name such as {@code a.b::C} keeps its dot. */
    public final TableName nameToCreate(TableIdentifier typed) {
        Optional<List<String>> visible = knownSchemas();
        List<TableName> readings = ownReadings(typed);
        return readings.stream()
                .filter(reading ->
                        visible.map(known -> known.contains(reading.schema())).orElse(true))
                .filter(reading -> !reading.name().contains(".")
                        || reading.equals(readings.get(0))
                        || reading.name().contains("::"))
                .findFirst()
                .orElseThrow(() -> ErrorCode.MISSING.error("table: there is no schema "
                        + readings.get(0).schema() + " that this user can see, so " + typed + " cannot be created."));
    }

    /** The schemas in which a pattern looks for tables. */
    public final List<String> schemasOf(TableIdentifier pattern) {
        Optional<Identifier> schema = pattern.schema();
        if (!schema.isPresent()) {
            return Collections.singletonList(ownReadings(pattern).get(0).schema());
        }
        if (!schema.get().isPattern()) {
            return Collections.singletonList(requireSchema("tables", schema.get()));
        }
        return knownSchemas().orElseThrow(Catalog::notListed).stream()
                .filter(schema.get().matcher())
                .filter(name -> !isSystemSchema(name))
                .sorted()
                .collect(toList());
    }

    /** The tables among which a pattern chooses, in the order of their names. Our own staging and lock tables are not among them. */
    public final List<TableName> dataTablesIn(String schema) {
        return baseTablesIn(schema).orElseThrow(Catalog::notListed).stream()
                .filter(name -> !OUR_TABLES.matcher(name).matches())
                .sorted()
                .map(name -> nameOf(schema, name))
                .collect(toList());
    }

    private static ConnectorException notListed() {
        return ErrorCode.DENIED.error(
                "tables: a pattern needs the list of tables, and this user may not read the catalog."
                        + " Grant the user the role PUBLIC, or name each table.");
    }

    /** Whether the user may read it at all. */
    public final boolean isReadable() {
        return knownSchemas().isPresent();
    }

    /** The schema that an option names. */
    public final String requireSchema(String option, Identifier typed) {
        Syntax syntax = session.dialect().syntax();
        return typed.among(knownSchemas().orElse(typed.spellings(syntax)), syntax)
                .orElseThrow(() -> ErrorCode.MISSING.error(option + ": there is no schema "
                        + typed.spellings(syntax).get(0) + " that this user can see."));
    }

    /** A result's columns, each with its declared type if the server says which table's column it is. */
    public final List<TableColumn> withDeclaredTypes(List<TableColumn> result) {
        Map<TableName, Optional<Table>> tables = new HashMap<>();
        List<TableColumn> columns = new ArrayList<>();
        for (TableColumn column : result) {
            Optional<Table> table = column.origin()
                    .map(origin -> nameOf(origin.schema, origin.table))
                    .flatMap(origin -> tables.computeIfAbsent(
                            origin, name -> unlessRefused(() -> lookUpCompact(name, Sql.EMPTY))));
            Optional<ColumnType> declared =
                    table.flatMap(found -> found.column(column.origin().get().column)
                            .filter(stored -> stored.type().mayShowAs(column.type()))
                            .map(found::typeWhenRead));
            columns.add(declared.map(column::withType).orElse(column));
        }
        return columns;
    }

    protected final TableName nameOf(String schema, String table) {
        return new TableName(session.dialect(), schema, table);
    }

    /** What the metadata of a query shows of the table. Empty where it is missing. */
    protected final Optional<Table> describe(TableName name, Sql arguments) {
        try {
            List<TableColumn> columns = session.describe(
                    "use " + name, Sql.of("SELECT * FROM " + name).then(arguments));
            return Optional.of(new Table(name, Table.Kind.UNKNOWN, columns, Collections.emptyList()));
        } catch (ConnectorException e) {
            if (e.code() != ErrorCode.MISSING) {
                throw e;
            }
            return Optional.empty();
        }
    }

    protected static Optional<Table> unlessRefused(Supplier<Optional<Table>> lookUp) {
        try {
            return lookUp.get();
        } catch (ConnectorException e) {
            if (e.code() == ErrorCode.CONNECTION) {
                throw e;
            }
            return Optional.empty();
        }
    }

    /** Columns of equal types share one instance, since a job may hold 10,000 wide tables. Labels may differ in what the catalog hides. */
    private Optional<Table> lookUpCompact(TableName name, Sql arguments) {
        return lookUp(name, arguments)
                .map(table -> table.withColumns(table.columns().stream()
                        .map(column -> column.type().toString().contains("'")
                                ? column
                                : column.withType(typesByDeclaration.computeIfAbsent(
                                        column.type().toString(), declaration -> column.type())))
                        .collect(toList())));
    }

    private Optional<List<String>> knownSchemas() {
        if (!schemas.isPresent()) {
            schemas = schemas();
        }
        return schemas;
    }

    private List<String> searchPath() {
        if (searchPath == null) {
            searchPath = readSearchPath();
        }
        return searchPath;
    }

    /** The readings in the schema that the name gives, or else in the current one. */
    private List<TableName> ownReadings(TableIdentifier typed) {
        if (searchPath().isEmpty() && !typed.hasSchema()) {
            throw ErrorCode.OPTION.error("table: the connection has no current schema or database to look for " + typed
                    + " in. Name one in jdbcUrl, or write the table as in sales." + typed + ".");
        }
        return typed.readings(
                session.dialect(), searchPath().isEmpty() ? "" : searchPath().get(0));
    }

    private List<TableName> readings(TableIdentifier typed, List<String> lastSchemas) {
        List<TableName> readings = new ArrayList<>(ownReadings(typed));
        if (!typed.hasSchema()) {
            Stream.concat(searchPath().stream().skip(1), lastSchemas.stream())
                    .forEach(schema -> readings.addAll(typed.readings(session.dialect(), schema)));
        }
        return readings;
    }

    private ConnectorException missing(TableName name) {
        List<String> visible = knownSchemas().orElse(Collections.emptyList());
        Optional<TableName> near = visible.contains(name.schema())
                ? tablesIn(name.schema(), "%")
                        .flatMap(tables -> Spelling.nearest(name.name(), tables))
                        .map(name::sibling)
                : Spelling.nearest(name.schema(), visible).map(schema -> nameOf(schema, name.name()));
        return ErrorCode.MISSING.error("table: there is no table or view " + name + " that this user can see. "
                + near.map(meant -> "You may mean " + meant + ".").orElse("Check its name and its schema."));
    }
}
