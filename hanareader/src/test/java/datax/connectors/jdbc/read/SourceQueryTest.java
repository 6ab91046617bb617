package datax.connectors.jdbc.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.row.type.Schema;
import datax.connectors.testing.hana.fault.Fault;
import datax.connectors.testing.hana.fault.Step;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a job reads, or why it is refused. */
class SourceQueryTest extends AgainstStandIn {
    @BeforeEach
    void createTable() throws SQLException {
        execute(
                "CREATE TABLE T (MANDT NVARCHAR(3), ID INT, N DECIMAL(16,0) NOT NULL, PRIMARY KEY (MANDT, ID))",
                "INSERT INTO T VALUES ('100', 1, 5)",
                "INSERT INTO T VALUES ('100', 2, 5)",
                "INSERT INTO T VALUES ('200', 3, 5)");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ID, MANDT",
                "MANDT AS MANDANT, ID",
                "ID, MANDT AS \"Mandt\"",
                "ID, 'A customer' AS CLIENT, MANDT AS RCLNT"
            })
    void theClientIsFoundAnywhereInAView(String columns) throws SQLException {
        execute("CREATE VIEW V AS SELECT " + columns + " FROM T");
        with("sapClient", 100, "column", "ID");

        assertThat(read("table", "V")).containsExactly("1", "2");
    }

    @Test
    void aTableWithAClientColumnIsFilteredWhateverTheJobSaysOfItsViews() throws SQLException {
        with("sapClient", 200, "column", "ID", "clientColumn", "__none__");

        assertThat(read("table", "T")).containsExactly("3");
    }

    @Test
    void aTablesKeyMayStartWithMandant() throws SQLException {
        execute("CREATE TABLE CDHDR AS (SELECT MANDT AS MANDANT, ID FROM T)");
        with("sapClient", 200, "column", "ID");

        assertThat(read("table", "CDHDR")).containsExactly("3");
    }

    @Test
    void aViewWithNoClientColumnOrWithSeveralIsRefusedUntilTheJobSettlesIt() throws SQLException {
        execute(
                "CREATE VIEW BLIND AS SELECT ID FROM T WHERE MANDT = SESSION_CONTEXT('CDS_CLIENT')",
                "CREATE VIEW TWO AS SELECT ID, MANDT, '100' AS RCLNT FROM T");
        with("sapClient", 200);
        assertThatThrownBy(() -> inputs("table", "BLIND")).hasMessageContaining("\"clientColumn\": \"__none__\"");
        assertThatThrownBy(() -> inputs("table", "TWO"))
                .hasMessageContainingAll("\"MANDT\", \"RCLNT\"", "clientColumn");

        with("clientColumn", "__none__");
        assertThat(read("table", "BLIND")).containsExactly("3");
    }

    @Test
    void aQueryMustFilterTheClientItself() {
        with("sapClient", 200);
        assertThat(read("querySql", "SELECT ID FROM T WHERE MANDT = session_context( 'CLIENT' )"))
                .containsExactly("3");
        assertThatThrownBy(() -> inputs("querySql", "SELECT ID FROM T -- SESSION_CONTEXT('CLIENT')"))
                .hasMessageContainingAll("sapClient", "__none__");

        with("clientColumn", "__none__");
        assertThat(read("querySql", "SELECT ID FROM T WHERE MANDT = '200'")).containsExactly("3");
    }

    @Test
    void aSessionStatementCannotChangeTheClient() {
        with("sapClient", 200, "session", "SET 'CDS_CLIENT' = '100'");

        assertThatThrownBy(() -> inputs("table", "T")).hasMessageContainingAll("session", "CDS_CLIENT");
    }

    @Test
    void whatAQueryWouldIgnoreIsRefused() {
        String query = "SELECT ID, N FROM T";
        for (Object same : List.of("*", "id, n", List.of("ID", "\"N\""))) {
            with("column", same);
            assertThat(read("querySql", query)).hasSize(3);
        }
        for (Object other : List.of("ID", List.of("N", "ID"))) {
            with("column", other);
            assertThatThrownBy(() -> inputs("querySql", query)).hasMessageContaining("remove column");
        }
        with("column", "*", "where", "ID = 1");
        assertThatThrownBy(() -> inputs("querySql", query)).hasMessageContainingAll("where", "Write it into the query");
    }

    @Test
    void queriesMayDifferInTheirNamesButNotInTheOrderOfThem() {
        assertThat(schema("querySql", "SELECT ID, N FROM T", "SELECT ID, 1 AS OTHER FROM T")
                        .names())
                .containsExactly("ID", "N");
        assertThatThrownBy(() -> schema(
                        "querySql", "SELECT 1 AS A, 2 AS B FROM T", "SELECT ID, N FROM T", "SELECT N, ID FROM T"))
                .hasMessageContainingAll("[ID, N]", "[N, ID]", "same order");
    }

    @ParameterizedTest
    @CsvSource({"MARC, NSDM_V_MARC", "MBEW, MBVMBEW", "COEP, V_COEP"})
    void aTableWithAProxyViewIsReadOnlyAsStoredRows(String table, String view) throws SQLException {
        execute("CREATE TABLE " + table + " AS (SELECT ID FROM T)", "CREATE SYNONYM STOCK FOR " + table);
        assertThat(read("table", table)).as("with no proxy view").hasSize(3);

        execute("CREATE VIEW " + view + " AS SELECT ID FROM T");
        assertThatThrownBy(() -> inputs("table", "stock")).hasMessageContainingAll(view, "\"storedRows\": true");
        try (Fault denial = standIn.on(Step.PREPARE, user + ".*" + view).fail(258)) {
            assertThatThrownBy(() -> inputs("table", table)).hasMessageContainingAll(view, "storedRows");
            assertThat(denial.strikes()).isOne();
        }
        with("storedRows", true);
        assertThat(read("table", table)).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            select * from marc                                            | true
            SELECT COUNT(*) FROM T A, "@"."MARC" B                        | true
            SELECT A.ID FROM (SELECT ID FROM T) A JOIN @.MARC B ON 1 = 1  | true
            SELECT ID FROM T WHERE ID IN (SELECT ID FROM MARC)            | true
            SELECT ID, N AS MARC, 'FROM MARC' FROM T ORDER BY ID, MARC    | false
            SELECT MARC.ID FROM NSDM_V_MARC MARC /* FROM MARC */          | false
            WITH MARC AS (SELECT ID FROM T) SELECT * FROM MARC            | false
            """)
    void soIsAQueryOnIt(String query, boolean refused) throws SQLException {
        execute("CREATE TABLE MARC (ID INT)", "CREATE VIEW NSDM_V_MARC AS SELECT ID FROM T");

        Throwable failure = catchThrowable(() -> inputs("querySql", query.replace("@", user)));

        if (refused) {
            assertThat(failure).hasMessageContaining("NSDM_V_MARC");
        } else {
            assertThat(failure).isNull();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DECIMAL(16,0)",
                "DECIMAL(34,0)",
                "DECIMAL",
                "SMALLDECIMAL",
                "SECONDDATE",
                "TIMESTAMP",
                "ST_POINT(4326)",
                "REAL_VECTOR(2)"
            })
    void aColumnKeepsItsTypeThroughAQueryOrAnAlias(String type) throws SQLException {
        execute("CREATE TABLE TYPED (C " + type + ")");

        assertThat(schema("table", "TYPED")).hasToString("C " + type);
        assertThat(schema("querySql", "SELECT C AS D FROM TYPED")).hasToString("D " + type);
        with("column", "C AS D");
        assertThat(schema("table", "TYPED")).hasToString("D " + type);
    }

    @Test
    void sumsAndViewsGetTypesThatHoldAnyValue() throws SQLException {
        execute("CREATE VIEW V AS SELECT N FROM T");

        assertThat(schema("table", "V")).hasToString("N DECIMAL(38,0)");
        assertThat(schema("querySql", "SELECT N FROM V")).hasToString("N DECIMAL(38,0)");
        assertThat(schema("querySql", "SELECT N, SUM(ID) * 0.5 AS S FROM T GROUP BY N"))
                .hasToString("N DECIMAL(16,0), S DECIMAL(38,1)");
        assertThat(schema("querySql", "SELECT N FROM T UNION SELECT TO_SMALLDECIMAL(0.5) FROM T"))
                .hasToString("N DECIMAL");
    }

    @Test
    void aKeyWithAnAbapDateIsKept() throws SQLException {
        execute("CREATE TABLE VALID (ID INT, DATBI NVARCHAR(8), UZEIT INT NOT NULL, PRIMARY KEY (ID, DATBI))");
        with("abapTypes", Map.of("DATBI", "DATS", "UZEIT", "TIMS"));

        assertThat(schema("table", "VALID"))
                .hasToString("ID INTEGER not null, DATBI DATE not null, UZEIT TIME; key ID, DATBI");
    }

    @Test
    void aSynonymIntoAnotherDatabaseDoesNotMeanTheLocalTableOfThatName() throws SQLException {
        String remote = "\"OTHER." + user + "\"";
        execute(
                "CREATE SCHEMA " + remote,
                "CREATE TABLE " + remote + ".T AS (SELECT 'remote' AS A FROM DUMMY)",
                "CREATE SYNONYM FAR FOR OTHER." + user + ".T");

        assertThat(read("table", "FAR")).containsExactly("remote");
    }

    @Test
    void aUsersOwnDummyDoesNoHarm() throws SQLException {
        execute("CREATE TABLE DUMMY (A INT)");

        assertThat(read("table", "T")).hasSize(3);
    }

    @Test
    void aRestrictedUserReadsAndSplitsByTheResultsMetadata() throws SQLException {
        standIn.addRestrictedUser(user, PASSWORD);
        execute(
                "CREATE TABLE \"lower\" (A SECONDDATE, B SMALLDECIMAL, C DECIMAL)",
                "CREATE PUBLIC SYNONYM FOR_" + user + " FOR T",
                "CREATE VIEW V (IN LOW INT) AS SELECT ID FROM T WHERE ID > :LOW");
        assertThat(schema("table", "lower")).hasToString("A SECONDDATE, B SMALLDECIMAL, C DECIMAL");
        assertThat(read("querySql", "SELECT N FROM T")).hasSize(3);
        assertThatThrownBy(() -> inputs("table", "NOPE")).hasMessageContaining("there is no table");

        with("sapClient", 100, "column", "ID", "splitPk", "ID");
        assertThat(readInTasks("FOR_" + user)).containsExactly(List.of(), List.of("1"), List.of("2"));
        with("clientColumn", "__none__", "placeholders", Map.of("LOW", "2"));
        assertThat(read("table", "V")).containsExactly("3");
    }

    @Test
    void aSplitThatWouldChangeTheResultIsNotMade() throws SQLException {
        String view = "_SYS_BIC." + user;
        execute("CREATE VIEW " + view + " AS SELECT * FROM T");
        with("splitPk", "ID", "column", "SUM(N)");
        assertThat(readInTasks("T")).containsExactly(List.of("15"));
        with("column", "DISTINCT N");
        assertThat(readInTasks("T")).containsExactly(List.of("5"));
        with("column", "N");
        assertThat(readInTasks(view)).hasSize(1);
        with("column", "N + (SELECT MAX(ID) FROM T)");
        assertThat(readInTasks("T")).hasSize(3);
    }

    @Test
    void everyPlanningQueryHasTheHint() {
        with("hint", "NO_USE_HEX_PLAN");

        assertThat(readInTasks("T")).hasSize(3);
        assertThat(standIn.statements("FROM \"" + user + "\""))
                .hasSizeGreaterThan(3)
                .allMatch(statement -> statement.sql().endsWith(" WITH HINT(NO_USE_HEX_PLAN)"));
    }

    /** {@code kind} is table or querySql. */
    private List<SourceQuery> inputs(String kind, String... sources) {
        ReaderConfig config = config(kind, sources);
        return SourceQuery.describeAll(config.databases.get(0), config);
    }

    private Schema schema(String kind, String... sources) {
        return SourceQuery.commonSchema(inputs(kind, sources));
    }

    /** The first column's values. */
    private List<String> read(String kind, String source) {
        SourceQuery input = inputs(kind, source).get(0);
        try (Session session = input.server.connect()) {
            return session.texts("read", input.whole);
        }
    }

    private List<List<String>> readInTasks(String table) {
        SourceQuery input = inputs("table", table).get(0);
        try (Session session = input.server.connect()) {
            return new SplitPlanner(session, input.table, Sql.EMPTY, Long.MAX_VALUE)
                    .plan(3, 3).stream()
                            .map(task -> session.texts("read", task.queries.get(0)))
                            .toList();
        }
    }
}
