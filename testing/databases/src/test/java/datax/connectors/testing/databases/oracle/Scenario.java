package datax.connectors.testing.databases.oracle;

import datax.connectors.options.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The schema and the job of one seed. Parents precede their children in {@code tables}.
 *
 * @param externalKey the foreign key of {@link #EXTERNAL_TABLE}, if it has one
 * @param refusalCauses empty for an ordinary scenario, whose job must succeed
 */
record Scenario(
        JobOptions job,
        TargetDdl targetDdl,
        List<Table> tables,
        Optional<ForeignKey> externalKey,
        Set<RefusalCause> refusalCauses) {
    /** A table in the target schema that is not part of the job. */
    static final String EXTERNAL_TABLE = "external_table";

    enum TargetDdl {
        SAME,
        DEVIATING,
        CREATE_TABLE
    }

    boolean hasCaseInsensitiveKey() {
        return tables.stream()
                .anyMatch(table -> table.sourceCollation == Collation.CASE_INSENSITIVE
                        || table.targetCollation == Collation.CASE_INSENSITIVE);
    }

    List<String> getTableNames() {
        return tables.stream().flatMap(table -> table.getNames().stream()).toList();
    }

    /** The job as a job file holds it, without the login. */
    Map<String, Object> getReaderParameters(String url, String schema, Path stateFile) {
        Map<String, Object> parameters = job.getReaderOptions(stateFile);
        if (getTableNames().size() == 1) {
            parameters.put("connection", Json.object("jdbcUrl", url, "table", schema + "." + tables.get(0).name));
        } else {
            parameters.putAll(Json.object("connection", Json.object("jdbcUrl", url), "tables", schema + ".*"));
        }
        return parameters;
    }

    Map<String, Object> getWriterParameters(String url, String schema) {
        Map<String, Object> parameters = job.getWriterOptions();
        String table = getTableNames().size() == 1 ? tables.get(0).name : "{table}";
        parameters.put("connection", Json.object("jdbcUrl", url, "table", schema + "." + table));
        if (targetDdl == TargetDdl.CREATE_TABLE) {
            parameters.put("createTable", true);
        }
        return parameters;
    }
}
