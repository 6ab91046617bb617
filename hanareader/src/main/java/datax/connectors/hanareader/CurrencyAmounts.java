package datax.connectors.hanareader;

import static java.util.stream.Collectors.toList;

import datax.connectors.error.ErrorCode;
import datax.connectors.error.Excerpt;
import datax.connectors.hana.HanaDialect;
import datax.connectors.jdbc.SqlToken;
import datax.connectors.jdbc.Syntax;
import datax.connectors.jdbc.catalog.Identifier;
import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.catalog.TableName;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.jdbc.read.QueryText;
import datax.connectors.options.Json;
import datax.connectors.row.type.FieldType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the amounts among one table's columns, and the currency of each. Where that is not certain, the job is refused. */
final class CurrencyAmounts {
    /** The values of the option {@code currencyAmounts}. */
    enum Form {
        STORED,
        ACTUAL
    }

    private static final String NO_CURRENCY = "__none__";
    private static final Pattern CONSTANT = Pattern.compile("'([^']+)'");
    private static final Syntax SYNTAX = HanaDialect.INSTANCE.syntax();

    private final Table table;
    private final DictionaryTable dictionary;
    private final Map<String, Integer> decimalsByCurrency;
    /** The option {@code currencyColumns}. */
    private final Map<String, String> listed;

    private CurrencyAmounts(
            Table table,
            DictionaryTable dictionary,
            Map<String, Integer> decimalsByCurrency,
            Map<String, String> listed) {
        this.table = table;
        this.dictionary = dictionary;
        this.decimalsByCurrency = decimalsByCurrency;
        this.listed = listed;
    }

    /** {@code selected} are the entries of the option {@code column}. */
    static CurrencyAmounts of(
            Session session,
            Table table,
            DictionaryTable dictionary,
            Map<String, String> listed,
            List<String> selected) {
        boolean hasAmounts =
                !listed.isEmpty() || table.columnNames().stream().anyMatch(name -> isAmount(dictionary, name));
        CurrencyAmounts amounts = new CurrencyAmounts(
                table,
                dictionary,
                hasAmounts ? readDecimals(session, table.name().sibling("TCURX")) : Collections.emptyMap(),
                listed);
        amounts.requireSettled(selected.stream()
                .filter(entry -> !new QueryText(SYNTAX, entry).selectsOnlyNames())
                .collect(toList()));
        return amounts;
    }

    /** For a job without {@code currencyAmounts}. Fails if a result column or an expression in {@code selected} uses an amount. */
    static void requireNoAmounts(
            String source, DictionaryTable dictionary, List<String> sourceNames, List<String> selected) {
        Stream<String> inExpressions = selected.stream()
                .filter(entry -> !new QueryText(SYNTAX, entry).selectsOnlyNames())
                .flatMap(entry -> getNames(entry).stream());
        List<String> amounts = Stream.concat(sourceNames.stream(), inExpressions)
                .filter(name -> isAmount(dictionary, name))
                .distinct()
                .collect(toList());
        if (!amounts.isEmpty()) {
            throw ErrorCode.OPTION.error(
                    "currencyAmounts: " + source + " has the CURR columns " + amounts
                            + ", which ABAP stores with two decimals in every currency, so 1234 JPY is stored as 12.34."
                            + " Add \"currencyAmounts\": \"actual\" to convert them, or \"currencyAmounts\": \"stored\" to keep the stored values.");
        }
    }

    /** A decoder for each amount in a result, by index. {@code sourceNames} are the columns' names without aliases. */
    Map<Integer, AmountDecoder> in(List<TableColumn> result, List<String> sourceNames) {
        List<String> names = result.stream().map(TableColumn::name).collect(toList());
        Map<Integer, String> currencies = getListedCurrencies(names, sourceNames);
        Map<Integer, AmountDecoder> decoders = new HashMap<>();
        List<String> unsettled = new ArrayList<>();
        for (int i = 0; i < result.size(); i++) {
            String name = sourceNames.get(i);
            Optional<String> currency = currencies.containsKey(i)
                    ? Optional.of(currencies.get(i))
                    : currencyInDictionary(name, names, sourceNames);
            if (currency.isPresent() && !currency.get().equals(NO_CURRENCY)) {
                decoders.put(i, decoder(result.get(i), currency.get(), names, sourceNames));
            } else if (!currency.isPresent() && isAmount(dictionary, name)) {
                DictionaryTable.Entry entry = dictionary.entryOf(name).get();
                unsettled.add(name + " (" + entry.referenceTable + "." + entry.referenceField + ")");
            }
        }
        if (!unsettled.isEmpty()) {
            throw ErrorCode.OPTION.error("currencyAmounts: the currency of these amounts in " + table.name()
                    + " is not among the columns that the job reads: "
                    + String.join(", ", unsettled)
                    + ". Add each currency column to the option column, as a subquery if necessary,"
                    + " and name it in currencyColumns. To keep the stored value of an amount, set it to " + NO_CURRENCY
                    + " in currencyColumns.");
        }
        return decoders;
    }

