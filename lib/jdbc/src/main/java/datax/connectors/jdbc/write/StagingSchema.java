package datax.connectors.jdbc.write;

import datax.connectors.error.ConnectorException;
import datax.connectors.error.ErrorCode;
import datax.connectors.jdbc.Dialect;
import datax.connectors.jdbc.catalog.TableName;
import datax.connectors.jdbc.connection.Session;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A run's tables in one schema. One is a marker with a heartbeat, by which a later run tells what is left over from what is in use. */
final class StagingSchema {
    private static final Logger LOG = LoggerFactory.getLogger(StagingSchema.class);
    private static final String PREFIX = "DATAX_STAGE_RUN_";
    private static final Pattern OURS = Pattern.compile("(?i)(" + PREFIX + "[0-9A-F]{16})(_\\d+)?");

    private final ConnectionFactory connections;
    private final TableName marker;
    private final Heartbeat heartbeat;
    private final Deque<TableName> created = new ArrayDeque<>();
    private @Nullable StagingCatalog index;

    StagingSchema(ConnectionFactory connections, String schema, String runId) {
        this.connections = connections;
        Dialect dialect = connections.dialect();
        marker = new TableName(dialect, schema, dialect.syntax().fold(PREFIX + runId.toUpperCase(Locale.ROOT)));
        heartbeat = new Heartbeat(connections, marker, Heartbeat.INTERVAL);
    }

    /** Creates a staging table for the target, and has the server check now what is to publish it. */
    StagingTable add(Session session, TableMapping target) {
        if (created.isEmpty()) {
            clearLeftovers();
            created.push(marker);
            heartbeat.start(session);
            // Not sooner, or another run would find the name with no marker, and strike it off.
            list(session, marker);
        }
        StagingTable table = new StagingTable(marker.sibling(marker.name() + "_" + created.size()), target);
        created.push(table.name);
        list(session, table.name);
        session.define("create the staging table " + table.name + " for " + table.targetName(), table.ddl(session));
        TablePublisher.checkStatements(session, table);
        return table;
    }

    private void list(Session session, TableName table) {
        if (index != null) {
            index.add(session, table.name());
        }
    }

    private void clearLeftovers() {
        try (Session session = connections.connectToCleanUp()) {
            // In this order a run's marker comes after its tables, and so goes last.
            Map<String, List<String>> byRun = tablesInSchema(session).stream()
                    .filter(name -> OURS.matcher(name).matches())
                    .sorted(Comparator.reverseOrder())
                    .collect(Collectors.groupingBy(name -> OURS.matcher(name).replaceFirst("$1")));
            byRun.forEach((run, tables) -> {
                if (hasEnded(session, marker.sibling(run))) {
                    LOG.info("Dropping {}, which an earlier run left in schema {}.", tables, marker.schema());
                    tables.forEach(table -> drop(session, marker.sibling(table)));
                }
            });
        }
    }

    private List<String> tablesInSchema(Session session) {
        Optional<List<String>> inCatalog = session.catalog()
                .tablesIn(marker.schema(), session.dialect().syntax().fold(PREFIX) + "%");
        if (inCatalog.isPresent()) {
            return inCatalog.get();
        }
        index = new StagingCatalog(session, marker.schema());
        return index.names(session);
    }

    private static boolean hasEnded(Session session, TableName runMarker) {
        try {
            return Heartbeat.hasExpired(session, runMarker);
        } catch (ConnectorException e) {
            return e.code() == ErrorCode.MISSING;
        }
    }

    private void drop(Session session, TableName table) {
        try {
            session.define("drop " + table, "DROP TABLE " + table);
        } catch (ConnectorException e) {
            if (e.code() != ErrorCode.MISSING) {
                LOG.warn("The staging table {} is left for a later run to drop: {}", table, e.getMessage());
                return;
            }
        }
        if (index != null) {
            index.remove(session, table.name());
        }
    }

    void stopHeartbeat() {
        heartbeat.close();
    }

    void dropTables(Session session) {
        created.forEach(table -> drop(session, table));
    }
}
