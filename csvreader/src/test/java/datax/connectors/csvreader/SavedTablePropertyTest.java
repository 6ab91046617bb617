package datax.connectors.csvreader;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.error.ConnectorException;
import datax.connectors.row.Row;
import datax.connectors.row.type.FieldType;
import datax.connectors.row.type.TypeNames;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.Conversion;
import datax.connectors.row.value.JobZone;
import datax.connectors.row.value.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** However a table is saved, csvreader gives its rows or names what it needs to know. It never gives other rows. */
class SavedTablePropertyTest {
    private static final int TABLES = Integer.getInteger("fuzz.tries", 500);
    private static final long SEED = Long.getLong("fuzz.seed", 1);

    @TempDir
    Path folder;

    enum Picking {
        BY_NAME,
        BY_INDEX,
        ALL_AS_TEXT
    }

    @ParameterizedTest
    @EnumSource
    void givesTheSameRowsOrARefusalThatNamesTheCause(Picking picking) throws IOException {
        int read = 0;
        for (int i = 0; i < TABLES; i++) {
            RandomTable table = new RandomTable(SEED * 1_000_003 + i * 7919L);
            Map<String, Object> job = job(table, picking);
            try {
                assertThat(rows(job, table)).as(table.text).isEqualTo(table.values);
                read++;
            } catch (ConnectorException | BadValue e) {
                assertThat(e.getMessage())
                        .as(table.text)
                        .containsAnyOf("fieldDelimiter", "skipLines", "decimalSeparator");
            }
        }
        // Refusing everything would keep the promise too.
        assertThat(read).isGreaterThan(TABLES * 9 / 10);
    }

    @ParameterizedTest
    @EnumSource
    void givesTheSameRowsOnceTheJobHasSaidAll(Picking picking) throws IOException, BadValue {
        for (int i = 0; i < TABLES; i++) {
            RandomTable table = new RandomTable(SEED * 1_000_003 + i * 7919L);
            Map<String, Object> job = job(table, picking);
            job.putAll(Map.of(
                    "fieldDelimiter",
                    table.delimiter,
                    "skipLines",
                    table.titleLines,
                    "decimalSeparator",
                    "" + table.decimalSeparator));

            assertThat(rows(job, table)).as(table.text).isEqualTo(table.values);
        }
    }

    private Map<String, Object> job(RandomTable table, Picking picking) throws IOException {
        List<Object> columns = new ArrayList<>();
        for (int i = 0; picking != Picking.ALL_AS_TEXT && i < table.names.size(); i++) {
            columns.add(
                    picking == Picking.BY_NAME
                            ? Map.of("name", table.names.get(i), "type", table.types.get(i))
                            : Map.of("index", i, "type", table.types.get(i)));
        }
        Path file = Files.writeString(folder.resolve("table.csv"), table.text);
        return new HashMap<>(Map.of("path", file.toString(), "skipHeader", true, "column", columns));
    }

    /** The rows as a writer whose target has the table's types gets them. */
    private static List<List<String>> rows(Map<String, Object> job, RandomTable table) throws BadValue {
        List<Row> records = new ReaderRun(job, 0).sent;
        assertThat(records)
                .as(table.text)
                .hasSameSizeAs(table.values)
                .allMatch(record -> record.size() == table.types.size());
        List<List<String>> rows = new ArrayList<>();
        for (Row record : records) {
            List<String> row = new ArrayList<>();
            for (int i = 0; i < record.size(); i++) {
                FieldType type = TypeNames.inTextFile(TypeNames.parse(table.types.get(i)), null);
                row.add(Values.text(Conversion.to(type, JobZone.UTC)
                        .apply(record.get(i), record.origin().numberStyle(i))));
            }
            rows.add(row);
        }
        return rows;
    }
}
