package datax.connectors.jdbc.write;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import datax.connectors.row.value.BadValue;
import datax.connectors.spi.RowInput;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The changes that conflict with other rows of their table, as when two rows swap a unique value or a rerun meets rows that are
 * already newer. A later change of the same key replaces them. The others are tried again. It also counts the stored rows.
 */
final class DeferredChanges {
    private static final String OVERFLOW_ADVICE = "Too many such rows are waiting for later changes to fit the heap."
            + " If later rows resolve the conflict, set \"delivery\": \"atomic\"";

    /** The deferred changes of one key. */
    static final class Entry {
        /** The combined effect, which is what is tried again. */
        private Change merged;

        private final Map<Change, RowError> errors = new LinkedHashMap<>(2);
        private long byteSize;

        private Entry(Change first) {
            merged = first;
        }
    }

    private final Map<Object, Entry> entries = new LinkedHashMap<>();
    private final RowInput rows;
    private long byteSize;

    DeferredChanges(RowInput rows) {
        this.rows = rows;
    }

    /** For a committed transaction on one table. {@code unapplied} are those of its changes that had no effect. */
    void recordCommit(List<Change> changes, Map<Change, RowError> unapplied) {
        if (entries.isEmpty() && unapplied.isEmpty()) {
            countStored(changes);
            return;
        }
        List<Change> stored = new ArrayList<>();
        for (Change change : changes) {
            RowError error = unapplied.get(change);
            Entry entry = entries.get(getKey(change));
            if (error != null) {
                defer(change, error);
            } else if (entry == null) {
                stored.add(change);
            } else if (entry.merged != change && change.action() == Change.Action.UPDATE) {
                entry.merged = entry.merged.mergeWith(change);
                stored.add(change);
            } else {
                stored.addAll(remove(entry).keySet());
                if (entry.merged != change) {
                    stored.add(change);
                }
            }
        }
        countStored(stored);
    }

    void defer(Change change, RowError error) {
        Entry entry = entries.get(getKey(change));
        if (entry == null) {
            entry = new Entry(change);
            entries.put(getKey(change), entry);
        } else if (entry.merged == change) {
            return;
        } else {
            entry.merged = entry.merged.mergeWith(change);
        }
        long changeBytes = ChangeBatch.memoryOf(change, change.row.byteSize());
        entry.errors.put(change, error);
        entry.byteSize += changeBytes;
        byteSize += changeBytes;
    }

    /** Reports a change as a bad record. For one that {@link #listChanges} gave, these are all the changes that it combines. */
    void reject(Change change, BadValue reason) {
        Entry entry = entries.get(getKey(change));
        if (entry != null && entry.merged == change) {
            remove(entry).keySet().forEach(original -> rows.reject(original.row, reason));
        } else {
            rows.reject(change.row, reason);
        }
    }

    /** Reports the oldest changes as bad records, until the others take at most {@code maxBytes}. */
    void rejectOldest(long maxBytes) {
        while (byteSize > maxBytes) {
            remove(entries.values().iterator().next())
                    .forEach((change, error) -> rows.reject(
                            change.row, maxBytes == 0 ? error.reason : error.reason.withAdvice(OVERFLOW_ADVICE)));
        }
    }

    void rejectAll() {
        rejectOldest(0);
    }

    /** One change for each key. */
    List<Change> listChanges() {
        return entries.values().stream().map(entry -> entry.merged).collect(toList());
    }

    List<Entry> listEntries() {
        return new ArrayList<>(entries.values());
    }

    /** Takes over the changes that another task has left. Where both have a key, either change may win. */
    void adopt(List<Entry> others) {
        for (Entry other : others) {
            other.errors.forEach(this::defer);
            requireNonNull(entries.get(getKey(other.merged))).merged = other.merged;
        }
    }

    int size() {
        return entries.size();
    }

    long getByteSize() {
        return byteSize;
    }

    private Map<Change, RowError> remove(Entry entry) {
        entries.remove(getKey(entry.merged));
        byteSize -= entry.byteSize;
        return entry.errors;
    }

    private void countStored(List<Change> changes) {
        if (!changes.isEmpty()) {
            rows.countStored(changes.get(0).row.origin().table(), changes.size(), (int)
                    changes.stream().filter(change -> change.row.isDelete()).count());
        }
    }

    /** Each row of an insert is independent of the others. */
    private static Object getKey(Change change) {
        return change.key.isNone() ? change : change.key;
    }
}
