package datax.connectors.hanareader;

import static java.util.stream.Collectors.toList;

import datax.connectors.error.ErrorCode;
import datax.connectors.error.Excerpt;
import datax.connectors.hana.HanaDialect;
import datax.connectors.jdbc.SqlToken;
import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.connection.Server;
import datax.connectors.jdbc.connection.UserStatement;
import datax.connectors.jdbc.read.QueryText;
import datax.connectors.row.type.FieldType;
import datax.connectors.row.type.FieldType.Kind;
import datax.connectors.spi.TenantScope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a job with {@code sapClient} to that client's rows, or refuses it. */
final class SapClient {
    private static final Logger LOG = LoggerFactory.getLogger(SapClient.class);

    /** The session variables by which views filter. */
    private static final List<String> VARIABLES = Arrays.asList("CLIENT", "CDS_CLIENT");

    static final String NO_COLUMN = "__none__";
    private static final String NO_COLUMN_LINE = "\"clientColumn\": \"" + NO_COLUMN + "\"";
    private static final List<String> USUAL_NAMES = Arrays.asList("MANDT", "MANDANT", "CLIENT", "RCLNT");
    /** The dictionary's type for a client. */
    private static final String CLIENT_FIELD = "CLNT";

    private static final FieldType CLIENT_TYPE = FieldType.sized(Kind.STRING, 3);

    final String number;
    private final Optional<String> clientColumn;

    /** Whether the job says that its source needs no filter by client from us. */
    private final boolean sourceFiltersItself;

    SapClient(String number, Optional<String> clientColumn) {
        this.number = number;
        this.clientColumn = clientColumn;
        sourceFiltersItself = clientColumn.filter(NO_COLUMN::equals).isPresent();
    }

    /** The server, with the client in each session's variables. Fails where the job also sets them otherwise. */
    Server setOn(Server server) {
        Map<String, String> settings = new HashMap<>();
        for (String name : VARIABLES) {
            if (server.sessionStatements().stream().anyMatch(statement -> changes(statement, name))) {
                throw ErrorCode.OPTION.error("session: a statement changes the variable " + name
                        + ", which the job's options set to " + number + ". Remove that statement.");
            }
            String property = "sessionVariable:" + name;
            if (server.addresses().stream()
                    .anyMatch(url -> !url.property(property).orElse(number).equals(number))) {
                throw ErrorCode.OPTION.error("jdbcUrl sets " + property + ", which the job's options set to " + number
                        + ". Remove it from the URL.");
            }
            settings.put(property, number);
        }
        return server.with(settings);
    }

    /** Whether the statement unsets the variable, or sets it to another client. */
    private boolean changes(UserStatement statement, String variable) {
        List<SqlToken> tokens = statement.tokens();
        List<String> strings =
                tokens.stream().filter(SqlToken::isString).map(SqlToken::value).collect(toList());
        return !strings.isEmpty()
                && tokens.get(0).is("SET", "UNSET")
                && strings.get(0).equals(variable)
                && !strings.equals(Arrays.asList(variable, number));
    }

    /** The column to filter by. Empty where the job wants no filter, or the table has no client and {@code mayLackClient}. */
    Optional<TableColumn> column(Table table, DictionaryTable dictionary, boolean mayLackClient) {
        TableColumn leading = leadingColumn(table);
        if (dictionary.typeOf(leading.name()).equals(CLIENT_FIELD)
                && (sourceFiltersItself || !clientColumn.isPresent())) {
            return Optional.of(leading);
        }
        if (sourceFiltersItself) {

            // The job may have said that of another of its sources. Only a view's CLIENT can be something else.
            return candidates(table).stream()
                    .filter(column -> !table.mayBeView() || !column.name().equalsIgnoreCase("CLIENT"))
                    .findFirst();
        }
        if (clientColumn.isPresent()) {
            return Optional.of(table.require("clientColumn", clientColumn.get()));
        }

        List<TableColumn> candidates = candidates(table);
        if (mayLackClient && candidates.isEmpty() && surelyLacksClient(table, dictionary)) {
            LOG.info("{} has no client column, so all its rows are read.", table.name());
            return Optional.empty();
        }
        if (candidates.isEmpty()) {
            throw ErrorCode.OPTION.error("sapClient: " + table.name()
                    + (table.mayBeView()
                            ? " has no client column named one of "
                            : " has no key that starts with one of ")
                    + USUAL_NAMES
                    + ", so the rows of all clients might be read. Name the client column, as in \"clientColumn\": \"MANDT\"."
                    + " If the source already filters by client (as a CDS view does), or does not depend on the client, add "
                    + NO_COLUMN_LINE
                    + ".");
        }
        if (candidates.size() > 1) {
            throw ErrorCode.OPTION.error("sapClient: each of " + TableColumn.listOf(candidates) + " in " + table.name()
                    + " may hold the client. Choose one, as in \"clientColumn\": \""
                    + candidates.get(0).name() + "\".");
        }
        return Optional.of(candidates.get(0));
    }

