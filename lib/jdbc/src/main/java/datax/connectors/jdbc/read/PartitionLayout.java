package datax.connectors.jdbc.read;

import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.connection.Session;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/** How a table is partitioned at one moment, for a database whose queries can pick partitions by number. */
public interface PartitionLayout extends Serializable {
    /** The row count of each partition, by its number. */
    Map<Integer, Long> rowCounts(Session session);

    /** What follows the table's name in a query that reads only these partitions. */
    String clause(List<Integer> numbers);

    /** Whether no update can move a row to another partition, because only its primary key, or no value at all, places it. */
    boolean keepsRowsInPlace(List<TableColumn> primaryKey);

    /** Fails unless each partition's number still means what it meant. */
    void requireUnchanged(Session session);
}
