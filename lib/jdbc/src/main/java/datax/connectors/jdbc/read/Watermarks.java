package datax.connectors.jdbc.read;

import static java.util.stream.Collectors.toSet;

import datax.connectors.error.ErrorCode;
import datax.connectors.options.Json;
import datax.connectors.spi.SavedProgress;
import datax.connectors.spi.SinkInfo;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a job's state file says of its tables. It keeps the entries of other tables, which a later run may read again. */
final class Watermarks {
    private static final Logger LOG = LoggerFactory.getLogger(Watermarks.class);

    private final StateFile file;
    private final boolean severalTables;
    private final HostChange hostChange;
    private boolean changedBeforeRun;
    private @Nullable Map<List<String>, StateFile.Entry> byTable;

    /** A job with {@code severalTables} may gain tables, and may change how it reads one. */
    Watermarks(StateFile file, boolean severalTables, HostChange hostChange) {
        this.hostChange = hostChange;
        this.file = file;
        this.severalTables = severalTables;
    }

    /** Keeps other runs out. One of them may have saved its progress since the file was read. */
    void lock() {
        file.lock();
        byTable = null;
    }

    void unlock() {
        file.unlock();
    }

    /** Empty where the table has no watermark that holds for this source. Fails where the file is another job's. */
    Optional<StateFile.Entry> find(Map<String, Object> source) {
        return entryOf(source).filter(found -> found.watermark != null);
    }

    /** Empty where the file has no progress for this source. */
    Optional<StateFile.Entry> entryOf(Map<String, Object> source) {
        StateFile.Entry entry = entries().get(keyOf(source));
        if (entry != null && entry.source.equals(source)) {
            return Optional.of(entry);
        }
        StateFile.Entry other =
                entry != null ? entry : entries().values().stream().findFirst().orElse(null);
        if (other != null && !(severalTables && Objects.equals(other.source.get("server"), source.get("server")))) {
            throw ErrorCode.FILE.error("incremental.stateFile: " + file.path + " belongs to another source: "
                    + Json.write(other.source) + ". This job reads " + Json.write(source)
                    + "." + hostChange.getAdvice(other)
                    + " Give each job its own file, or delete this one to read everything again."
                    + file.adviceOnKeys());
        }
        if (entry != null) {
            LOG.info(
                    "The job's filter on {} has changed since its last run, so all rows are read again.",
                    source.get("table"));
            put(StateFile.Entry.withoutWatermark(source));
        }
        return Optional.empty();
    }

    /**
     * A target on the previous host may have moved with the source, or stayed. Only {@code sink} shows which, so such a
     * target is not checked while {@code sink} is null.
     */
    SavedProgress progressOf(StateFile.Entry entry, boolean allowNewTarget, @Nullable SinkInfo sink) {
        String target = entry.target;
        Optional<String> movedTarget = hostChange.findMovedTarget(target);
        if (movedTarget.isPresent() && (sink == null || movedTarget.get().equals(sink.target()))) {
            target = sink == null ? null : sink.target();
        }
        return new SavedProgress(
                "The state file " + file.path,
                target == null ? Collections.emptySet() : Collections.singleton(target),
                allowNewTarget,
                severalTables
                        ? "run once with \"incremental\": false in this table's entry of tables, or delete that file"
                        : "delete that file");
    }

    /** The table keeps its keys. */
    void put(StateFile.Entry entry) {
        entries().merge(keyOf(entry.source), entry, (old, next) -> next.withKeys(old.keys));
    }

    /** Whether a successful run has left the table's rows in a target. */
    boolean hasTarget(Map<String, Object> source) {
        StateFile.Entry entry = entries().get(keyOf(source));
        return entry != null && entry.target != null;
    }

    boolean hasKeys(Map<String, Object> source) {
        StateFile.Entry entry = entries().get(keyOf(source));
        return entry != null && entry.keys != null;
    }

    /** The store of the table's keys, which is made if there is none. {@link #saveBeforeRun} must follow. */
    KeyStore keysOf(Map<String, Object> source, List<String> columns) {
        StateFile.Entry entry = entries().getOrDefault(keyOf(source), StateFile.Entry.withoutWatermark(source));
        StateFile.Keys keys =
                entry.keys == null ? new StateFile.Keys(UUID.randomUUID().toString(), columns) : entry.keys;
        if (!keys.columns.equals(columns)) {
            throw ErrorCode.FILE.error("incremental.stateFile: " + file.path + " identifies the rows of "
                    + source.get("table") + " by the key " + keys.columns + ", and the target's key is now " + columns
                    + ". Empty the target and delete that file, to copy everything again.");
        }
        KeyStore store = new KeyStore(file.keysFolder(), keys.id);
        if (entry.keys == null) {
            try {
                store.create();
            } catch (IOException e) {
                throw store.failure(String.valueOf(source.get("table")), e);
            }
            entries().put(keyOf(source), entry.withKeys(keys));
            changedBeforeRun = true;
        }
        return store;
    }

    /** For a table whose changes this run sends without noting their keys. {@link #saveBeforeRun} must follow. */
    void dropKeys(Map<String, Object> source) {
        StateFile.Entry entry = entries().get(keyOf(source));
        if (entry != null && entry.keys != null) {
            entries().put(keyOf(source), entry.withKeys(null));
            changedBeforeRun = true;
        }
    }

    void remove(Map<String, Object> source) {
        entries().remove(keyOf(source));
    }

    /** Drops a watermark that no longer holds. {@link #saveBeforeRun} must follow. */
    void forget(Map<String, Object> source) {
        put(StateFile.Entry.withoutWatermark(source));
        changedBeforeRun = true;
    }

    /** Saves what must hold even if this run fails. */
    void saveBeforeRun() {
        if (!changedBeforeRun) {
            return;
        }
        try {
            file.write(entries().values());
        } catch (IOException e) {
            throw ErrorCode.FILE.error("incremental.stateFile: cannot write " + file.path + " (" + e + ").", e);
        }
    }

    /** For the end of a successful run. */
    void save() {
        try {
            file.write(entries().values());
        } catch (IOException e) {
            throw ErrorCode.FILE.error(
                    "incremental.stateFile: the rows are written, but " + file.path + " cannot be saved (" + e
                            + "). The next run will read them again.",
                    e);
        }
        deleteUnusedKeys();
    }

    private void deleteUnusedKeys() {
        if (!Files.isDirectory(file.keysFolder())) {
            return;
        }
        Set<String> used = entries().values().stream()
                .map(entry -> entry.keys)
                .filter(Objects::nonNull)
                .map(keys -> keys.id)
                .collect(toSet());
        try (DirectoryStream<Path> files = Files.newDirectoryStream(file.keysFolder(), "*-*-*-*-*.*")) {
            for (Path keys : files) {
                if (!used.contains(String.valueOf(keys.getFileName()).replaceFirst("\\..*", ""))) {
                    Files.delete(keys);
                }
            }
        } catch (IOException e) {
            LOG.warn(
                    "Key files that are no longer needed could not be deleted from {}: {}",
                    file.keysFolder(),
                    e.toString());
        }
    }

    private Map<List<String>, StateFile.Entry> entries() {
        if (byTable == null) {
            Map<List<String>, StateFile.Entry> saved = new LinkedHashMap<>();
            file.read().stream().map(hostChange::migrateSource).forEach(entry -> saved.put(keyOf(entry.source), entry));
            byTable = saved;
        }
        return byTable;
    }

    private static List<String> keyOf(Map<?, ?> source) {
        return Arrays.asList(String.valueOf(source.get("server")), String.valueOf(source.get("table")));
    }
}
