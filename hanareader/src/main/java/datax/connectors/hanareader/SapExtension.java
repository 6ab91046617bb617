package datax.connectors.hanareader;

import static java.util.stream.Collectors.joining;

import datax.connectors.error.ErrorCode;
import datax.connectors.hana.HanaDialect;
import datax.connectors.hana.HanaType;
import datax.connectors.jdbc.catalog.Catalog;
import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.catalog.TableIdentifier;
import datax.connectors.jdbc.connection.Server;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.jdbc.read.ColumnDecoder;
import datax.connectors.jdbc.read.QueryText;
import datax.connectors.jdbc.read.ReaderExtension;
import datax.connectors.options.Json;
import datax.connectors.options.Options;
import datax.connectors.row.type.FieldType.Kind;
import datax.connectors.spi.TenantScope;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What hanareader's own options add to reading: hints, calculation views, SAP clients, proxy views, ABAP types, amounts and LOBs. */
final class SapExtension implements ReaderExtension {
    private static final Pattern WHOLE_HINT = Pattern.compile("(?is)with\\s+hint\\s*\\((.*)\\)|/\\*\\+(.*)\\*/");

    private final Optional<String> hint;
    private final Optional<Map<String, String>> placeholders;
    private final Optional<SapClient> client;
    private final boolean storedRows;
    private final AbapColumns abapTypes;
    private final int maxLobLength;
    private final Options options;
    /** Whether the job lists several tables, of which some may well have no client. */
    private final boolean listsTables;

    private final DictionaryTable dictionary;
    private final Optional<CurrencyAmounts> amounts;
    /** The entries of the option {@code column}. */
    private final List<String> selected;

    SapExtension(Options options, boolean listsTables) {
        this(options, listsTables, DictionaryTable.NONE, Optional.empty(), Collections.emptyList());
    }

    private SapExtension(
            Options options,
            boolean listsTables,
            DictionaryTable dictionary,
            Optional<CurrencyAmounts> amounts,
            List<String> selected) {
        this.selected = selected;
        this.options = options;
        this.listsTables = listsTables;
        this.dictionary = dictionary;
        this.amounts = amounts;
        hint = options.find(HanaReaderOptions.HINT);
        placeholders = options.find(HanaReaderOptions.PLACEHOLDERS);
        client = options.find(HanaReaderOptions.SAP_CLIENT)
                .map(number -> new SapClient(number, options.find(HanaReaderOptions.CLIENT_COLUMN)));
        storedRows = options.get(HanaReaderOptions.STORED_ROWS);
        abapTypes = options.find(HanaReaderOptions.ABAP_TYPES).orElse(AbapColumns.NONE);
        maxLobLength = options.get(HanaReaderOptions.MAX_LOB_LENGTH);
    }

    @Override
    public Server configure(Server server) {
        return client.map(chosen -> chosen.setOn(server)).orElse(server);
    }

    @Override
    public ReaderExtension on(Session session, Table table, List<String> selected) {
        DictionaryTable fields = dictionaryOf(session, table);
        if (!HanaReaderOptions.convertsAmounts(options)) {
            return new SapExtension(options, listsTables, fields, Optional.empty(), selected);
        }
        Map<String, String> currencies =
                options.find(HanaReaderOptions.CURRENCY_COLUMNS).orElse(Collections.emptyMap());
        return new SapExtension(
                options,
                listsTables,
                fields,
                Optional.of(CurrencyAmounts.of(session, table, fields, currencies, selected)),
                selected);
    }

    private DictionaryTable dictionaryOf(Session session, Table table) {
        if (abapTypes.usesDictionary) {
            return DictionaryTable.require(session, table.name(), "abapTypes", "\"abapTypes\": {}");
        }
        if (HanaReaderOptions.convertsAmounts(options)) {
            return DictionaryTable.require(session, table.name(), "currencyAmounts", "\"currencyAmounts\": \"stored\"");
        }
        boolean unclear = listsTables && client.isPresent() && SapClient.mayHaveOtherName(table);
        return unclear
                ? DictionaryTable.find(session, table.name()).orElse(DictionaryTable.NONE)
                : DictionaryTable.NONE;
    }

