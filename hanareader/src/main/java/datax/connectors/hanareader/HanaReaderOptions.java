package datax.connectors.hanareader;

import datax.connectors.hana.HanaUrl;
import datax.connectors.jdbc.read.ReaderConfig;
import datax.connectors.jdbc.read.ReaderOptions;
import datax.connectors.options.Option;
import datax.connectors.options.OptionTable;
import datax.connectors.options.OptionTypes;
import datax.connectors.options.Options;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The options of hanareader. */
public final class HanaReaderOptions {
    static final Option<String> HINT = Option.of("hint", ReaderOptions.SQL)
            .means("The hint that the job adds to its queries in `WITH HINT(...)`, such as `NO_USE_HEX_PLAN`.");
    static final Option<Map<String, String>> PLACEHOLDERS = Option.of("placeholders", OptionTypes.TEXT.byKey())
            .means("The input parameters of a calculation view, as in `{\"IP_DATE\": \"20240331\"}`.");
    static final Option<String> SAP_CLIENT = Option.of(
                    "sapClient", OptionTypes.integer(0, 999).map(client -> String.format(Locale.ROOT, "%03d", client)))
            .means(
                    "Reads only the rows of [one SAP client](#sap-clients)."
                            + " The job filters by `clientColumn`, and sets the session variables `CLIENT` and `CDS_CLIENT` for views.");
    static final Option<String> CLIENT_COLUMN = Option.of("clientColumn", OptionTypes.NAME)
            .means("The column that holds the SAP client. Use `__none__` if the source already filters by client."
                    + " By default the column is [found by its name](#sap-clients).");

    static final Option<Boolean> ALLOW_EMPTY_CLIENT = Option.of("allowEmptyClient", OptionTypes.FLAG)
            .orElse(false)
            .means("Allows the job to run although its tables have only rows of other clients than `sapClient`.");

    static final Option<Boolean> STORED_ROWS = Option.of("storedRows", OptionTypes.FLAG)
            .orElse(false)
            .means("Allows the job to read a table such as `MARC` directly,"
                    + " although S/4HANA replaces that table with a [proxy view](#proxy-views).");
    static final Option<AbapColumns> ABAP_TYPES = Option.of("abapTypes", AbapColumns.OPTION_TYPE)
            .means("The columns to convert from the ABAP types `DATS`, `TIMS` or packed `TIMESTAMP`,"
                    + " such as `{\"ERDAT\": \"DATS\"}`."
                    + " With `dictionary`, the job converts all `DATS` and `TIMS` columns that SAP's dictionary lists."
                    + " See [ABAP data](#abap-data).");
    static final Option<CurrencyAmounts.Form> CURRENCY_AMOUNTS = Option.of(
                    "currencyAmounts", OptionTypes.oneOf(CurrencyAmounts.Form.class))
            .means(
                    "With `actual`, each [amount](#currency-amounts) is converted to the decimal places of its currency."
                            + " For example, a stored 12.34 in yen becomes 1234."
                            + " The default is `stored`, but a job that reads an amount with the `dictionary` in `abapTypes` must set this option.");
    static final Option<Map<String, String>> CURRENCY_COLUMNS = Option.of("currencyColumns", OptionTypes.NAME.byKey())
            .means(
                    "Sets the currency of an amount column, if the job cannot find it through SAP's dictionary."
                            + " Each value is a column name, a constant such as `'EUR'`, or `__none__` to keep the stored amount.");
    static final Option<Integer> MAX_LOB_LENGTH = Option.of("maxLobLength", OptionTypes.integer(1, 1 << 30))
            .orElse(64 << 20)
            .means("The maximum length of a LOB, in bytes or characters."
                    + " A longer LOB is not fetched, and its row is a bad record.");

    private static final ReaderOptions SHARED = new ReaderOptions(
            HanaUrl::parse,
            "`jdbc:sap://host:port`",
            HINT,
            PLACEHOLDERS,
            CLIENT_COLUMN,
            STORED_ROWS,
            ABAP_TYPES,
            CURRENCY_AMOUNTS,
            CURRENCY_COLUMNS,
            MAX_LOB_LENGTH);

    public static final OptionTable TABLE = SHARED.with(OptionTable.of(
                    HINT,
                    PLACEHOLDERS,
                    SAP_CLIENT,
                    CLIENT_COLUMN,
                    ALLOW_EMPTY_CLIENT,
                    STORED_ROWS,
                    ABAP_TYPES,
                    CURRENCY_AMOUNTS,
                    CURRENCY_COLUMNS,
                    MAX_LOB_LENGTH)
            .rule(HanaReaderOptions::checkDictionary)
            .rule(HanaReaderOptions::checkClientColumn)
            .rule(options -> SHARED.refuseWithQueries(options, HINT))
            .rule(options -> SHARED.refuseWithQueries(options, PLACEHOLDERS)));

    private HanaReaderOptions() {}

    public static ReaderConfig config(Options options) {
        return new ReaderConfig(SHARED, options, settings -> new SapExtension(settings, SHARED.listsTables(options)));
    }

    private static void checkClientColumn(Options options) {
        boolean namesColumn = SHARED.allLevels(options).stream()
                .anyMatch(level -> level.find(CLIENT_COLUMN)
                        .filter(name -> !name.equals(SapClient.NO_COLUMN))
                        .isPresent());
        options.refuseIf(namesColumn && !options.isSet(SAP_CLIENT), CLIENT_COLUMN, "has no effect without sapClient");
        options.refuseIf(
                namesColumn && SHARED.hasQueries(options),
                CLIENT_COLUMN,
                "cannot be added to querySql. Compare the column with SESSION_CONTEXT('CLIENT') in the query");
    }

    private static void checkDictionary(Options options) {
        boolean queries = SHARED.hasQueries(options);
        options.refuseIf(
                queries
                        && options.find(ABAP_TYPES)
                                .filter(types -> types.usesDictionary)
                                .isPresent(),
                ABAP_TYPES,
                "the dictionary describes only tables, so it cannot be used with querySql."
                        + " List the columns and their ABAP types in abapTypes");
        options.refuseIf(
                queries && convertsAmounts(options),
                CURRENCY_AMOUNTS,
                "the dictionary describes only tables, so the amounts of querySql cannot be converted."
                        + " Read a table or a view instead");
        List<Options> levels = SHARED.allLevels(options);
        options.refuseIf(
                levels.stream().anyMatch(level -> level.isSet(CURRENCY_COLUMNS))
                        && levels.stream().noneMatch(HanaReaderOptions::convertsAmounts),
                CURRENCY_COLUMNS,
                "has no effect without \"currencyAmounts\": \"actual\"");
    }

    static boolean convertsAmounts(Options options) {
        return options.find(CURRENCY_AMOUNTS).equals(Optional.of(CurrencyAmounts.Form.ACTUAL));
    }
}
