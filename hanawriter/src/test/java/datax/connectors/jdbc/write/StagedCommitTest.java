package datax.connectors.jdbc.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import datax.connectors.hana.HanaDialect;
import datax.connectors.jdbc.catalog.TableName;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.testing.hana.fault.Fault;
import datax.connectors.testing.hana.fault.Step;
import datax.connectors.testing.harness.SinkRun;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StagedCommitTest extends AgainstStandIn {
    @BeforeEach
    void createTable() {
        sql("CREATE TABLE T (K INT)");
        with("writeMode", "overwrite");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void twoOverwritesAtOnceLeaveOnlyTheLaterOnesRows(boolean secondMayUseTheLockTable) throws InterruptedException {
        try (Fault commit = standIn.on(Step.COMMIT, statement("DELETE FROM")).stall(Duration.ofMinutes(1));
                Fault denial = standIn.on(Step.EXECUTE, statement("UPDATE"))
                        .nth(2)
                        .times(secondMayUseTheLockTable ? 0 : 1)
                        .fail(258);
                SinkRun first = begin(1);
                SinkRun second = begin(1)) {
            first.write(0, List.of("1"));
            second.write(0, List.of("2"));
            CompletableFuture<?> earlier = inThread(first::commit);
            await(() -> commit.strikes() == 1);
            CompletableFuture<?> later = inThread(second::commit);
            await(() -> later.isDone()
                    || standIn.statements(statement("UPDATE|LOCK TABLE")).size() > 1);
            commit.close();
            CompletableFuture.allOf(earlier, later).join();
            assertThat(standIn.statements(statement("LOCK TABLE"))).hasSize(denial.strikes());
        }

        assertThat(rows()).containsExactly("2");
        assertThat(ownTables()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anotherRunsTablesAreDroppedOnceItsHeartbeatHasExpired(boolean restricted) {
        if (restricted) {
            standIn.addRestrictedUser(user, PASSWORD);
        }
        with("writeMode", "insert", "delivery", "atomic");
        try (SinkRun silent = begin(1)) {
            silent.write(0, List.of("1"));
            List<String> inUse = runTables();
            load("2");
            assertThat(runTables()).hasSize(2).isEqualTo(inUse);

            sql("UPDATE " + inUse.get(0) + " SET EXPIRES = '2020-01-01'");
            load("3");

            assertThat(runTables()).isEmpty();
            assertThatThrownBy(silent::commit).hasMessageContaining("the table is unchanged");
        }
        assertThat(rows()).containsExactly("2", "3");
    }

    @Test
    void theHeartbeatIsCommittedAndOutlivesItsConnection() throws InterruptedException {
        ConnectionFactory connections = config().databases.get(0).connections;

        TableName marker = new TableName(HanaDialect.INSTANCE, user, "MARKER");
        try (Fault loss = standIn.on(Step.EXECUTE, statement("UPDATE")).dropBefore();
                Session session = connections.connect();
                Heartbeat heartbeat = new Heartbeat(connections, marker, Duration.ofMillis(10))) {
            heartbeat.start(session);
            await(() -> loss.strikes() == 1);

            sql("UPDATE MARKER SET EXPIRES = '2020-01-01'");

            await(() -> !Heartbeat.hasExpired(session, marker));
        }
    }

    @Test
    void aPublicationThatTheServerDoesNotTakeEndsTheJobBeforeTheLoad() {
        try (Fault refusal = standIn.on(Step.PREPARE, statement("INSERT INTO") + ".*DATAX_STAGE")
                .fail(257)) {
            assertThatThrownBy(() -> begin(1)).hasMessageContaining("publish rows");
            assertThat(refusal.strikes()).isOne();
        }
        assertThat(ownTables()).isEmpty();
    }

    private List<String> runTables() {
        return ownTables().stream().filter(name -> name.contains("_RUN_")).toList();
    }
}
