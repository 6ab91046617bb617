package datax.connectors.jdbc.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import datax.connectors.row.type.Schema;
import datax.connectors.row.value.JobZone;
import datax.connectors.spi.SinkInfo;
import datax.connectors.spi.SourceInfo;
import datax.connectors.testing.hana.fault.Fault;
import datax.connectors.testing.hana.fault.StatementLog;
import datax.connectors.testing.hana.fault.Step;
import datax.connectors.testing.harness.Jobs;
import datax.connectors.testing.harness.SinkRun;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UpsertTest extends AgainstStandIn {
    @BeforeEach
    void upsert() {
        with("writeMode", "upsert");
    }

    @ParameterizedTest
    @CsvSource({
        "ALPHANUM(5), 007, 7",
        "DOUBLE, 0.0, -0.0",
        "REAL, -0.0, 0",
        "DECIMAL, 1.50, 1.5",
        "TIMESTAMP, 2024-01-01 24:00:00, 2024-01-02"
    })
    void aKeyInAnotherSpellingIsTheSameKey(String type, String written, String deleted) {
        sql("CREATE TABLE T (K " + type + " PRIMARY KEY, V INT)");
        for (String delivery : List.of("at-least-once", "atomic")) {
            with("delivery", delivery);

            assertThat(load(written + ",1", "~" + deleted + ",")).isEmpty();
            assertThat(rows()).isEmpty();

            load(written + ",1", deleted + ",2", written + ",3");
            assertThat(sql("SELECT V FROM T")).containsExactly("3");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "CHAR(3), 'a', 'a  ', 2",
        "NCHAR(3), 'a  ', 'a', 2",
        "NVARCHAR(3), '', ' ', 2",
        "BINARY(2), 01, 0100, 2",
        "NVARCHAR(3), 07, 7, 1",
        "VARBINARY(2), 01, 0100, 1"
    })
    void aBatchEndsBeforeAKeyThatMayBePaddedToOneOfItsOwn(String type, String first, String second, int batches) {
        sql("CREATE TABLE T (K " + type + " PRIMARY KEY)");
        with("binaryText", "hex");

        load(first, second);

        assertThat(standIn.statements(statement("UPSERT"))).hasSize(batches);
    }

    @Test
    void refusedRowsOfOneKeyCostABoundedNumberOfSendsEach() {
        sql("CREATE TABLE T (K INT PRIMARY KEY, V INT UNIQUE)");
        sql("INSERT INTO T VALUES (-1, -1)");
        String[] rows = IntStream.range(0, 200)
                .mapToObj(i -> i % 2 == 0 ? "0,-1" : i + "," + i)
                .toArray(String[]::new);

        assertThat(load(rows)).hasSize(100);

        assertThat(rows()).hasSize(101);
        assertThat(standIn.statements(statement("UPSERT")).stream()
                        .mapToInt(StatementLog.Entry::rows)
                        .sum())
                .isLessThan(3 * rows.length);
    }

    @Test
    void aRowIsNotRefusedJustBecauseItsBatchWasCondensed() {
        sql("CREATE TABLE T (K INT PRIMARY KEY, V INT UNIQUE)");
        sql("INSERT INTO T VALUES (1, 10)");

        assertThat(load("1,11", "2,10", "1,12")).isEmpty();
        assertThat(rows()).containsExactly("1,12", "2,10");
    }

    @Test
    void aMergeCastsItsParametersOnlyIfTheServerMistakesThemForText() {
        sql("CREATE TABLE DUMMY (A INT)");
        sql("CREATE TABLE T (K NVARCHAR(3), V VARCHAR(2), B VARBINARY(2))");
        with("keyColumns", "K", "binaryText", "hex", "column", List.of("K", "V"));
        load("a,b");
        with("column", List.of("K", "V", "B"));

        assertThat(load("c,éé,00", "d,e,FF80")).singleElement().asString().contains("too large");

        assertThat(rows()).containsExactly("a,b,null", "d,e,FF80");
        assertThat(standIn.statements(statement("MERGE INTO")).get(0).sql())
                .contains("(SELECT ? AS \"K\", ? AS \"V\" FROM SYS.DUMMY)");
    }

    @Test
    void aMergeWithALobUpdatesAndThenInserts() {
        sql("CREATE TABLE T (K INT, B BLOB)");
        with("keyColumns", "K", "binaryText", "hex");
        load("1,00");

        assertThat(load("1,FF80", "2,C3")).isEmpty();

        assertThat(rows()).containsExactly("1,FF80", "2,C3");
        assertThat(standIn.statements(statement("MERGE INTO"))).isEmpty();
    }

    @Test
    void aTimeDoesNotFollowTheSessionsFormat() {
        sql("CREATE TABLE T (K TIME PRIMARY KEY)");
        with("session", "SET 'TIME_FORMAT' = 'SS:MI:HH24'");

        load("01:02:03", "24:00:00");

        assertThat(rows()).containsExactly("01:02:03", "24:00:00");
    }

    @Test
    void anAtomicUpsertMayHaveABooleanInItsKey() {
        sql("CREATE TABLE T (K INT, B BOOLEAN, V INT)");
        with("delivery", "atomic", "keyColumns", List.of("K", "B"));
        load("1,true,1", "1,false,2", "2,true,3");

        load("1,true,4", "~2,true,");

        assertThat(rows()).containsExactly("1,false,2", "1,true,4");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void tasksThatMergeOneNewKeyTakeTurns(boolean mayCreateTables) throws InterruptedException {
        sql("CREATE TABLE T (K INT)");
        with("keyColumns", "K");
        into("T", "T");
        try (Fault denial = standIn.on(Step.EXECUTE, statement("CREATE COLUMN TABLE"))
                        .times(mayCreateTables ? 0 : 99)
                        .fail(258);
                Fault commit = standIn.on(Step.COMMIT, statement("MERGE INTO")).stall(Duration.ofMinutes(1));
                SinkRun run = begin(2)) {
            CompletableFuture<?> first = inThread(() -> run.write(0, List.of("1")));
            await(() -> commit.strikes() == 1);
            int turns = standIn.statements(statement("UPDATE|LOCK TABLE")).size();
            CompletableFuture<?> second = inThread(() -> run.write(1, List.of("1")));
            await(() -> second.isDone()
                    || standIn.statements(statement("UPDATE|LOCK TABLE")).size() > turns);
            commit.close();
            CompletableFuture.allOf(first, second).join();
            assertThat(denial.strikes()).isEqualTo(mayCreateTables ? 0 : 2);
        }

        assertThat(rows()).containsExactly("1");
        assertThat(standIn.statements(statement("LOCK TABLE"))).hasSize(mayCreateTables ? 0 : 2);
        assertThat(ownTables()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"at-least-once, 1", "at-least-once, 100", "atomic, 1", "atomic, 100"})
    void anAbsentValueStaysAsItIs(String delivery, int batchSize) {
        sql("CREATE TABLE T (K INT, B BOOLEAN, V INT NOT NULL, W NVARCHAR(9))");
        with("keyColumns", List.of("K", "B"), "delivery", delivery, "batchSize", batchSize);
        load("1,true,1,a", "2,true,2,b", "3,true,3,c", "4,false,4,d");

        assertThat(load(
                        "1,true,?,A",
                        "2,true,20,?",
                        "2,true,21,?",
                        "2,true,?,B",
                        "3,true,?,?",
                        "4,false,?,x",
                        "4,false,40,D",
                        "5,true,5,e",
                        "5,true,?,E"))
                .isEmpty();
        assertThat(rows()).containsExactly("1,true,1,A", "2,true,21,B", "3,true,3,c", "4,false,40,D", "5,true,5,E");
    }

    @ParameterizedTest
    @ValueSource(strings = {"at-least-once", "atomic"})
    void aRowWithAnAbsentValueCannotBeAdded(String delivery) {
        sql("CREATE TABLE T (K INT PRIMARY KEY, V INT, W INT)");
        with("delivery", delivery);
        load("1,1,1", "2,2,2");

        assertThat(load("~1,?,?", "1,?,10", "2,?,20", "3,?,30", "?,4,4", "5,5,5"))
                .satisfiesExactlyInAnyOrder(
                        deleted -> assertThat(deleted).startsWith("1|?|10: the row lacks values for \"V\""),
                        unknown -> assertThat(unknown).startsWith("3|?|30: the row lacks values"),
                        keyless -> assertThat(keyless).endsWith("column K: NULL cannot be part of a key"));
        assertThat(rows()).containsExactly("2,2,20", "5,5,5");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 100})
    void anUpdateThatFindsNoRowIsSettledByALaterChangeOfItsKey(int batchSize) {
        sql("CREATE TABLE T (K INT PRIMARY KEY, A INT, B INT)");
        with("batchSize", batchSize);

        assertThat(load("1,?,1", "2,?,2", "3,?,3", "~1,?,?", "2,20,20"))
                .singleElement()
                .asString()
                .startsWith("3|?|3: the row lacks values");
        assertThat(rows()).containsExactly("2,20,20");
    }

    @Test
    void onlyAnUpsertTakesChanges() {
        sql("CREATE TABLE T (K INT PRIMARY KEY)");
        SourceInfo changes = SourceInfo.of(Schema.UNKNOWN).with(SourceInfo.Trait.CHANGES, true);
        changes.requireFits(JdbcSink.open(config(), List.of(changes), Jobs.context(JobZone.UTC))
                .tables()
                .get(0));

        with("writeMode", "insert");
        SinkInfo insert = JdbcSink.open(config(), List.of(changes), Jobs.context(JobZone.UTC))
                .tables()
                .get(0);
        assertThatThrownBy(() -> changes.requireFits(insert)).hasMessageContaining("add __op__");
        assertThatThrownBy(() -> source.requireFits(insert)).hasMessageContaining("deletes would arrive as rows");
    }

    @Test
    void keyColumnsWithoutAModeAreRefused() {
        with("keyColumns", "K", "writeMode", "");

        assertThatThrownBy(this::load).hasMessageContaining("Add \"writeMode\": \"upsert\"");
    }
}
