package datax.connectors.mysql;

import datax.connectors.jdbc.catalog.TableFeature;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The allow-lists of table types, engines and column attributes with which a SELECT returns each stored row once. */
final class MySqlFeatures {
    private static final Pattern VIEW_TYPES = Pattern.compile("VIEW|SYSTEM VIEW");
    private static final Pattern TABLE_TYPES = Pattern.compile("BASE TABLE|SYSTEM VERSIONED");

    /** BLACKHOLE discards its rows. MRG_MyISAM repeats the rows of other tables, and its keys are not unique. */
    private static final Pattern ENGINES = Pattern.compile(
            "(?i)InnoDB|MyISAM|Aria|MEMORY|CSV|ARCHIVE|PERFORMANCE_SCHEMA|RocksDB|TokuDB|ndbcluster|Columnstore|S3"
                    + "|FEDERATED|SPIDER|Mroonga|XENGINE|OceanBase|MEMSTORE|Doris|StarRocks|OLAP");

    /** The last line has the aggregation types of Doris and StarRocks. */
    private static final Pattern COLUMN_ATTRIBUTES = Pattern.compile(
            "(?i)\\b(?:auto_increment|auto_random|DEFAULT_GENERATED|on update \\w+|(?:VIRTUAL|STORED) GENERATED|INVISIBLE"
                    + "|WITHOUT SYSTEM VERSIONING|NOT SECONDARY"
                    + "|NONE|REPLACE|REPLACE_IF_NOT_NULL|SUM|MIN|MAX)\\b(?:\\(\\d*\\))?|,");

    private MySqlFeatures() {}

    /** The parameters are TABLE_TYPE and ENGINE of information_schema.TABLES. */
    static List<TableFeature> findInTable(String tableType, @Nullable String engine) {
        if (VIEW_TYPES.matcher(tableType).matches()) {
            return Collections.emptyList();
        }
        if (!TABLE_TYPES.matcher(tableType).matches()) {
            return Collections.singletonList(TableFeature.ofTable("table type", tableType));
        }
        return engine == null || ENGINES.matcher(engine).matches()
                ? Collections.emptyList()
                : Collections.singletonList(TableFeature.ofTable("engine", engine));
    }

    /** {@code extra} is EXTRA of information_schema.COLUMNS. */
    static List<TableFeature> findInColumn(String columnName, String extra) {
        String unknown = COLUMN_ATTRIBUTES.matcher(extra).replaceAll("").trim();
        return unknown.isEmpty()
                ? Collections.emptyList()
                : Collections.singletonList(TableFeature.ofColumn(columnName, unknown));
    }
}
