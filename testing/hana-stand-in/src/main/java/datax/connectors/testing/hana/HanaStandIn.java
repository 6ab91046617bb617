package datax.connectors.testing.hana;

import datax.connectors.testing.hana.catalog.GeneratedRows;
import datax.connectors.testing.hana.catalog.Name;
import datax.connectors.testing.hana.catalog.Table;
import datax.connectors.testing.hana.engine.Database;
import datax.connectors.testing.hana.fault.Fault;
import datax.connectors.testing.hana.fault.Faults;
import datax.connectors.testing.hana.fault.StatementLog;
import datax.connectors.testing.hana.fault.Step;
import datax.connectors.testing.hana.type.Cesu8;
import datax.connectors.testing.hana.wire.Accounts;
import datax.connectors.testing.hana.wire.Listener;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/** A loopback server that speaks SAP HANA's protocol, with H2 behind it. See doc/stand-in.md. */
public final class HanaStandIn implements HanaServer {
    /** Also the name of its schema. */
    public static final String USER = "DEMO";

    public static final String PASSWORD = "Demo1234";

    private final Database database = new Database();
    private final Accounts accounts = new Accounts();
    private final Faults faults = new Faults();
    private final StatementLog log = new StatementLog();
    private final Listener listener;

    private HanaStandIn(int port) throws IOException {
        addUser(USER, PASSWORD);
        try {
            listener = new Listener(port, new Listener.Services(database, accounts, faults, log));
        } catch (IOException e) {
            database.close();
            throw e;
        }
    }

    public static HanaStandIn start() throws IOException {
        return start(0);
    }

    /** Port 0 is any free one. */
    public static HanaStandIn start(int port) throws IOException {
        return new HanaStandIn(port);
    }

    /** For benchmarks: {@code PORT ROWS} serves DEMO.GENERATED and DEMO.SINK until standard input ends. */
    public static void main(String[] arguments) throws IOException {
        if (arguments.length != 2) {
            System.err.println("Usage: HanaStandIn PORT ROWS");
            System.exit(2);
        }
        try (HanaStandIn standIn = start(Integer.parseInt(arguments[0]))) {
            standIn.createGeneratedTable("GENERATED", Long.parseLong(arguments[1]));
            standIn.createSinkTable("SINK");
            System.out.println("ready hana=" + standIn.url());
            System.in.transferTo(OutputStream.nullOutputStream());
        }
    }

    /** Bind this text to a parameter, and the cell will be sent as exactly these bytes, valid CESU-8 or not. */
    public static String rawText(byte[] bytes) {
        return Cesu8.raw(bytes);
    }

    @Override
    public String url() {
        return "jdbc:sap://127.0.0.1:" + listener.port();
    }

    @Override
    public String user() {
        return USER;
    }

    @Override
    public String password() {
        return PASSWORD;
    }

    /** Adds a user with a schema of the same name. A test of logins needs its own, to count and strike only those. */
    public void addUser(String user, String password) {
        accounts.add(user, password);
        database.catalog().addSchema(user);
    }

    /** Like {@link #addUser}, for one who lacks the PUBLIC role and so may read no SYS view but DUMMY. */
    public void addRestrictedUser(String user, String password) {
        addUser(user, password);
        database.restrict(user);
    }

    public int loginAttempts(String user) {
        return accounts.attempts(user);
    }

    /** The connections that are being served. One that has left this count has rolled back and holds no lock. */
    public int connections() {
        return listener.connections();
    }

    /** The zone of CURRENT_TIMESTAMP; UTC at first. */
    public void setTimeZone(ZoneId zone) {
        database.setZone(zone);
    }

    /** Begins a fault for the requests of that step in whose text the pattern is found. */
    public Fault.Builder on(Step step, String regex) {
        return faults.on(step, regex);
    }

    /** The executed statements in which the pattern is found, oldest first. */
    public List<StatementLog.Entry> statements(String regex) {
        return log.matching(regex);
    }

    /** Creates a read-only table of {@link GeneratedRows} in schema DEMO. Reading all of it bypasses H2. */
    public void createGeneratedTable(String name, long rows) {
        database.catalog().generate(createBenchmarkTable(name), rows);
    }

    /**
     * Creates a table of the same shape that keeps no rows, and refuses a negative key as a duplicate.
     *
     * @return the number of rows committed, which M_TABLES.RECORD_COUNT shows too
     */
    public LongSupplier createSinkTable(String name) {
        AtomicLong committed = new AtomicLong();
        database.catalog().countInserts(createBenchmarkTable(name), committed);
        return committed::get;
    }

    @Override
    public void close() {
        try (database) {
            listener.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Table createBenchmarkTable(String table) {
        Name name = new Name(USER, table);
        database.define("CREATE COLUMN TABLE " + name + " " + GeneratedRows.COLUMNS, USER);
        return (Table) database.catalog().find(name).orElseThrow();
    }
}
