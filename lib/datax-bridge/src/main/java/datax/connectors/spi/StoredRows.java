package datax.connectors.spi;

import static java.util.stream.Collectors.toList;

import datax.connectors.row.KeyText;
import datax.connectors.row.Row;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.JobZone;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What one table's target holds, and what the source's rows would be in it. Both come in one form, so equal rows have equal values. */
public interface StoredRows {
    /** Gives a source's row as the target would hold it. Each task has its own. */
    interface Converter {
        Row convert(Row source) throws BadValue;
    }

    /** The target, for a person to read. */
    String name();

    /** The names of the values in that form. */
    List<String> columns();

    /** The target's columns that the job does not write, and that are therefore not compared. */
    default List<String> getUncomparedColumns() {
        return Collections.emptyList();
    }

    /** The positions of the key among them. With none, only whole rows are compared. */
    List<Integer> key();

    /** Whether a key's last row replaces its earlier ones, as in a topic. In a table, a second row is one too many. */
    default boolean keepsHistory() {
        return false;
    }

    Converter newConverter(JobZone zone);

    /** Hands on all that the target holds, a key's rows in their order. */
    void scan(JobZone zone, Consumer<Row> rows);

    default String describeKey(List<@Nullable Object> values) {
        return KeyText.of(
                key().isEmpty() ? columns() : key().stream().map(columns()::get).collect(toList()), values);
    }
}
