package datax.connectors.testing.hana.engine;

import datax.connectors.testing.hana.catalog.Catalog;
import datax.connectors.testing.hana.catalog.Name;
import datax.connectors.testing.hana.catalog.Table;
import datax.connectors.testing.hana.sql.Plan;
import datax.connectors.testing.hana.sql.Translated;
import datax.connectors.testing.hana.type.Ticks;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** One in-memory H2 database with its catalog, shared by all sessions. */
public final class Database implements AutoCloseable {
    private final String url = "jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_ON_EXIT=FALSE";
    private final Catalog catalog = new Catalog();
    private final TableLocks locks = new TableLocks();
    private final Map<String, Long> lastIdentities = new ConcurrentHashMap<>();

    private final Set<String> restrictedUsers = ConcurrentHashMap.newKeySet();

    /** Runs all DDL, as H2 ties some constraints to the connection that made them. It also keeps the data alive. */
    private final Connection owner;

    private volatile ZoneId zone = ZoneOffset.UTC;

    public Database() {
        owner = connect();
        define("SET LOCK_TIMEOUT 10000");
        define("CREATE TABLE DUMMY (DUMMY VARCHAR) AS SELECT 'X'");
        Callbacks.definitions().forEach(this::define);
    }

    public Catalog catalog() {
        return catalog;
    }

    public void restrict(String user) {
        restrictedUsers.add(user);
    }

    boolean isRestricted(String user) {
        return restrictedUsers.contains(user);
    }

    public void setZone(ZoneId newZone) {
        zone = newZone;
    }

    @Override
    public void close() {
        H2.run(() -> {
            try (Connection last = connect();
                    Statement statement = last.createStatement()) {
                return statement.execute("SHUTDOWN IMMEDIATELY");
            }
        });
    }

    Connection connect() {
        return H2.run(() -> new org.h2.Driver().connect(url, new Properties()));
    }

    TableLocks locks() {
        return locks;
    }

    long now(Instant instant, boolean utc) {
        return Ticks.of(LocalDateTime.ofInstant(instant.truncatedTo(ChronoUnit.MILLIS), utc ? ZoneOffset.UTC : zone));
    }

    /** Translates DDL and carries it out, with no other change of the catalog in between. */
    public synchronized void define(String sql, String schema) {
        Plan.Definition definition =
                (Plan.Definition) Translated.of(sql, catalog, schema).plan();
        definition.statements().forEach(this::define);
        definition.catalogChange().run();
    }

    private void define(String sql) {
        H2.execute(owner, sql);
    }

    /** The committed rows of a partition, or of the whole table for partition 0. */
    synchronized long count(Name name, int partition) {
        if (!(catalog.find(name).orElse(null) instanceof Table table)) {
            return -1;
        }
        String filter = partition == 0 ? "" : " WHERE " + table.partitioning().idSql() + " = " + partition;
        return catalog.generatedRows(table)
                .or(() -> catalog.sink(table).map(AtomicLong::get))
                .orElseGet(() -> (Long) H2.query(owner, "SELECT COUNT(*) FROM " + table.storage() + filter)
                        .get(0)
                        .get(0));
    }

    long nextIdentity(String table, long start, long step) {
        return lastIdentities.merge(table, start, (last, first) -> Math.max(last + step, first));
    }

    void passIdentity(String table, long given) {
        lastIdentities.merge(table, given, Math::max);
    }
}