    /** For the state file, which notes when the values of a table change their form. */
    String describe() {
        return "actual amounts " + listed;
    }

    /** The values of {@code currencyColumns}, by index. A table column's entry also applies to its aliases that have none. */
    private Map<Integer, String> getListedCurrencies(List<String> names, List<String> sourceNames) {
        Map<Integer, String> byIndex = new HashMap<>();
        Map<String, String> bySourceName = new HashMap<>();
        listed.forEach((typed, currency) -> {
            int index = positionOf(typed, names, sourceNames);
            if (Identifier.find(typed, names, SYNTAX).isPresent()) {
                byIndex.put(index, currency);
            }
            Identifier.find(typed, Collections.singleton(sourceNames.get(index)), SYNTAX)
                    .ifPresent(name -> bySourceName.put(name, currency));
        });
        for (int i = 0; i < names.size(); i++) {
            String sourceName = sourceNames.get(i);
            byIndex.computeIfAbsent(i, index -> bySourceName.get(sourceName));
        }
        return byIndex;
    }

    /** A field of another table may have the same name, and another currency. */
    private Optional<String> currencyInDictionary(String column, List<String> names, List<String> sourceNames) {
        return dictionary
                .entryOf(column)
                .filter(entry -> isAmount(dictionary, column)
                        && entry.referenceTable.equals(table.name().name())
                        && sourceNames.contains(entry.referenceField))
                .map(entry -> Identifier.exactly(names.get(sourceNames.indexOf(entry.referenceField))));
    }

    private AmountDecoder decoder(TableColumn amount, String currency, List<String> names, List<String> sourceNames) {
        FieldType type = amount.type().fieldType();
        if (!type.isFixedDecimal() || type.scale() != AmountDecoder.STORED_DECIMALS) {
            throw ErrorCode.OPTION.error(
                    "currencyAmounts: " + amount.quoted() + " of " + table.name() + " has the type " + amount.type()
                            + ", and only an amount that is stored with two decimals can be converted."
                            + " To keep the stored value, add \"currencyColumns\": {"
                            + Json.write(amount.name()) + ": \"" + NO_CURRENCY + "\"}.");
        }
        Matcher constant = CONSTANT.matcher(currency);
        return constant.matches()
                ? AmountDecoder.inCurrency(constant.group(1).trim().toUpperCase(Locale.ROOT), decimalsByCurrency)
                : AmountDecoder.byColumn(positionOf(currency, names, sourceNames), decimalsByCurrency);
    }

    /** Fails if one of these entries of {@code column} is SQL with an amount, and {@code currencyColumns} lacks its alias. */
    void requireSettled(List<String> entries) {
        entries.forEach(this::requireSettled);
    }

    /** The dictionary does not know an expression by its name, so an amount in it would stay as it is stored, beside actual ones. */
    private void requireSettled(String entry) {
        if (Stream.of(entry.split(",", -1)).allMatch(name -> table.find(name).isPresent())) {
            return;
        }
        List<String> names = getNames(entry);
        Optional<String> amount =
                names.stream().filter(name -> isAmount(dictionary, name)).findFirst();
        List<String> alias = names.subList(Math.max(0, names.size() - 1), names.size());
        if (amount.isPresent()
                && listed.keySet().stream()
                        .noneMatch(
                                typed -> Identifier.find(typed, alias, SYNTAX).isPresent())) {
            throw ErrorCode.OPTION.error(
                    "currencyAmounts: the expression " + Excerpt.of(entry) + " uses the amount " + amount.get() + " of "
                            + table.name() + ". Name the expression with AS. Then set that name to its currency, or to "
                            + NO_CURRENCY + ", in currencyColumns.");
        }
    }

    private static List<String> getNames(String expression) {
        return SYNTAX.tokens(expression).stream()
                .filter(SqlToken::isName)
                .map(SqlToken::value)
                .collect(toList());
    }

    private int positionOf(String typed, List<String> names, List<String> sourceNames) {
        return AbapColumns.getIndex("currencyColumns", typed, table.name().toString(), names, sourceNames);
    }

    private static boolean isAmount(DictionaryTable dictionary, String column) {
        return dictionary.typeOf(column).equals("CURR");
    }

    /** TCURX lists the currencies that do not have two decimals. Each SAP system has some, so an empty one is not the real one. */
    private static Map<String, Integer> readDecimals(Session session, TableName tcurx) {
        Map<String, Integer> decimals = new HashMap<>();
        session.queryIfReadable(
                "read " + tcurx,
                Sql.of("SELECT CURRKEY, CURRDEC FROM " + tcurx),
                row -> decimals.put(row.getString(1).trim(), row.getInt(2)));
        if (decimals.isEmpty()) {
            throw ErrorCode.MISSING.error(
                    "currencyAmounts: the decimals of the currencies are in " + tcurx
                            + ", which is missing or empty, or this user may not read it. Grant the user SELECT on that table.");
        }
        return decimals;
    }
}
