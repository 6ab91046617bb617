package datax.connectors.jdbc.read;

import datax.connectors.error.ErrorCode;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.spi.RunScope;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The sessions that keep a run's snapshots open. Each ends with its last split, so that its locks hold up nothing longer. */
final class SnapshotHolders implements RunScope.Resource {
    /** The run may end while a task still waits for a lock, so closing does not wait for its turn. */
    private final Map<Integer, Session> sessions = new ConcurrentHashMap<>();

    private final Map<Integer, String> names = new HashMap<>();
    private final Map<Integer, Set<QuerySplit>> finishedSplits = new HashMap<>();

    /** The name of the job's snapshot with this number, which the first caller takes. */
    synchronized String open(int number, SharedSnapshot snapshot) {
        if (names.containsKey(number) && !sessions.containsKey(number)) {
            throw ErrorCode.CONFLICT.error(
                    "A task cannot start again, since the snapshot that it read has ended. Run the job again.");
        }
        return names.computeIfAbsent(
                number, key -> snapshot.export(sessions.computeIfAbsent(number, same -> snapshot.server.connect())));
    }

    synchronized void splitFinished(QuerySplit split, SharedSnapshot snapshot) {
        Set<QuerySplit> finished = finishedSplits.computeIfAbsent(split.snapshot, number -> new HashSet<>());
        if (finished.add(split) && finished.size() == snapshot.splits) {
            Optional.ofNullable(sessions.remove(split.snapshot)).ifPresent(Session::close);
        }
    }

    @Override
    public void close() {
        sessions.values().forEach(Session::close);
    }
}
