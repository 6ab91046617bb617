package datax.connectors.kafkareader;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.testing.harness.RecordingOutput;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Transactions in which two rows temporarily have the same key. */
class KeyUpdatesTest extends ChangeJobs {
    private static final String OGG = "'format': 'ogg-json'";
    private static final String SEQUENTIAL = ", 'keyUpdates': 'sequential'";
    private static final String SIMULTANEOUS = ", 'keyUpdates': 'simultaneous'";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1a2 2b3 3c4         | {2=a, 3=b, 4=c}
            3c4 2b3 1a2         | {2=a, 3=b, 4=c}
            2b3 1a2 3c4         | {2=a, 3=b, 4=c}
            1a2 2b1             | {1=b, 2=a, 3=c}
            1a2 2b3 3c1         | {1=c, 2=a, 3=b}
            3c4 2b3 4c5x 3b4    | {1=a, 4=b, 5=c}
            3c4 2b3 3b2         | {1=a, 2=b, 4=c}
            """)
    void goldenGateOldValuesIdentifyTheRow(String updates, String expected) {
        assertThat(applyChanges(read(OGG, TABLE, createOggUpdates(updates)))).hasToString(expected);
    }

    @Test
    void rowsWithEqualValuesNeedTheOption() {
        String[] messages = createOggUpdates("1a2 2a3 3a4");

        assertAmbiguous(read(OGG, TABLE, messages));
        assertThat(applyChanges(read(OGG + SIMULTANEOUS, TABLE, messages))).hasToString("{2=a, 3=a, 4=a}");
        assertThat(applyChanges(read(OGG + SEQUENTIAL, TABLE, messages))).hasToString("{4=a}");
    }

    @Test
    void keyUpdatesInSeveralPartitionsNeedTheOption() {
        String[] messages = createOggUpdates("1a2 2b3 3c4");
        Arrays.setAll(messages, index -> index % 2 + ": " + messages[index]);

        assertAmbiguous(read(OGG, TABLE, messages));
        assertThat(applyChanges(read(OGG + SIMULTANEOUS, TABLE, messages))).hasToString("{2=a, 3=b, 4=c}");
    }

    @Test
    void debeziumKeyShiftNeedsTheOption() {
        String[] messages = createDebeziumUpdates("'txId':7,", "1a2 2b3 3c4");

        assertAmbiguous(read(DEBEZIUM, TABLE, messages));
        assertThat(applyChanges(read(DEBEZIUM + SIMULTANEOUS, TABLE, messages))).hasToString("{2=a, 3=b, 4=c}");
        assertThat(applyChanges(read(DEBEZIUM, TABLE, createDebeziumUpdates("'txId':7,", "3c4 2b3 1a2"))))
                .hasToString("{2=a, 3=b, 4=c}");
    }

    @Test
    void mySqlHasNoDuplicateKeys() {
        assertThat(applyChanges(read(DEBEZIUM, TABLE, createDebeziumUpdates("", "1a9 2b1 9a2"))))
                .hasToString("{1=b, 2=a, 3=c}");
    }

    @Test
    void insertAndDeleteInOneTransactionAreApplied() {
        RecordingOutput output = read(
                DEBEZIUM,
                TABLE,
                "{'id':9} => {'op':'c','after':{'id':9,'v':'x'},'source':{'txId':7,'ts_ms':1,'lsn':1}}",
                "{'id':9} => {'op':'d','before':{'id':9,'v':''},'source':{'txId':7,'ts_ms':1,'lsn':2}}");

        assertThat(applyChanges(output)).hasToString("{1=a, 2=b, 3=c}");
    }

    private static void assertAmbiguous(RecordingOutput output) {
        assertThat(output.rejections).isNotEmpty().allMatch(rejection -> rejection.contains("\"keyUpdates\""));
    }

    /** Each update is the old key, the value and the new key. From one with the suffix x on, they are in a second transaction. */
    private static String[] createOggUpdates(String updates) {
        String[] parts = updates.split(" ");
        return IntStream.range(0, parts.length)
                .mapToObj(index -> ("{'op_type':'U','op_ts':'%d','pos':'%d','primary_keys':['id'],"
                                + "'before':{'id':%3$s,'v':'%4$s'},'after':{'id':%5$s,'v':'%4$s'}}")
                        .formatted(
                                Stream.of(parts)
                                        .limit(index + 1)
                                        .filter(part -> part.endsWith("x"))
                                        .count(),
                                index,
                                parts[index].charAt(0),
                                parts[index].charAt(1),
                                parts[index].charAt(2)))
                .toArray(String[]::new);
    }

    private static String[] createDebeziumUpdates(String transaction, String updates) {
        String change =
                "{'id':%1$s} => {'op':'%2$s','%3$s':{'id':%1$s,'v':'%4$s'},'source':{%5$s'ts_ms':1,'lsn':%6$d}}";
        return Stream.of(updates.split(" "))
                .flatMap(update -> Stream.of(
                        change.formatted(
                                update.charAt(0),
                                "d",
                                "before",
                                update.charAt(1),
                                transaction,
                                updates.indexOf(update)),
                        "{'id':%s} =>".formatted(update.charAt(0)),
                        change.formatted(
                                update.charAt(2),
                                "c",
                                "after",
                                update.charAt(1),
                                transaction,
                                updates.indexOf(update))))
                .toArray(String[]::new);
    }

    private static Map<Object, Object> applyChanges(RecordingOutput output) {
        assertThat(output.rejections).isEmpty();
        Map<Object, Object> table = new TreeMap<>(Map.of(1L, "a", 2L, "b", 3L, "c"));
        output.sent.forEach(row -> table.compute(row.get(0), (key, previous) -> row.isDelete() ? null : row.get(1)));
        return table;
    }
}
