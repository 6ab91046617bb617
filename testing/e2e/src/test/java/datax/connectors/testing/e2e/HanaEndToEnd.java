package datax.connectors.testing.e2e;

import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.node.TextNode;
import datax.connectors.testing.hana.HanaStandIn;
import datax.connectors.testing.services.Databases;
import datax.connectors.testing.services.Job;
import datax.connectors.testing.services.LocalRunner;
import datax.connectors.testing.services.Outcome;
import datax.connectors.testing.services.StockDataX;
import datax.connectors.testing.services.TestingHana;
import datax.connectors.testing.services.TestingPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/** The HANA contract suite. Its tests share one {@link TestingHana}, and each works in tables of its own. */
abstract class HanaEndToEnd extends EndToEnd {
    static final TestingHana HANA;

    static {
        try {
            HANA = TestingHana.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(HANA::close));
    }

    /** Skips the test on a real server. */
    static HanaStandIn standIn() {
        return HANA.standIn().orElseGet(() -> abort("Only the stand-in takes faults and logs statements"));
    }

    /** Text as a JSON string, for SQL and names that hold quotes. */
    static String quoted(String text) {
        return TextNode.valueOf(text).toString();
    }

    /** The parameters with which either HANA plugin logs in. */
    static String login() {
        return "username: %s, password: %s".formatted(quoted(HANA.user()), quoted(HANA.password()));
    }

    /** A job that reads all of a table. */
    static Job fromHana(String table, String writer) {
        return Job.of("hanareader", writer).reader(login()).reader(readerConnection(HANA.url(), "table", table));
    }

    /** A job that prints a table's rows, for {@link #printedRows}. */
    static Job printing(String table) {
        return fromHana(table, "streamwriter").writer("print: true, fieldDelimiter: '~'");
    }

    /** Only rows of two or more columns can be told from the log. */
    static List<String> printedRows(Outcome outcome) {
        return outcome.requireSuccess()
                .output()
                .lines()
                .filter(line -> line.contains("~") && !line.contains("fieldDelimiter"))
                .toList();
    }

    /** {@code kind} is table or querySql. */
    static String readerConnection(String url, String kind, String... sources) {
        return "connection: [{jdbcUrl: [%s], %s: %s}]"
                .formatted(
                        quoted(url),
                        kind,
                        Stream.of(sources).map(HanaEndToEnd::quoted).toList());
    }

    /** Creates a table from all that follows its name. Each row is a list of SQL values, such as {@code 1, 'a'}. */
    static String table(String definition, String... rows) {
        String table = HANA.table(definition);
        insert(table, rows);
        return table;
    }

    static void insert(String table, String... rows) {
        HANA.execute(Stream.of(rows)
                .map(row -> "INSERT INTO " + table + " VALUES (" + row + ")")
                .toArray(String[]::new));
    }

    /** Runs a statement with parameters, for values that make no literal. */
    static void bind(String sql, Object... values) throws SQLException {
        try (Connection connection = HANA.connect();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, values[i]);
            }
            statement.execute();
        }
    }

    /** A job from a table to PostgreSQL's table {@code copy}, through DataX's own writer. */
    static Job toPostgres(String table, TestingPostgres postgres) {
        return fromHana(table, "postgresqlwriter")
                .writer("username: '%s', password: '%s', column: ['*'], connection: [{jdbcUrl: '%s', table: ['copy']}]"
                        .formatted(TestingPostgres.USER, TestingPostgres.PASSWORD, postgres.url()));
    }

    /** A job from a table to the test's topic. */
    Job toKafka(String table) {
        return fromHana(table, "kafkawriter")
                .writer("bootstrapServers: '%s', topic: '%s'"
                        .formatted(KAFKA.broker().address(), topic.name()));
    }

    /** Skips the test on datax-run, which has none of DataX's own plugins. */
    void assumeStockDataX() {
        assumeTrue(host instanceof StockDataX, "It needs a plugin of the DataX in DATAX_HOME");
    }

    /** Skips the test on stock DataX, where what it checks does not depend on the host. */
    void assumeLocalRunner() {
        assumeTrue(host instanceof LocalRunner, "One host is enough");
    }

    /** A server for the caller to close. Skips the test unless there are stock DataX and PostgreSQL. */
    TestingPostgres startPostgres() {
        assumeStockDataX();
        return Databases.postgres().orElseGet(() -> abort("PostgreSQL's server is not installed"));
    }
}
