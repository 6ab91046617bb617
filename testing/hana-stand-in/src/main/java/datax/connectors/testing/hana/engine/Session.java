package datax.connectors.testing.hana.engine;

import datax.connectors.testing.hana.catalog.Table;
import datax.connectors.testing.hana.sql.Plan;
import datax.connectors.testing.hana.sql.SessionControl;
import datax.connectors.testing.hana.sql.Translated;
import datax.connectors.testing.hana.type.SqlError;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A logged-in client's settings and transaction. It belongs to the thread that created it. */
public final class Session implements SessionControl, AutoCloseable {
    private final Database database;
    private final long id;
    private final String user;
    private final Connection h2;
    private final Map<AtomicLong, Long> uncommittedCounts = new HashMap<>();
    private Map<String, String> variables = Map.of();
    private String schema;
    private Duration lockTimeout = Duration.ZERO;
    private boolean readOnly;
    private boolean writing;
    private List<?> arguments = List.of();
    private Instant statementStart = Instant.EPOCH;

    public Session(Database database, long id, String user) {
        this.database = database;
        this.id = id;
        this.user = user;
        schema = user;
        h2 = database.connect();
        Callbacks.SESSION.set(this);
        pass("SET AUTOCOMMIT OFF");
        setLockTimeout(Duration.ofMinutes(2));
    }

    public long id() {
        return id;
    }

    public String schema() {
        return schema;
    }

    public Map<String, String> variables() {
        return variables;
    }

    /** Whether the transaction has written or locked anything. */
    public boolean isWriting() {
        return writing;
    }

    public Translated translate(String sql, String defaultSchema) {
        Translated translated = Translated.of(sql, database.catalog(), defaultSchema);
        if (translated.readsSystemViews() && database.isRestricted(user)) {
            throw new SqlError(SqlError.NO_PRIVILEGE, "insufficient privilege: Not authorized");
        }
        return translated;
    }

    public List<List<Object>> query(Plan.Select select, List<?> values) {
        bind(values);
        return waiting(select.noWait(), limit -> {
            select.locks().forEach(table -> acquire(table, false, limit));
            return H2.query(h2, select.sql());
        });
    }

    public int write(Plan.Write write, List<?> values) {
        bind(values);
        acquire(write.table(), false, lockTimeout);
        for (String sql : write.attempts()) {
            int count = H2.execute(h2, sql);
            if (count > 0) {
                return count;
            }
        }
        return 0;
    }

    /** Adds rows to a sink table's count when the transaction commits. */
    public void count(AtomicLong committed, long rows) {
        writing = true;
        uncommittedCounts.merge(committed, rows, Long::sum);
    }

    public void define(Plan.Definition definition, String sql, String defaultSchema) {
        commit();
        bind(List.of());
        try {
            definition.locks().forEach(table -> acquire(table, true, lockTimeout));
            database.define(sql, defaultSchema);
        } finally {
            commit();
        }
    }

    @Override
    public void setSchema(String newSchema) {
        schema = newSchema;
    }

    @Override
    public void setVariable(String name, @Nullable String value) {
        Map<String, String> changed = new HashMap<>(variables);
        changed.compute(name, (key, old) -> value);
        variables = Map.copyOf(changed);
    }

    @Override
    public void setLockTimeout(Duration timeout) {
        lockTimeout = timeout;
        // To H2, zero means its default.
        pass("SET LOCK_TIMEOUT " + Math.max(1, timeout.toMillis()));
    }

    @Override
    public void setReadOnly(boolean isReadOnly) {
        readOnly = isReadOnly;
    }

    @Override
    public void lock(Table table, boolean noWait) {
        waiting(noWait, limit -> {
            acquire(table, true, limit);
            return table;
        });
    }

    @Override
    public void pass(String sql) {
        H2.execute(h2, sql);
    }

    @Override
    public void commit() {
        pass("COMMIT");
        uncommittedCounts.forEach(AtomicLong::addAndGet);
        endTransaction();
    }

    @Override
    public void rollback() {
        pass("ROLLBACK");
        endTransaction();
    }

    /** Rolls back what is open. */
    @Override
    public void close() {
        try {
            H2.run(() -> {
                h2.close();
                return h2;
            });
        } finally {
            endTransaction();
            Callbacks.SESSION.remove();
        }
    }

    Database database() {
        return database;
    }

    @Nullable
    Object argument(int number) {
        return arguments.get(number);
    }

    Object value(String name) {
        return switch (name) {
            case "CURRENT_SCHEMA" -> schema;
            case "CURRENT_USER", "SESSION_USER" -> user;
            case "CURRENT_CONNECTION" -> id;
            default -> database.now(statementStart, name.contains("UTC"));
        };
    }

    private void bind(List<?> values) {
        arguments = values;
        statementStart = Instant.now();
    }

    private void acquire(Table table, boolean exclusive, Duration limit) {
        if (readOnly) {
            throw SqlError.unsupported("writing in a read-only transaction");
        }
        database.locks().acquire(this, table, exclusive, limit);
        writing = true;
    }

    /** Under NOWAIT a held lock is another error, which leaves the transaction alive. */
    private <T> T waiting(boolean noWait, Function<Duration, T> work) {
        try {
            return work.apply(noWait ? Duration.ZERO : lockTimeout);
        } catch (SqlError e) {
            throw noWait && e.code() == SqlError.LOCK_TIMEOUT
                    ? new SqlError(SqlError.BUSY, "resource busy and NOWAIT specified")
                    : e;
        }
    }

    private void endTransaction() {
        uncommittedCounts.clear();
        writing = false;
        database.locks().release(this);
    }
}
