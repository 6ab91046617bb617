package datax.connectors.jdbc.read;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Applies {@code incremental.previousHost} to saved state, which names a server as {@code host:port/database}. */
final class HostChange {
    private static final String SERVER_SEPARATOR = " at ";

    private final Optional<String> previousHost;
    private final String server;

    /** {@code server} is the source as the job names it now. */
    HostChange(Optional<String> previousHost, String server) {
        this.previousHost = previousHost;
        this.server = server;
    }

    /** The entry under the current host, if it is for the same database on the previous host. */
    StateFile.Entry migrateSource(StateFile.Entry entry) {
        if (!previousHost.isPresent() || !previousHost.equals(findOtherHost(entry))) {
            return entry;
        }
        Map<Object, Object> source = new LinkedHashMap<>(entry.source);
        source.put("server", server);
        return new StateFile.Entry(source, entry.watermark, entry.target, entry.selection).withKeys(entry.keys);
    }

    /** The name that {@code target} has if it moved with the source. Empty unless it was on the previous host. */
    Optional<String> findMovedTarget(@Nullable String target) {
        if (target == null || !target.contains(SERVER_SEPARATOR)) {
            return Optional.empty();
        }
        String prefix = target.substring(0, target.lastIndexOf(SERVER_SEPARATOR)) + SERVER_SEPARATOR;
        String targetServer = target.substring(prefix.length());
        return previousHost
                .filter(getHost(targetServer)::equals)
                .map(host -> prefix + getHost(server) + getDatabase(targetServer));
    }

    /** A sentence for the error about an entry of another source. Empty unless only its host differs from the job's server. */
    String getAdvice(StateFile.Entry entry) {
        return findOtherHost(entry)
                .map(host -> " If the same database has only changed its host, add \"previousHost\": \"" + host
                        + "\" to incremental.")
                .orElse("");
    }

    private Optional<String> findOtherHost(StateFile.Entry entry) {
        return Optional.of(String.valueOf(entry.source.get("server")))
                .filter(saved -> !saved.equals(server) && getDatabase(saved).equals(getDatabase(server)))
                .map(HostChange::getHost);
    }

    private static String getHost(String server) {
        return server.split("/", 2)[0];
    }

    /** With its leading slash. Empty for a server that names no database. */
    private static String getDatabase(String server) {
        return server.substring(getHost(server).length());
    }
}
