package datax.connectors.testing.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.testing.services.ChildProcess;
import datax.connectors.testing.services.Job;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KafkaToHanaIT extends KafkaReaderEndToEnd {
    private Job upsertInto(String table) {
        return resuming(fromKafka("hanawriter"))
                .writer(HanaEndToEnd.login())
                .writer("writeMode: 'upsert', connection: [{jdbcUrl: '%s', table: ['%s']}]"
                        .formatted(HanaEndToEnd.HANA.url(), table));
    }

    private static List<String> rowsIn(String table) {
        return HanaEndToEnd.HANA.query("SELECT * FROM " + table + " ORDER BY 1, 2").stream()
                .map(row -> String.join("|", row))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"at-least-once", "atomic"})
    void tombstonesDeleteInOrderWithTheOtherChanges(String delivery) throws IOException {
        String table = HanaEndToEnd.table(
                "(ID INT PRIMARY KEY, V NVARCHAR(9), UNLISTED NVARCHAR(9) DEFAULT 'new')",
                "1, 'old', 'kept'",
                "2, 'old', 'kept'",
                "3, 'old', 'kept'");
        topic.create(2);
        send(List.of(
                keyed("1", "{\"id\":1,\"v\":\"a\"}"),
                keyed("1", null),
                keyed("2", null),
                keyed("2", "{\"id\":2,\"v\":\"again\"}"),
                keyed("3", "{\"id\":3,\"v\":\"a\"}"),
                keyed("3", "{\"id\":3,\"v\":\"b\"}"),
                keyed("4", null)));
        Job job =
                upsertInto(table).reader("format: 'json', tombstones: 'delete'").writer("delivery: '" + delivery + "'");

        assertFails(job).contains("keyColumns", "does not name its columns");
        succeed(job.reader("keyColumns: 'id'"));
        assertThat(rowsIn(table)).containsExactly("2|again|new", "3|b|kept");

        send(List.of(keyed("{\"id\":3}", null)));
        succeed(job);
        assertThat(rowsIn(table)).containsExactly("2|again|new");
    }

    @Test
    void anUpsertSkipsATombstoneOnlyIfTheJobSaysSo() throws IOException {
        String table = HanaEndToEnd.table("(ID INT PRIMARY KEY)");
        topic.create(1);
        send(List.of(keyed("1", "1"), keyed("1", null)));

        // The first job samples the messages, and the second meets the tombstone only when it reads.
        assertFails(upsertInto(table).reader("format: 'text', column: ['ID']"))
                .contains("offset 1 is a tombstone", "\"skip\"");
        assertThat(idsIn(table)).isEmpty();
        assertFails(upsertInto(table).setting("errorLimit: {record: 9}")).contains("offset 1 is a tombstone");
        succeed(upsertInto(table).reader("tombstones: 'skip'"));
        assertThat(idsIn(table)).containsExactly(List.of("1"));
    }

    private static List<List<String>> idsIn(String table) {
        return HanaEndToEnd.HANA.query("SELECT ID FROM " + table);
    }

    @Test
    void aNewColumnReachesTheOldRowsAndALostFieldDoesNotEraseThem() throws IOException {
        String table = HanaEndToEnd.table("(ID INT PRIMARY KEY, V NVARCHAR(9))");
        topic.create(1);
        send("{\"id\":1,\"v\":\"a\"}");
        succeed(upsertInto(table).reader("column: ['id']"));
        Job job = upsertInto(table).reader("column: ['id', 'v']");

        succeed(job);
        assertThat(rowsIn(table)).containsExactly("1|a");

        send("{\"id\":1,\"renamed\":\"b\"}");
        assertFails(job).contains("no sampled message has a field v");
        assertThat(rowsIn(table)).containsExactly("1|a");
    }

    @Test
    void aTableThatTheJobItselfLeftEmptyIsInOrderAndOneThatWasTruncatedIsNot() throws IOException {
        String table = HanaEndToEnd.table("(ID INT PRIMARY KEY)");
        topic.create(1);
        Job job = upsertInto(table).reader("format: 'text', column: ['ID'], keyColumns: 'ID', tombstones: 'delete'");
        send(List.of(keyed("1", "1"), keyed("1", null)));
        succeed(job);
        send(List.of(keyed("2", "2")));
        succeed(job);

        HanaEndToEnd.HANA.execute("TRUNCATE TABLE " + table);
        assertFails(job).contains("which is empty");
    }

    @Test
    void aTextKeyOfSeveralColumnsDeletesItsRow() throws IOException {
        String table = HanaEndToEnd.table(
                "(MANDT NVARCHAR(3), ID INT, V NVARCHAR(9), PRIMARY KEY (MANDT, ID))",
                "'100', 1, 'a'",
                "'200', 1, 'b'");
        topic.create(1);
        send(List.of(keyed("100\t1", null), keyed("300\t1", "300\t1\tc")));

        succeed(
                upsertInto(table)
                        .reader(
                                "format: 'text', column: ['mandt', 'id', 'v'], keyColumns: ['mandt', 'id'], tombstones: 'delete'"));

        assertThat(rowsIn(table)).containsExactly("200|1|b", "300|1|c");
    }

    @Test
    void aKilledJobRunAgainGivesEachRowOnce() throws Exception {
        String table = HanaEndToEnd.table("(ID INT PRIMARY KEY, V NVARCHAR(9))");
        topic.create(3);
        send(IntStream.range(0, 3000)
                .mapToObj(id -> keyed("" + id, "{\"ID\":" + id + ",\"V\":\"v\"}"))
                .toList());
        Job job = upsertInto(table).reader("format: 'json'").writer("batchSize: 100");

        ChildProcess first = start(job.rowsPerSecond(300));
        first.runUntil("some rows were written", () -> !rowsIn(table).isEmpty());
        first.kill();
        assertThat(rowsIn(table)).hasSizeLessThan(3000);
        assertThat(committed()).isEmpty();

        succeed(job.channels(3));
        assertThat(rowsIn(table))
                .isEqualTo(IntStream.range(0, 3000).mapToObj(id -> id + "|v").toList());
    }

    @Test
    void aGroupsDeltaCannotOverwrite() throws IOException {
        String table = HanaEndToEnd.table("(ID INT PRIMARY KEY)", "1");
        topic.create(1);
        send("2");
        assertFails(upsertInto(table).writer("writeMode: 'overwrite'")).contains("only what changed");
        assertThat(HanaEndToEnd.HANA.query("SELECT ID FROM " + table)).containsExactly(List.of("1"));
    }
}
