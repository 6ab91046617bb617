package datax.connectors.jdbc.write;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * An upsert's batch, with no more changes to a key than its result needs. No statement then has a key twice, so the
 * result does not depend on the order in which the server works through it.
 */
final class CondensedBatch {
    private final Map<RowKey, Change> deletes = new LinkedHashMap<>();
    private final Map<RowKey, Change> writes = new LinkedHashMap<>();
    private final Map<RowKey, Change> updates = new LinkedHashMap<>();

    /** Updates of one key that follow each other lack the same columns; see {@link ChangeBatch#accepts}. */
    CondensedBatch(List<Change> changes) {
        for (Change change : changes) {
            if (change.action() == Change.Action.UPDATE) {
                updates.put(change.key, change);
            } else {
                writes.remove(change.key);
                updates.remove(change.key);
                (change.row.isDelete() ? deletes : writes).put(change.key, change);
            }
        }
    }

    /** Cuts the changes where a key comes again, or an earlier action follows a later. No run is condensed when it is sent. */
    static List<List<Change>> inRunsThatKeepTheirOrder(List<Change> changes) {
        List<List<Change>> runs = new ArrayList<>();
        Set<RowKey> keys = new HashSet<>();
        int start = 0;
        for (int i = 0; i < changes.size(); i++) {
            Change change = changes.get(i);
            boolean overtakes = i > start && overtakes(change, changes.get(i - 1));
            if (overtakes || keys.contains(change.key)) {
                runs.add(changes.subList(start, i));
                start = i;
                keys = new HashSet<>();
            }
            keys.add(change.key);
        }
        runs.add(changes.subList(start, changes.size()));
        return runs;
    }

    /** Updates are grouped by the columns that they lack. */
    private static boolean overtakes(Change change, Change previous) {
        return change.action().compareTo(previous.action()) < 0
                || (previous.absent != null && !previous.absent.equals(change.absent));
    }

    Collection<Change> deletes() {
        return deletes.values();
    }

    Collection<Change> writes() {
        return writes.values();
    }

    Map<BitSet, List<Change>> updatesByAbsentColumns() {
        return updates.values().stream()
                .collect(Collectors.groupingBy(change -> requireNonNull(change.absent), LinkedHashMap::new, toList()));
    }
}
