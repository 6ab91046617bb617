package datax.connectors.testing.databases.oracle;

import datax.connectors.options.Json;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The options of a generated job. A {@code batchSize} of 0 stands for the default. */
record JobOptions(
        WriteMode writeMode,
        Incremental incremental,
        boolean atomic,
        int channels,
        int batchSize,
        boolean splitsByKey) {
    /** The value of {@link Table#SCOPE} in the rows that a scoped overwrite copies and replaces. */
    static final String JOB_SCOPE = "1";

    enum WriteMode {
        INSERT,
        UPSERT,
        OVERWRITE,
        SCOPED_OVERWRITE
    }

    enum Incremental {
        NONE,
        WATERMARK,
        WATERMARK_WITH_DELETES,
        COMPARE
    }

    static JobOptions generate(RandomSource random) {
        WriteMode mode = random.nextBoolean(60)
                ? WriteMode.UPSERT
                : random.choose(List.of(
                        WriteMode.INSERT,
                        WriteMode.OVERWRITE,
                        WriteMode.OVERWRITE,
                        WriteMode.SCOPED_OVERWRITE,
                        WriteMode.SCOPED_OVERWRITE));
        Incremental incremental = mode == WriteMode.UPSERT
                ? random.choose(List.of(
                        Incremental.NONE,
                        Incremental.WATERMARK,
                        Incremental.WATERMARK_WITH_DELETES,
                        Incremental.COMPARE,
                        Incremental.COMPARE))
                : Incremental.NONE;
        boolean atomic = mode == WriteMode.OVERWRITE || mode == WriteMode.SCOPED_OVERWRITE || random.nextBoolean(50);
        return new JobOptions(
                mode,
                incremental,
                atomic,
                random.choose(List.of(1, 1, 2, 3)),
                random.choose(List.of(0, 0, 1, 3, 7)),
                random.nextBoolean(50));
    }

    boolean isScoped() {
        return writeMode == WriteMode.SCOPED_OVERWRITE;
    }

    boolean isOverwrite() {
        return writeMode == WriteMode.OVERWRITE || isScoped();
    }

    boolean deletesRows() {
        return isOverwrite() || incremental == Incremental.WATERMARK_WITH_DELETES || incremental == Incremental.COMPARE;
    }

    /** An insert runs once, after the whole workload. */
    boolean allowsSourceDeletes() {
        return deletesRows() || writeMode == WriteMode.INSERT;
    }

    Map<String, Object> getReaderOptions(Path stateFile) {
        Map<String, Object> options = new LinkedHashMap<>();
        if (isScoped()) {
            options.put("where", Table.SCOPE + " = " + JOB_SCOPE);
        }
        if (channels > 1) {
            options.put("splitFactor", 2);
            if (splitsByKey) {
                options.put("splitPk", Table.ID);
            }
        }
        if (incremental != Incremental.NONE) {
            Map<String, Object> state = Json.object("stateFile", stateFile.toString());
            state.putAll(
                    incremental == Incremental.COMPARE
                            ? Json.object("method", "compare")
                            : Json.object("column", Table.VERSION, "lookback", 0));
            if (incremental == Incremental.WATERMARK_WITH_DELETES) {
                state.put("deletes", true);
            }
            if (deletesRows()) {
                state.put("allowMassDeletes", true);
            }
            options.put("incremental", state);
        }
        return options;
    }

    Map<String, Object> getWriterOptions() {
        Map<String, Object> options = Json.object(
                "writeMode", isScoped() ? "overwrite" : writeMode.name().toLowerCase(Locale.ROOT), "lockTimeout", "5s");
        if (isOverwrite()) {
            options.put("allowEmpty", true);
        } else if (atomic) {
            options.put("delivery", "atomic");
        }
        if (isScoped()) {
            options.put("overwriteWhere", Table.SCOPE + " = " + JOB_SCOPE);
        }
        if (batchSize > 0) {
            options.put("batchSize", batchSize);
        }
        return options;
    }
}
