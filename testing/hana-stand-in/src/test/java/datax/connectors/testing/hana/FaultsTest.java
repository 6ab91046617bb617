package datax.connectors.testing.hana;

import static datax.connectors.testing.hana.Client.SERVER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import datax.connectors.testing.hana.fault.Fault;
import datax.connectors.testing.hana.fault.StatementLog;
import datax.connectors.testing.hana.fault.Step;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FaultsTest {
    private static final int CONNECTION_LOST = -708;

    @AutoClose
    private final Client client = new Client();

    @AutoClose
    private final Client writer = Client.inTransaction();

    private final String table = client.table("(K INT PRIMARY KEY)");
    private final String insert = "INSERT INTO " + table + " VALUES (?)";

    FaultsTest() throws SQLException {}

    @ParameterizedTest
    @CsvSource({"true, 1", "false, 0"})
    void aCommitCanLoseItsAnswerOrItsWork(boolean after, String rows) throws Exception {
        Fault.Builder commit = SERVER.on(Step.COMMIT, table);
        try (Fault fault = after ? commit.dropAfter() : commit.dropBefore()) {
            writer.run("SELECT * FROM DUMMY");
            assertThat(writer.commit()).isZero();
            writer.run(insert, 1);
            assertThat(writer.commit()).isEqualTo(CONNECTION_LOST);
            assertThat(fault.strikes()).isOne();
        }
        assertThat(client.query("SELECT COUNT(*) FROM " + table)).isEqualTo(rows);
    }

    @Test
    void aDeadlockStrikesTheChosenRequestsAndRollsBack() throws Exception {
        try (Fault fault =
                SERVER.on(Step.EXECUTE, "INSERT.*" + table).nth(2).times(2).fail(133)) {
            assertThat(List.of(
                            writer.code(insert, 1),
                            writer.code(insert, 2),
                            writer.code(insert, 3),
                            writer.code(insert, 4)))
                    .containsExactly(0, 133, 133, 0);
            assertThat(fault.strikes()).isEqualTo(2);
        }
        assertThat(writer.commit()).isZero();
        assertThat(client.query("SELECT K FROM " + table)).isEqualTo("4");
    }

    @Test
    void aBatchCanFailWholeWithItsRowsWritten() throws Exception {
        SERVER.on(Step.EXECUTE, table).failAfter(274);
        assertThatThrownBy(() -> writer.batch(insert, List.of(List.of(1), List.of(2))))
                .isInstanceOfSatisfying(
                        BatchUpdateException.class,
                        e -> assertThat(e.getUpdateCounts()).containsExactly(-3, -3));
        assertThat(writer.query("SELECT COUNT(*) FROM " + table)).isEqualTo("2");
        assertThat(SERVER.statements("INSERT.*" + table))
                .extracting(StatementLog.Entry::rows)
                .containsExactly(2);
    }

    @Test
    void aFetchCanStall() throws Exception {
        client.batch(insert, IntStream.range(0, 50).mapToObj(List::of).toList());
        try (Fault stall = SERVER.on(Step.FETCH, table).stall(Duration.ofMinutes(1));
                Client impatient = new Client("&communicationTimeout=1000")) {
            assertThat(Client.codeOf(() -> impatient.query("SELECT * FROM " + table)))
                    .isEqualTo(CONNECTION_LOST);
            assertThat(stall.strikes()).isOne();
        }
    }

    @Test
    void aPrepareCanBeRefused() throws Exception {
        SERVER.on(Step.PREPARE, table).fail(258);
        assertThat(Client.codeOf(() -> client.prepare(insert))).isEqualTo(258);
    }

    @Test
    void loginsAreCheckedAndCounted() throws Exception {
        String user = Client.name();
        SERVER.addUser(user, "Sécret1");
        SERVER.on(Step.LOGIN, user).nth(2).fail(416);

        assertThat(List.of(login(user, "wrong"), login(user, "Sécret1"), login(user, "Sécret1"), login("NOBODY", "x")))
                .containsExactly(10, 416, 0, 10);
        assertThat(SERVER.loginAttempts(user)).isEqualTo(3);
    }

    @Test
    void closingEndsTheSessionsAndFreesThePort() throws Exception {
        HanaStandIn own = HanaStandIn.start();
        int port = Integer.parseInt(own.url().replaceAll(".*:", ""));
        try (Connection connection =
                DriverManager.getConnection(own.url() + "/?databaseName=X", "demo", own.password())) {
            assertThatThrownBy(() -> HanaStandIn.start(port)).hasMessageContaining(port + " is in use");
            assertThat(connection.isValid(5)).isTrue();
            own.close();
            assertThat(connection.isValid(5)).isFalse();
        }
        HanaStandIn.start(port).close();
    }

    private static int login(String user, String password) throws Exception {
        return Client.codeOf(() -> {
            DriverManager.getConnection(SERVER.url(), user, password).close();
            return null;
        });
    }
}