    /** The input parameters of a calculation view. */
    @Override
    public Sql arguments() {
        Map<String, String> values = placeholders.orElse(Collections.emptyMap());
        if (values.isEmpty()) {
            return Sql.EMPTY;
        }
        String list = values.keySet().stream()
                .map(name -> "PLACEHOLDER."
                        + HanaDialect.INSTANCE.syntax().quote(name.startsWith("$$") ? name : "$$" + name + "$$")
                        + " => ?")
                .collect(joining(", ", " (", ")"));
        return Sql.of(list, values.values().toArray(new String[0]));
    }

    @Override
    public String hint() {
        return hint.map(text -> " WITH HINT("
                        + WHOLE_HINT.matcher(text).replaceFirst("$1$2").trim() + ")")
                .orElse("");
    }

    @Override
    public Optional<Tenant> tenant(Table table) {
        return client.flatMap(chosen ->
                chosen.column(table, dictionary, listsTables).map(column -> new Tenant(column, chosen.number)));
    }

    /** A view may filter by the session variables. A table cannot, so without a client column all of its rows are read. */
    @Override
    public Optional<TenantScope> getTenantScope(Table table, @Nullable TableColumn column, int columnIndex) {
        return client.filter(chosen -> column != null || table.mayBeView())
                .map(chosen -> chosen.createScope(column, columnIndex));
    }

    @Override
    public Optional<TenantScope> getQueryTenantScope(List<TableColumn> result) {
        return client.map(chosen -> chosen.createQueryScope(result));
    }

    @Override
    public void checkEmptyTenant(Table table, List<String> otherTenants) {
        if (!options.get(HanaReaderOptions.ALLOW_EMPTY_CLIENT)) {
            throw ErrorCode.OPTION.error("sapClient: no table of the job has a row of client " + client.get().number
                    + ", and " + table.name() + " has rows of the clients " + otherTenants
                    + ". Correct sapClient. If this client has no rows yet, add \"allowEmptyClient\": true.");
        }
    }

    @Override
    public void checkTable(Table table, Catalog catalog) {
        if (!storedRows) {
            ProxyViews.refuseStaleTable("table", table, catalog);
        }
    }

    @Override
    public void checkQuery(String query, Catalog catalog) {
        client.ifPresent(chosen -> chosen.requireFilterIn(query));
        if (!storedRows) {
            for (TableIdentifier typed : new QueryText(HanaDialect.INSTANCE.syntax(), query).tables()) {
                catalog.find(typed).ifPresent(table -> ProxyViews.refuseStaleTable("querySql", table, catalog));
            }
        }
    }

    @Override
    public Map<Integer, ColumnDecoder> decoders(
            String source, List<TableColumn> result, List<String> sourceNames, List<Integer> key) {
        Map<Integer, ColumnDecoder> decoders = new HashMap<>();
        for (int i = 0; i < result.size(); i++) {
            HanaType type = (HanaType) result.get(i).type();
            if (type.isLob()) {
                decoders.put(i, new LobLimit(type.kind() == Kind.BYTES, maxLobLength));
            }
        }
        abapTypes
                .in(source, result, sourceNames, dictionary)
                .forEach((position, type) ->
                        decoders.put(position, new AbapDecoder(type, result.get(position), key.contains(position))));
        amounts.ifPresent(actual -> decoders.putAll(actual.in(result, sourceNames)));
        requireAmountFormChosen(source, sourceNames);
        return decoders;
    }

    @Override
    public void checkUnknownIndexes(String source, List<String> renamedColumns) {
        amounts.ifPresent(actual -> actual.requireSettled(selected));
        requireAmountFormChosen(source, renamedColumns);
    }

    private void requireAmountFormChosen(String source, List<String> sourceNames) {
        if (abapTypes.usesDictionary && !options.isSet(HanaReaderOptions.CURRENCY_AMOUNTS)) {
            CurrencyAmounts.requireNoAmounts(source, dictionary, sourceNames, selected);
        }
    }

    @Override
    public Map<String, Object> identity() {
        return Json.object(
                "sapClient",
                client.map(chosen -> chosen.number).orElse(null),
                "placeholders",
                placeholders.orElse(null));
    }

    @Override
    public List<String> selection(List<String> renamedColumns) {
        List<String> selection = abapTypes.describe();
        // A state file that lacks this entry was saved when such a column was read as text.
        if (abapTypes.usesDictionary
                && renamedColumns.stream()
                        .anyMatch(name -> dictionary.typeOf(name).matches("DATS|TIMS"))) {
            selection.add("dictionary for aliases");
        }
        amounts.ifPresent(actual -> selection.add(actual.describe()));
        return selection;
    }
}
