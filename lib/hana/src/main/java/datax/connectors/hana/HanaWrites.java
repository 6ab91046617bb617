package datax.connectors.hana;

import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.catalog.TableName;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.SqlError;
import datax.connectors.jdbc.type.ColumnType;
import datax.connectors.jdbc.write.ConstraintQueries;
import datax.connectors.jdbc.write.Dml;
import datax.connectors.jdbc.write.KeyStandIn;
import datax.connectors.jdbc.write.RowStatement;
import datax.connectors.jdbc.write.TableMapping;
import datax.connectors.jdbc.write.TargetLock;
import datax.connectors.jdbc.write.Violation;
import datax.connectors.jdbc.write.WriteDialect;
import datax.connectors.row.type.FieldType.Kind;
import java.sql.BatchUpdateException;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** How HANA is written. */
final class HanaWrites implements WriteDialect {
    private static final long DEFAULT_PACKET_BYTES = 1 << 20;

    /** Each packet of a batch is a round trip. */
    @Override
    public Map<String, String> settingsForBatches(long bytes) {
        return bytes <= DEFAULT_PACKET_BYTES
                ? Collections.emptyMap()
                : Collections.singletonMap("packetSize", Long.toString(bytes));
    }

    @Override
    public void limitLockWaits(Session session, Duration lockWait) {
        session.run("limit lock waits", "SET TRANSACTION LOCK WAIT TIMEOUT " + lockWait.toMillis());
    }

    @Override
    public String createTable(Session session, Table table, String elements) {
        return "CREATE COLUMN TABLE " + table.name() + " (" + elements + ")";
    }

    @Override
    public String addColumns(TableName table, List<TableColumn> columns) {
        return "ALTER TABLE " + table + " ADD (" + Dml.listOf(columns, TableColumn::definition) + ")";
    }

    /** SAP does not say that a column keeps what the new definition leaves out, so that repeats the default and NOT NULL. */
    @Override
    public Optional<String> widen(Session session, TableName table, TableColumn column, ColumnType wider) {
        HanaType held = (HanaType) column.type();
        Optional<String> clause = column.hasDefault()
                ? new HanaCatalog(session)
                        .defaultOf(table, column.name())
                        .flatMap(held::literalOfDefault)
                        .map(value -> " DEFAULT " + value)
                : Optional.of("");
        if (!clause.isPresent()) {
            return Optional.empty();
        }
        return held.widenedTo((HanaType) wider)
                .map(type -> "ALTER TABLE " + table + " ALTER (" + column.quoted() + " " + type + clause.get()
                        + (column.isNullable() ? "" : " NOT NULL") + ")");
    }

    @Override
    public String utcTimeIn(long seconds) {
        return seconds == 0 ? "CURRENT_UTCTIMESTAMP" : "ADD_SECONDS(CURRENT_UTCTIMESTAMP, " + seconds + ")";
    }

    @Override
    public List<String> createWithTimestamp(TableName table, String column, String value) {
        return Collections.singletonList(
                "CREATE COLUMN TABLE " + table + " AS (SELECT " + value + " AS " + column + " FROM SYS.DUMMY)");
    }

    @Override
    public RowStatement upsert(Dml dml) {
        return dml.statement(
                "UPSERT " + dml.table + " (" + TableColumn.listOf(dml.columns) + ") VALUES " + dml.row()
                        + " WITH PRIMARY KEY",
                dml.columns);
    }

    /** Whether UPSERT keeps the columns that it does not list is not documented. MERGE does. */
    @Override
    public boolean takesUpsert(Session session, TableMapping target) {
        return target.hasUniqueKey()
                && target.table.columns().stream().allMatch(target::writes)
                && !new HanaCatalog(session).hasHiddenColumns(target.table.name());
    }

    /**
     * Bare parameters are the form that other clients are known to use. But a server that takes them for text would get bytes,
     * LOBs and dates in a form of the driver's choosing, so there they are cast.
     */
    @Override
    public List<RowStatement> merge(Session session, Dml dml) {
        // A LOB's parameter is text even within a CAST.
        if (dml.columns.stream().anyMatch(column -> ((HanaType) column.type()).isLob())) {
            return Arrays.asList(dml.update(), dml.insert());
        }
        RowStatement bare = mergeRow(dml, HanaType::placeholder);
        return Collections.singletonList(
                isTyped(session, dml, bare) ? bare : mergeRow(dml, HanaType::typedPlaceholder));
    }

