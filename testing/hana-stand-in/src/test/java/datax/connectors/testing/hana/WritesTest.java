package datax.connectors.testing.hana;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class WritesTest {
    private static final String KEYED = "(K INT PRIMARY KEY, A NVARCHAR(3), B INT DEFAULT 9)";

    @AutoClose
    private final Client client = new Client();

    @AutoClose
    private final Client writer = Client.inTransaction();

    WritesTest() throws SQLException {}

    @Test
    void aBatchGoesOnPastDuplicateKeysOnly() throws Exception {
        String table = client.table(KEYED, "2, 'old', 0");
        String insert = "INSERT INTO " + table + " (K, A) VALUES (?, ?)";

        BatchUpdateException duplicate = failure(insert, List.of(List.of(1, "a"), List.of(2, "b"), List.of(3, "c")));
        assertThat(duplicate.getErrorCode()).isEqualTo(301);
        assertThat(duplicate.getUpdateCounts()).containsExactly(1, -3, 1);

        BatchUpdateException tooLong = failure(insert, List.of(List.of(4, "a"), List.of(5, "long"), List.of(6, "c")));
        assertThat(tooLong.getErrorCode()).isEqualTo(274);
        assertThat(tooLong.getUpdateCounts()).containsExactly(-3, -3, -3);
        assertThat(writer.query("SELECT K FROM " + table + " ORDER BY K")).isEqualTo("1;2;3;4");
    }

    @Test
    void upsertResetsUnlistedColumnsAndMergeKeepsThem() throws Exception {
        String table = client.table(KEYED, "1, 'a', 1", "2, 'b', 2", "3, 'c', 3");
        client.batch(
                "UPSERT " + table + " (K, A) VALUES (?, ?) WITH PRIMARY KEY",
                List.of(List.of(1, "u"), List.of(4, "u")));
        client.batch(
                "MERGE INTO " + table + " USING (SELECT ? AS K, ? AS A FROM SYS.DUMMY) S ON " + table + ".K = S.K"
                        + " WHEN MATCHED THEN UPDATE SET A = S.A WHEN NOT MATCHED THEN INSERT (K, A) VALUES (S.K, S.A)",
                List.of(List.of(2, "m"), List.of(5, "m"), List.of(5, "n")));
        assertThat(client.batch("DELETE FROM " + table + " WHERE K = ?", List.of(List.of(3), List.of(8))))
                .containsExactly(1, 0);

        assertThat(client.query("SELECT * FROM " + table + " ORDER BY K")).isEqualTo("1,u,9;2,m,2;4,u,9;5,n,9");
        assertThat(client.run("UPSERT " + table + " (A) VALUES ('all')")).isEqualTo(4);
    }

    @Test
    void aStagingTableIsPublishedInOneTransaction() throws Exception {
        String table = client.table(KEYED, "1, 'a', 1", "2, 'b', 2");
        String stage =
                client.table("(K INT, A NVARCHAR(9), F BOOLEAN, PRIMARY KEY (K))", "1, NULL, TRUE", "2, 's', FALSE");
        client.run("UPSERT " + stage + " (K, A, F) VALUES (?, ?, FALSE) WITH PRIMARY KEY", 3, "s");

        writer.run("LOCK TABLE " + table + " IN EXCLUSIVE MODE");
        writer.run("DELETE FROM DEMO." + table + " WHERE EXISTS (SELECT 1 FROM " + stage
                + " S WHERE S.F = TRUE AND S.K = \"DEMO\"." + table + ".K)");
        writer.run("MERGE INTO " + table + " USING (SELECT K, A FROM " + stage + " WHERE F = FALSE) S ON " + table
                + ".K = S.K"
                + " WHEN MATCHED THEN UPDATE SET A = S.A WHEN NOT MATCHED THEN INSERT (K, A) VALUES (S.K, S.A)");
        writer.run("INSERT INTO " + table + " (K, A) SELECT K + 10, A FROM " + stage + " WHERE K = 3");
        writer.run("UPSERT " + table + " (K, A) SELECT K + 20, A FROM " + stage + " WHERE K = 3");

        assertThat(client.query("SELECT K FROM " + table + " ORDER BY K")).isEqualTo("1;2");
        client.run("SET TRANSACTION LOCK WAIT TIMEOUT 20");
        assertThat(client.code("INSERT INTO " + table + " (K) VALUES (7)")).isEqualTo(131);
        writer.connection.commit();
        assertThat(client.query("SELECT * FROM " + table + " ORDER BY K")).isEqualTo("2,s,2;3,s,9;13,s,9;23,s,9");
    }

    @Test
    void rowLocksLastUntilTheirSessionEnds() throws Exception {
        String table = client.table(KEYED, "1, 'a', 1", "2, 'b', 2");
        String probe = "SELECT K FROM " + table + " WHERE K = ? FOR UPDATE NOWAIT";
        try (Client holder = Client.inTransaction()) {
            holder.run("UPDATE " + table + " SET A = 'new' WHERE K = 1");
            assertThat(client.code(probe, 1)).isEqualTo(146);
            assertThat(client.query(probe, 2)).isEqualTo("2");

            writer.run("SET TRANSACTION LOCK WAIT TIMEOUT 20");
            writer.run("DELETE FROM " + table + " WHERE K = 2");
            assertThat(writer.code("DELETE FROM " + table)).isEqualTo(131);
            assertThat(writer.code("DROP TABLE " + table)).isEqualTo(131);
        }
        assertThat(client.query("SELECT A FROM " + table + " ORDER BY K FOR UPDATE NOWAIT"))
                .isEqualTo("a;b");
    }

    @Test
    void ddlCommits() throws Exception {
        String table = client.table(KEYED);
        writer.run("INSERT INTO " + table + " (K) VALUES (1)");
        writer.table(KEYED);
        writer.run("INSERT INTO " + table + " (K) VALUES (2)");
        writer.connection.rollback();
        assertThat(client.query("SELECT K FROM " + table)).isEqualTo("1");
    }

    @Test
    void aGivenIdentityMovesTheCounterOn() throws Exception {
        String table =
                client.table("(ID INT GENERATED BY DEFAULT AS IDENTITY, N INT, TWICE INT GENERATED ALWAYS AS (N * 2))");
        client.run("INSERT INTO " + table + " (N) VALUES (1)");
        client.run("INSERT INTO " + table + " (ID, N) VALUES (?, 2)", 50);
        client.run("INSERT INTO " + table + " (N) VALUES (3)");
        assertThat(client.query("SELECT * FROM " + table + " ORDER BY N")).isEqualTo("1,1,2;50,2,4;51,3,6");
    }

    @Test
    void theSinkCountsCommittedRowsAndRefusesNegativeKeys() throws Exception {
        String table = Client.name();
        LongSupplier committed = Client.SERVER.createSinkTable(table);
        String insert = "INSERT INTO " + table + " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
        List<List<Object>> rows = LongStream.range(-1, 40_000)
                .mapToObj(key -> Arrays.<Object>asList(
                        key, "é", null, "n", 1, 2.5, 3.5, true, "2024-01-01", "2024-01-01 10:00:00"))
                .toList();

        assertThat(failure(insert, rows).getUpdateCounts()).startsWith(-3, 1).containsOnlyOnce(-3);
        writer.connection.rollback();
        writer.batch(insert, rows.subList(1, 11));
        assertThat(committed.getAsLong()).isZero();
        writer.connection.commit();
        assertThat(committed.getAsLong()).isEqualTo(10);
    }

    private BatchUpdateException failure(String sql, List<? extends List<?>> rows) {
        return catchThrowableOfType(BatchUpdateException.class, () -> writer.batch(sql, rows));
    }
}
