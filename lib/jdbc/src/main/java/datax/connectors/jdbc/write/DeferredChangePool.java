package datax.connectors.jdbc.write;

import datax.connectors.spi.RunScope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Passes the deferred changes of finished tasks to the last task of their writer, since the rows that they wait for may be in any task. */
final class DeferredChangePool implements RunScope.Resource {
    private final Map<Integer, List<DeferredChanges.Entry>> entriesByWriter = new HashMap<>();
    private final Map<Integer, Integer> finishedTaskCounts = new HashMap<>();
    private long byteSize;

    static DeferredChangePool get(RunScope scope) {
        return scope.shared(DeferredChangePool.class, DeferredChangePool::new);
    }

    /**
     * Called when a task has sent all its rows.
     *
     * @return true if the pool has taken the changes. Otherwise the task must resolve them. The last task also gets those of the pool
     */
    synchronized boolean tryHandOver(int writerId, int taskCount, DeferredChanges changes, long maxBytes) {
        List<DeferredChanges.Entry> entries = entriesByWriter.computeIfAbsent(writerId, id -> new ArrayList<>());
        if (finishedTaskCounts.merge(writerId, 1, Integer::sum) >= taskCount) {
            // They also stay here, since the host may run a failed task again. Each task that ends later then resolves
            // them.
            changes.adopt(entries);
            return false;
        }
        if (byteSize + changes.getByteSize() > maxBytes) {
            return false;
        }
        byteSize += changes.getByteSize();
        entries.addAll(changes.listEntries());
        return true;
    }

    @Override
    public void close() {}
}
