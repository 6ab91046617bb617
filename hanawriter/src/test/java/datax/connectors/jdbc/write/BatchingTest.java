package datax.connectors.jdbc.write;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.JobZone;
import datax.connectors.spi.SourceInfo;
import datax.connectors.testing.harness.Rows;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BatchingTest {
    private final WriterConfig config = Tables.config("'writeMode': 'upsert'");
    private final SourceInfo source = SourceInfo.ofWidth(3);
    private final RowMapping.Converter converter = new RowMapping(
                    new TableMapping(Tables.table("K INTEGER", "A INTEGER", "B INTEGER"), source, config),
                    source,
                    config,
                    Map.of(),
                    null)
            .newConverter(JobZone.UTC);

    @Test
    void aBatchKeepsOnlyTheChangesThatDecideItsResult() throws BadValue {
        CondensedBatch batch = new CondensedBatch(
                changes("1,1,1", "~1,?,?", "2,1,1", "2,2,2", "~3,?,?", "3,3,3", "3,?,4", "4,?,1", "4,4,4"));

        assertThat(texts(batch.deletes())).containsExactly("~1|?|?", "~3|?|?");
        assertThat(texts(batch.writes())).containsExactly("2|2|2", "3|3|3", "4|4|4");
        assertThat(batch.updatesByAbsentColumns().values())
                .map(BatchingTest::texts)
                .containsExactly(List.of("3|?|4"));
    }

    @Test
    void aRefusedBatchIsCutWhereItsOrderWouldChange() throws BadValue {
        assertThat(CondensedBatch.inRunsThatKeepTheirOrder(
                        changes("~1,?,?", "2,2,2", "3,?,3", "4,4,4", "4,5,5", "~5,?,?")))
                .map(List::size)
                .containsExactly(3, 1, 1, 1);
    }

    @Test
    void aBatchTakesNoSecondUpdateOfOtherColumns() throws BadValue {
        ChangeBatch batch = new ChangeBatch(() -> 9, 999, () -> 9999);
        batch.add(changes("1,?,1").get(0));

        assertThat(changes("1,?,2", "1,2,2", "2,2,?", "1,2,?"))
                .map(batch::accepts)
                .containsExactly(true, true, true, false);
    }

    @ParameterizedTest
    @CsvSource({"2, 999, 9999, 2", "99, 9, 9999, 3", "99, 999, 2600, 4"})
    void aBatchIsFullAtItsRowsItsBytesOrItsShareOfTheHeap(int rows, int bytes, long memory, int expected)
            throws BadValue {
        ChangeBatch batch = new ChangeBatch(() -> rows, bytes, () -> memory);
        while (!batch.isFull()) {
            batch.add(changes("1,1,1").get(0));
        }

        assertThat(batch.take()).hasSize(expected);
        assertThat(batch.isFull()).isFalse();
    }

    private List<Change> changes(String... rows) throws BadValue {
        List<Change> changes = new ArrayList<>();
        for (String row : rows) {
            changes.add(converter.convert(Rows.parse(row)));
        }
        return changes;
    }

    private static List<String> texts(Collection<Change> changes) {
        return changes.stream().map(change -> Rows.text(change.row)).toList();
    }
}
