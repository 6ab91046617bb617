package datax.connectors.jdbc.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import datax.connectors.row.Origin;
import datax.connectors.row.Row;
import datax.connectors.row.RowKind;
import datax.connectors.row.Utf8Fields;
import datax.connectors.row.type.Field;
import datax.connectors.row.type.FieldType;
import datax.connectors.row.type.Schema;
import datax.connectors.row.value.JobZone;
import datax.connectors.row.value.NumberStyle;
import datax.connectors.spi.SourceInfo;
import datax.connectors.testing.hana.HanaStandIn;
import datax.connectors.testing.hana.fault.Fault;
import datax.connectors.testing.hana.fault.StatementLog;
import datax.connectors.testing.hana.fault.Step;
import datax.connectors.testing.harness.Jobs;
import datax.connectors.testing.harness.Rows;
import datax.connectors.testing.harness.SinkRun;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JdbcSinkTest extends AgainstStandIn {
    @ParameterizedTest
    @CsvSource({"insert, at-least-once", "insert, atomic", "upsert, at-least-once", "upsert, atomic"})
    void aRestrictedUserWritesExactlyByTheResultsMetadata(String mode, String delivery) {
        standIn.addRestrictedUser(user, PASSWORD);
        sql(
                "CREATE TABLE T (K INT PRIMARY KEY, A DECIMAL(16,0), B DECIMAL(34,0), C SMALLDECIMAL, D DECIMAL, E SECONDDATE)");
        with("writeMode", mode, "delivery", delivery, "keyColumns", "K", "allowCascade", true);

        List<String> rejected = load(
                "1,1,1,1.5,1.5,2024-01-01 00:00:01",
                "2,1.5,,,,",
                "3,,1.5,,,",
                "4,,,1.0000000000000001,,",
                "5,,,,,2024-01-01 00:00:00.5");

        assertThat(rows()).containsExactly("1,1,1,1.5,1.5,2024-01-01 00:00:01");
        assertThat(rejected).hasSize(4);
    }

    @Test
    void batchesGrowWhereCommitsAreSlowAndEachStillTakesOneRequest() {
        sql("CREATE TABLE T (K INT, V NVARCHAR(99))");
        String insert = statement("INSERT INTO");

        try (Fault slow = standIn.on(Step.COMMIT, insert).always().stall(Duration.ofMillis(20))) {
            load(IntStream.range(0, 36_000)
                    .mapToObj(row -> row + "," + "x".repeat(99))
                    .toArray(String[]::new));
        }

        // The second batch may be full before the first commit is answered.
        assertThat(standIn.statements(insert).stream()
                        .map(StatementLog.Entry::rows)
                        .toList())
                .isIn(List.of(8192, 27_808), List.of(8192, 8192, 19_616));
    }

    @ParameterizedTest
    @ValueSource(strings = {"insert", "upsert"})
    void aJobThatChangesNoTableLogsInOnceBeforeItsTasksAndATaskWithNoRowsNever(String mode) {
        sql("CREATE TABLE T (K INT PRIMARY KEY)");
        with("writeMode", mode);

        try (SinkRun run = begin(1)) {
            run.write(0, List.of());
        }

        assertThat(standIn.loginAttempts(user)).isEqualTo(1);
    }

    @Test
    void laterLoginsStayWithTheAddressThatAnsweredLast() throws IOException {
        String stopped;
        try (HanaStandIn first = HanaStandIn.start()) {
            stopped = first.url();
        }
        with("connection", Map.of("jdbcUrl", List.of(stopped, standIn.url()), "table", List.of("T")));
        ConnectionFactory connections = config().databases.get(0).connections;
        connections.forBatches(1).connect().close();

        try (HanaStandIn restarted = HanaStandIn.start(Integer.parseInt(stopped.replaceAll(".*:", "")))) {
            restarted.addUser(user, PASSWORD);
            connections.forBatches(1).connect().close();
        }

        assertThat(standIn.loginAttempts(user)).isEqualTo(2);
    }

    @Test
    void aTaskLogsInWhileItCollectsItsFirstBatch() throws InterruptedException {
        sql("CREATE TABLE T (K INT)");
        try (SinkRun run = begin(1)) {
            int ofJob = standIn.loginAttempts(user);
            Semaphore available = new Semaphore(1);
            Iterator<Row> rows = Stream.of("1", "2")
                    .map(key -> {
                        available.acquireUninterruptibly();
                        return Rows.upsert(key);
                    })
                    .iterator();

            CompletableFuture<Void> task = inThread(() -> run.write(0, rows));
            await(() -> standIn.loginAttempts(user) > ofJob);
            available.release();
            task.join();

            assertThat(standIn.loginAttempts(user)).isEqualTo(ofJob + 1);
        }
        assertThat(rows()).containsExactly("1", "2");
    }

    @Test
    void storesAndRejectsUndecodedRowsLikeAnyOthers() {
        sql("CREATE TABLE T (K INT PRIMARY KEY, V NVARCHAR(2))");
        source = SourceInfo.of(Schema.UNKNOWN);
        List<Row> undecoded = Stream.of("1,\u4e1c\u4eac", "2,abc", "1,x", "3,")
                .map(line -> line.getBytes(UTF_8))
                .map(bytes -> new Row(Origin.ofTable(0), 1, new Utf8Fields(bytes, new int[] {0, 1, 2, bytes.length})))
                .toList();

        try (SinkRun run = begin(1)) {
            run.write(0, undecoded.iterator());

            assertThat(run.rejections)
                    .satisfiesExactly(
                            tooLong -> assertThat(tooLong).startsWith("2|abc, column V:"),
                            repeated -> assertThat(repeated).startsWith("1|x").contains("unique"));
        }
        assertThat(rows()).containsExactly("1,\u4e1c\u4eac", "3,");
        assertThat(undecoded.get(0).undecoded())
                .as("the compact form of a stored row")
                .isNotNull();
    }

    @Test
    void refusesTheReadersNamesInAnotherOrder() {
        sql("CREATE TABLE T (FIRST NVARCHAR(9), LAST NVARCHAR(9))");
        source = SourceInfo.of(Schema.of(List.of(Field.of("first", null), Field.of("last", null))));
        with("column", List.of("LAST", "FIRST"));

        assertThatThrownBy(() -> load("a,b")).hasMessageContaining("LAST would get those of first");
    }

    @Test
    void refusesANumberForATimeBeforeAnyRow() {
        sql("CREATE TABLE T (AT TIME)");
        source = SourceInfo.of(Schema.of(List.of(Field.of("AT", FieldType.of(FieldType.Kind.INT)))));

        assertThatThrownBy(() -> begin(1)).hasMessageContainingAll("AT is a number", "format");
    }

    @Test
    void anInstantNeedsAZoneThatIsTheSameOnEveryHost() {
        with("createTable", true);
        source = SourceInfo.of(Rows.schema("at timestamptz(3)"));
        JobZone stockDefault = JobZone.byDefault(ZoneOffset.ofHours(8), ZoneId.of("Europe/Berlin"));
        assertThatThrownBy(() -> JdbcSink.open(config(), List.of(source), Jobs.context(stockDefault)))
                .hasMessageStartingWith("timeZone:");

        try (SinkRun run = begin(1)) {
            run.write(
                    0,
                    List.of(Rows.upsert(Instant.ofEpochMilli(1_700_000_000_123L)))
                            .iterator());
        }
        assertThat(rows()).singleElement().asString().startsWith("2023-11-14 22:13:20.123");
    }

    @Test
    void textIsReadInItsFilesStyleOnlyWhereTheColumnIsANumber() {
        sql("CREATE TABLE T (N INT, S NVARCHAR(9))");
        Origin file = new Origin(0, "line ", List.of(NumberStyle.COMMA, NumberStyle.COMMA));
        try (SinkRun run = begin(1)) {
            run.write(
                    0,
                    List.of(new Row(file, 1, RowKind.UPSERT, new Object[] {"12.000", "12.000"}))
                            .iterator());
        }
        assertThat(rows()).containsExactly("12000,12.000");
    }

    @Test
    void readsSapsTextAndShowsABadValueAsItWasWritten() {
        sql("CREATE TABLE T (N DECIMAL(5,2), D DATE, B BOOLEAN)");
        source = SourceInfo.of(Schema.UNKNOWN);

        assertThat(load("310.00-,00.00.0000,WAHR", "1.234-,2 Mar 2026,1"))
                .singleElement()
                .asString()
                .contains("\"1.234-\" has more than 2");
        assertThat(sql("SELECT N FROM T WHERE D IS NULL AND B = TRUE")).containsExactly("-310.00");
    }

    @Test
    void aRestrictedUserIsRefusedWhatCannotBeChecked() {
        standIn.addRestrictedUser(user, PASSWORD);
        source = SourceInfo.of(Schema.of(List.of(Field.of("K", FieldType.of(FieldType.Kind.INT))))
                .withKey(List.of(0)));
        with("createTable", true, "writeMode", "upsert");
        assertThatThrownBy(() -> load("1")).hasMessageContaining("keyColumns");
        assertThat(standIn.statements(statement("CREATE COLUMN TABLE"))).isEmpty();
        with("keyColumns", "K");
        load("1");

        with("writeMode", "overwrite");
        assertThatThrownBy(() -> load("2")).hasMessageContainingAll("foreign keys", "PUBLIC");
        with("writeMode", "insert");
        source = source.with(SourceInfo.Trait.OVERLAP, true);
        assertThatThrownBy(() -> load("2")).hasMessageContaining("sends some rows again");
        assertThat(rows()).containsExactly("1");
    }

    @Test
    void aFloatingDecimalTakesAFractionAndAFixedOneOfAsManyDigitsDoesNot() {
        sql("CREATE TABLE T (A DECIMAL, B DECIMAL(34,0))");

        assertThat(load("1.5,1", "1,1.5")).singleElement().asString().contains("column B");
        assertThat(rows()).containsExactly("1.5,1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            session | SET 'KEY' 'Hidden4711'
            preSql  | DELETE FROM @table PASSWORD Hidden4711
            preSql  | DELETE FROM @table PASSWORD "Hidden4711!"
            postSql | INSERT INTO @table VALUES ('pwd=Hidden4711;')
            postSql | UPDATE @table SET PASSWORD = Hidden4711
            """)
    void aFailingStatementShowsNoSecretEvenInTheServersWords(String option, String statement) {
        sql("CREATE TABLE T (PASSWORD INT)");
        with(option, statement);
        StringWriter trace = new StringWriter();

        catchThrowable(this::load).printStackTrace(new PrintWriter(trace));

        assertThat(trace.toString()).contains("the " + option + " statement").containsPattern("\\[\\d+]: [a-z]+ ");
        assertThat(trace.toString()).doesNotContainIgnoringCase("Hidden4711");
    }

    @Test
    void aTableWhoseNameHoldsTheVariableIsPutInOnce() {
        sql("CREATE TABLE \"a@table$1\" (K INT)");
        into("\"a@table$1\"");
        with("postSql", "UPDATE @table SET K = 2");

        load("1");

        assertThat(sql("SELECT K FROM \"a@table$1\"")).containsExactly("2");
    }

    @ParameterizedTest
    @CsvSource({"insert, at-least-once, true", "insert, atomic, true", "upsert, at-least-once, false"})
    void aFailedTwoPhaseCommitIsInDoubt(String mode, String delivery, boolean fails) {
        sql("CREATE TABLE T (K INT PRIMARY KEY)");
        with("writeMode", mode, "delivery", delivery);
        try (Fault doubt = standIn.on(Step.COMMIT, statement("INSERT INTO|UPSERT") + "\"T\"")
                .failAfter(149)) {
            Throwable failure = catchThrowable(() -> assertThat(load("1")).isEmpty());

            if (fails) {
                assertThat(failure).hasMessageContaining("left the outcome open");
            } else {
                assertThat(failure).isNull();
            }
            assertThat(doubt.strikes()).isOne();
        }
        assertThat(rows()).containsExactly("1");
    }

    @ParameterizedTest
    @ValueSource(ints = {142, 1038, 1891})
    void aBusyOrRestartingServerIsTriedAgain(int code) {
        sql("CREATE TABLE T (K INT)");
        try (Fault busy = standIn.on(Step.EXECUTE, statement("INSERT INTO")).failAfter(code)) {
            load("1", "2");

            assertThat(busy.strikes()).isOne();
        }
        assertThat(rows()).containsExactly("1", "2");
    }
}
