package datax.connectors.jdbc.write;

import datax.connectors.error.ConnectorException;
import datax.connectors.error.ErrorCode;
import datax.connectors.jdbc.catalog.TableName;
import datax.connectors.jdbc.connection.ServerErrors;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.spi.TableFaults;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The staging tables of an all-or-nothing job, and the one transaction that publishes them. */
final class StagedCommit implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(StagedCommit.class);

    private final ConnectionFactory connections;
    private final ServerErrors errors;
    private final String runId;
    private final Optional<String> schema;

    private final Map<String, StagingSchema> areas = new HashMap<>();
    private final Map<TableName, StagingTable> tables = new LinkedHashMap<>();

    /** Without them, two overwrites at once would each miss the other's rows, and leave both sets. All jobs take them in one order. */
    private final Map<String, TargetLock> locks = new TreeMap<>();

    private volatile boolean published;

    /** With no {@code schema}, each staging table is in that of its target. */
    StagedCommit(ConnectionFactory connections, String runId, Optional<String> schema) {
        this.schema = schema;

        this.connections = connections;
        this.runId = runId;
        errors = connections.dialect().errors();
    }

    /** A table that the job names twice gets one staging table, or the second overwrite would undo the first. */
    StagingTable add(Session session, TableMapping target) {
        if (target.mode == WriteMode.OVERWRITE) {
            locks.put(target.table.name().toString(), connections.lockOn(target.table.name()));
        }
        StagingSchema area = areas.computeIfAbsent(
                schema.orElse(target.table.name().schema()), name -> new StagingSchema(connections, name, runId));
        return tables.computeIfAbsent(target.table.name(), name -> area.add(session, target));
    }

    /** With {@code rowsRequired}, it empties no table. Where one {@code mayStayEmpty}, that holds only for a table that has rows. */
    void publish(boolean rowsRequired, boolean mayStayEmpty) {
        Retries retries = new Retries(errors);
        PublishOrder order = new PublishOrder(tables);
        boolean usesTemporaryValues = order.hasForwardAction();
        while (true) {
            try (Session session = connections.connect()) {
                lock(session);
                if (rowsRequired) {
                    TableFaults.checkAll(
                            tables.values(),
                            StagingTable::targetName,
                            table -> table.requireRows(session, mayStayEmpty));
                }
                moveRows(session, order, usesTemporaryValues);
                commit(session);
                published = true;
                LOG.info("The job's rows are published.");
                return;
            } catch (ConnectorException e) {
                if (e.code() == ErrorCode.CONFLICT || e.code() == ErrorCode.CONNECTION) {
                    retries.pauseOrThrow(e);
                } else if (!usesTemporaryValues && isConstraintViolation(e)) {
                    LOG.info(
                            "The order of the rows may have violated a constraint, so they are published again through temporary values.");
                    usesTemporaryValues = true;
                } else {
                    throw e;
                }
            }
        }
    }

    boolean isPublished() {
        return published;
    }

    private boolean isConstraintViolation(ConnectorException failure) {
        Throwable cause = failure.getCause();
        return failure.code() == ErrorCode.REFUSED
                && cause instanceof SQLException
                && connections.dialect().writes().classifyViolation((SQLException) cause) != Violation.OTHER;
    }

    /** No statement leaves a row that references a missing one. */
    private void moveRows(Session session, PublishOrder order, boolean usesTemporaryValues) {
        List<TablePublisher> parentsFirst = new ArrayList<>();
        for (StagingTable table : order.listParentsFirst()) {
            String action = tables.size() == 1
                    ? "publish the job's rows, so the table is unchanged"
                    : "publish the job's rows to " + table.targetName() + ", so all tables are unchanged";
            parentsFirst.add(
                    new TablePublisher(session, table, order.findForwardKeys(table), usesTemporaryValues, action));
        }
        List<TablePublisher> childrenFirst = new ArrayList<>(parentsFirst);
        Collections.reverse(childrenFirst);
        childrenFirst.forEach(TablePublisher::clear);
        parentsFirst.forEach(table -> table.release(connections));
        parentsFirst.forEach(TablePublisher::fill);
        parentsFirst.forEach(TablePublisher::restoreReferences);
        childrenFirst.forEach(TablePublisher::prune);
        parentsFirst.forEach(TablePublisher::verify);
    }

    private void lock(Session session) {
        try {
            // All DDL comes first, since it would release the locks.
            for (TargetLock lock : locks.values()) {
                lock.prepare(session);
            }
            for (TargetLock lock : locks.values()) {
                lock.acquire(session);
            }
        } catch (SQLException e) {
            throw errors.explain("wait for other overwrites of the table, so it is unchanged", e);
        }
    }

    private void commit(Session session) {
        try {
            session.jdbc().commit();
        } catch (SQLException e) {
            if (!errors.leavesCommitInDoubt(e)) {
                throw errors.explain("commit the job's rows, so the table is unchanged", e);
            }
            throw ErrorCode.IN_DOUBT.error(
                    "The final commit was sent, and its answer never came or left the outcome open: "
                            + errors.textOf(e)
                            + ". The table has either all of the job's rows or none."
                            + " You can safely run an overwrite or an upsert again."
                            + " Before you repeat an insert, check whether the table already has the rows.",
                    e);
        }
    }

    @Override
    public void close() {
        areas.values().forEach(StagingSchema::stopHeartbeat);
        if (areas.isEmpty()) {
            return;
        }
        try (Session session = connections.connectToCleanUp()) {
            areas.values().forEach(area -> area.dropTables(session));
            locks.values().forEach(lock -> lock.drop(session));
        } catch (ConnectorException e) {
            LOG.warn("The staging tables in {} are left for a later run to drop: {}", areas.keySet(), e.getMessage());
        }
    }
}
