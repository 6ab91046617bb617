package datax.connectors.hanareader;

import datax.connectors.error.ErrorCode;
import datax.connectors.jdbc.catalog.Catalog;
import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableIdentifier;
import datax.connectors.jdbc.catalog.TableName;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The tables that S/4HANA no longer keeps up to date, because ABAP reads a view in their place (SAP Note 2242679). */
final class ProxyViews {
    private static final Map<String, String> BY_TABLE = new HashMap<>();

    /** For each table that S/4HANA no longer fills and does not redirect to a view, where its data is now. */
    private static final Map<String, String> REPLACEMENTS = new HashMap<>();

    /** Objects that only the schema of an S/4HANA system has. */
    private static final List<String> S4_OBJECTS =
            Arrays.asList("PRCD_ELEMENTS", "MATDOC", "ACDOCA", "V_KONV", "V_KONV_CDS");

    static {
        REPLACEMENTS.put("KONV", "PRCD_ELEMENTS");
        REPLACEMENTS.put("VBUK", "the status columns of VBAK, LIKP and VBRK");
        REPLACEMENTS.put("VBUP", "the status columns of VBAP and LIPS");
        // Material documents, stocks, and the stocks' histories.
        add("NSDM_V_", "MKPF MSEG MARC MARD MCHB MKOL MSKA MSKU MSLB MSPR MSSA MSSL MSSQ MSTB MSTE MSTQ");
        add("NSDM_V_", "MCSD MCSS MSCD MSCS MSFD MSFS MSID MSIS MSRD MSRS");
        add("NSDM_V_", "MARCH MARDH MCHBH MKOLH MSKAH MSKUH MSLBH MSPRH MSSAH MSSQH MSTBH MSTEH MSTQH");
        add("NSDM_V_", "MCSDH MCSSH MSCDH MSFDH MSIDH MSRDH");
        // Material valuation.
        add("MBV", "MBEW EBEW OBEW QBEW MBEWH EBEWH OBEWH QBEWH");
        // Accounting and controlling.
        add("FAAV_", "ANEA ANEK ANEP ANLC ANLP");
        add("V_", "COEP BSIM");
        add("FGLV_", "FAGLFLEXA");
    }

    private ProxyViews() {}

    private static void add(String viewPrefix, String tables) {
        for (String table : tables.split(" ", -1)) {
            BY_TABLE.put(table, viewPrefix + table);
        }
    }

    /** In S/4HANA, VBAK has the overall status GBSTK, which an older system has only in VBUK. */
    private static boolean isS4Schema(TableName table, Catalog catalog) {
        return S4_OBJECTS.stream().map(table::sibling).anyMatch(catalog::exists)
                || catalog.find(TableIdentifier.exactly(table.sibling("VBAK")))
                        .flatMap(orders -> orders.column("GBSTK"))
                        .isPresent();
    }

    /** Fails where the table has a proxy view beside it. An older SAP system has the same tables, and no such views. */
    static void refuseStaleTable(String option, Table table, Catalog catalog) {
        String viewName = BY_TABLE.get(table.name().name());
        boolean mayBeTable = table.kind() == Table.Kind.TABLE || table.kind() == Table.Kind.UNKNOWN;
        String replacement = REPLACEMENTS.get(table.name().name());
        if (mayBeTable && replacement != null && isS4Schema(table.name(), catalog)) {
            throw ErrorCode.OPTION.error(option + ": S/4HANA no longer fills " + table.name()
                    + ", so it may hold outdated data or no data. Read " + replacement
                    + " instead. To read the table anyway, add \"storedRows\": true.");
        }
        if (viewName == null || !mayBeTable) {
            return;
        }
        TableName view = table.name().sibling(viewName);
        if (catalog.exists(view)) {
            throw ErrorCode.OPTION.error(option + ": S/4HANA reads " + table.name() + " through the view " + view
                    + ", and the table itself may hold outdated data or no data. Read that view instead."
                    + " The user needs SELECT on the view. To read the table anyway, add \"storedRows\": true.");
        }
    }
}