    @Override
    public List<String> mergeFrom(Dml dml, String query, List<TableColumn> unfilled) {
        return Collections.singletonList(updateFrom(dml, query) + " WHEN NOT MATCHED THEN INSERT ("
                + TableColumn.listOf(dml.columns) + ") VALUES (" + Dml.listOf(dml.columns, dml::ofSource) + ")");
    }

    /** Some revisions of HANA take neither an alias for the target nor a qualified column after SET. */
    @Override
    public String updateFrom(Dml dml, String query) {
        return "MERGE INTO " + dml.table + " USING " + dml.asSource(query) + " ON " + dml.sameKey()
                + (dml.updated.isEmpty()
                        ? ""
                        : " WHEN MATCHED THEN UPDATE SET " + Dml.assign(dml.updated, "", dml::ofSource));
    }

    /** Of two LOBs it can only compare whether they are NULL. */
    @Override
    public String isIdentical(ColumnType type, String left, String right) {
        String areEqual =
                type.isComparable() ? left + " = " + right : left + " IS NOT NULL AND " + right + " IS NOT NULL";
        return "((" + areEqual + ") OR (" + left + " IS NULL AND " + right + " IS NULL))";
    }

    @Override
    public ConstraintQueries getConstraintQueries() {
        return new HanaConstraintQueries();
    }

    @Override
    public Violation classifyViolation(SQLException error) {
        int code = error.getErrorCode();
        return code == 301 || code == 144
                ? Violation.UNIQUE_KEY
                : code == 461 || code == 462 || code == 155 ? Violation.FOREIGN_KEY : Violation.OTHER;
    }

    @Override
    public Optional<KeyStandIn> keyStandIn(ColumnType type) {
        return type.kind() == Kind.BOOLEAN ? Optional.of(new BooleanAsNumber()) : Optional.empty();
    }

    @Override
    public TargetLock lock(TableName table, Duration wait) {
        return new LockTable(table);
    }

    /** HANA goes on past a bad row, and gives one error for each. If it fails a whole request, the numbers differ. */
    @Override
    public Map<Integer, SQLException> badRowsIn(BatchUpdateException failure, int rows) {
        int[] counts = failure.getUpdateCounts();
        Map<Integer, SQLException> errors = new TreeMap<>();
        SQLException error = failure;
        for (int i = 0; i < counts.length; i++) {
            if (counts[i] == Statement.EXECUTE_FAILED) {
                if (error == null) {
                    return Collections.emptyMap();
                }
                errors.put(i, error);
                error = error.getNextException();
            }
        }
        return counts.length == rows && error == null ? errors : Collections.emptyMap();
    }

    @Override
    public boolean hidesBadRow(SQLException error) {
        return error.getErrorCode() == HanaErrors.NO_LOB_DESCRIPTOR;
    }

    private RowStatement mergeRow(Dml dml, Function<HanaType, String> placeholder) {
        String row = Dml.listOf(
                dml.columns, column -> placeholder.apply((HanaType) column.type()) + " AS " + column.quoted());
        return dml.statement(
                mergeFrom(dml, "SELECT " + row + " FROM SYS.DUMMY", Collections.emptyList())
                        .get(0),
                dml.columns);
    }

    /** Whether the server takes no parameter for text that would need a cast. */
    private static boolean isTyped(Session session, Dml dml, RowStatement merge) {
        try (PreparedStatement statement = session.jdbc().prepareStatement(merge.sql)) {
            ParameterMetaData parameters = statement.getParameterMetaData();
            for (int i = 0; i < parameters.getParameterCount(); i++) {
                HanaType type = (HanaType) dml.columns.get(i).type();
                if (parameters.getParameterTypeName(i + 1).endsWith("CHAR")
                        && !type.typedPlaceholder().equals(type.placeholder())) {
                    return false;
                }
            }
            return true;
        } catch (SQLException e) {
            // The server may also refuse to guess the types. Any other fault shows again with the casts.
            if (session.dialect().errors().kindOf(e) != SqlError.OTHER) {
                throw session.failure("write to " + dml.table, e);
            }
            return false;
        }
    }

    /** SAP does not say that BOOLEAN is allowed in a primary key. */
    private static final class BooleanAsNumber implements KeyStandIn {
        @Override
        public ColumnType type() {
            return HanaType.of("TINYINT", 0, null);
        }

        @Override
        public String fromTarget(String column) {
            return "CASE WHEN " + column + " = TRUE THEN 1 ELSE 0 END";
        }

        @Override
        public String toTarget(String column) {
            return "TO_BOOLEAN(" + column + ")";
        }
    }
}