    /** {@code column} is the source's client column, if it is known. */
    TenantScope createScope(@Nullable TableColumn column, int columnIndex) {
        Set<String> names = new LinkedHashSet<>();
        if (column != null) {
            names.add(column.name());
        }
        names.addAll(USUAL_NAMES);
        return new TenantScope(HanaReaderOptions.SAP_CLIENT.name(), number, columnIndex, new ArrayList<>(names));
    }

    /** For a result that filters by client itself. There, a column named CLIENT may also hold a customer. */
    TenantScope createQueryScope(List<TableColumn> result) {
        List<TableColumn> matches = result.stream()
                .filter(SapClient::hasClientType)
                .filter(column -> USUAL_NAMES.contains(column.getOriginalName().toUpperCase(Locale.ROOT)))
                .filter(column -> !column.getOriginalName().equalsIgnoreCase("CLIENT"))
                .collect(toList());
        return matches.size() == 1
                ? createScope(matches.get(0), result.indexOf(matches.get(0)))
                : createScope(null, -1);
    }

    /** We add nothing to a user's query, so it has to do the filtering. */
    void requireFilterIn(String query) {
        if (!sourceFiltersItself
                && !new QueryText(HanaDialect.INSTANCE.syntax(), query).calls("SESSION_CONTEXT", VARIABLES)) {
            throw ErrorCode.OPTION.error(
                    "sapClient: this option does not filter the tables in querySql " + Excerpt.of(query)
                            + ". Add a condition such as MANDT = SESSION_CONTEXT('CLIENT') to the query."
                            + " If the query or its views already filter by client, add " + NO_COLUMN_LINE + ".");
        }
    }

    /** In a table the client leads the key. A view may have it anywhere, but there CLIENT may also be a customer. */
    private static List<TableColumn> candidates(Table table) {
        TableColumn leading = leadingColumn(table);
        return table.columns().stream()
                .filter(SapClient::hasUsualName)
                .filter(column -> column.equals(leading) || (table.mayBeView() && hasClientType(column)))
                .collect(toList());
    }

    /** Whether the column that leads a table looks like a client, and has none of the usual names. */
    static boolean mayHaveOtherName(Table table) {
        return hasClientType(leadingColumn(table)) && candidates(table).isEmpty();
    }

    /** A view with no such column may still add up the rows of all clients. So may a table that has it further back. */
    private static boolean surelyLacksClient(Table table, DictionaryTable dictionary) {
        if (table.mayBeView()) {
            return false;
        }
        if (dictionary.entryOf(leadingColumn(table).name()).isPresent()) {
            return table.columnNames().stream().map(dictionary::typeOf).noneMatch(CLIENT_FIELD::equals);
        }
        return !mayHaveOtherName(table) && table.columns().stream().noneMatch(SapClient::hasUsualName);
    }

    private static TableColumn leadingColumn(Table table) {
        return (table.primaryKey().isEmpty() ? table.columns() : table.primaryKey()).get(0);
    }

    private static boolean hasUsualName(TableColumn column) {
        return USUAL_NAMES.contains(column.name().toUpperCase(Locale.ROOT));
    }

    private static boolean hasClientType(TableColumn column) {
        return column.type().isSupported() && column.type().fieldType().equals(CLIENT_TYPE);
    }
}
