package datax.connectors.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import datax.connectors.row.Row;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** What a reader learns of one table's target before any row moves. */
public final class SinkInfo implements Serializable {
    /** What a reader must know of the writer, besides its target. */
    public enum Trait {
        /** Deletes are applied. */
        DELETES,
        /** Where a row's value is absent, the target keeps its own. */
        ABSENT_VALUES,

        /** The target has a type for instants. */
        INSTANTS,
        /** The target holds the present state and no history, so a delete that is skipped leaves a row behind. */
        KEYED,
        /** A delete becomes a tombstone, beside values that are passed on as they are. */
        TOMBSTONES,
        /** It takes whole Kafka messages, where the reader {@linkplain SourceInfo.Trait#MESSAGES has them}. */
        MESSAGES,
        /** The reader's names, and not the order of its columns, decide where a value goes. */
        BY_NAME,
        /** The target finds a row by the bytes of its key, so a delete must spell the key just as its row did. */
        KEY_BYTES,
        /** It is quicker with {@linkplain Row#undecoded undecoded} rows, because it copies their bytes, or keeps many rows in memory. */
        UTF8_TEXT,
        /** The job names several tables, and each gets the rows of one task. So a reader must not regroup its work. */
        TASK_PER_TABLE,
        /** This run has to create the target. */
        MISSING,
        /** The target is meant to keep its rows, and has none. */
        EMPTY,
        /** It may lack some of the rows that this run has sent, since the error limit allowed them to be skipped. */
        SKIPPED_ROWS,
        /** The writer is not ours, and is only known from its options. */
        STOCK,
        /** A stock writer that converts text to the types of its target, by rules of its own. */
        PARSES_TEXT,
        /** A stock writer whose target may take no fraction of a second at all. */
        WHOLE_SECONDS
    }

    /** The target of a writer that keeps nothing, such as streamwriter. */
    public static final String NO_TARGET = "a writer that stores nothing";

    /** The target is kept beside a group's offsets, where there is little room. */
    private static final int MAX_TARGET_LENGTH = 500;

    private final String target;
    private final String family;
    private final List<String> columns;
    private final List<Integer> key;
    private final Set<Trait> traits;

    private SinkInfo(String target, String family, List<String> columns, List<Integer> key, Set<Trait> traits) {
        this.key = key;
        this.target = target;
        this.family = family;
        this.columns = columns;
        this.traits = traits;
    }

    /** {@code target} names the place where the rows are stored. It is the same in every run, and holds no secret. */
    public static SinkInfo of(String target) {
        return of(target, target);
    }

    /** For one of the targets that a {@link NameTemplate} names. {@code family} stands for them all. */
    public static SinkInfo of(String target, String family) {
        return new SinkInfo(
                bounded(target),
                bounded(family),
                Collections.emptyList(),
                Collections.emptyList(),
                EnumSet.noneOf(Trait.class));
    }

    private static String bounded(String target) {
        return target.length() <= MAX_TARGET_LENGTH
                ? target
                : target.substring(0, MAX_TARGET_LENGTH) + "... " + UUID.nameUUIDFromBytes(target.getBytes(UTF_8));
    }

    /** This sink, with the trait if the condition holds. */
    public SinkInfo with(Trait trait, boolean condition) {
        Set<Trait> more = EnumSet.copyOf(traits);
        if (condition) {
            more.add(trait);
        }
        return new SinkInfo(target, family, columns, key, more);
    }

    public SinkInfo withColumns(List<String> names) {
        return new SinkInfo(target, family, names, key, traits);
    }

    /** This sink, which finds a row by the columns at these positions. */
    public SinkInfo withKey(List<Integer> positions) {
        return new SinkInfo(target, family, columns, new ArrayList<>(positions), traits);
    }

    /** The positions of the columns by which it finds a row. None where it only adds rows. */
    public List<Integer> key() {
        return key;
    }

    public String target() {
        return target;
    }

    /** The target to save progress for. Empty where it holds no rows, so that any other is as good for the next run. */
    public Optional<String> filledTarget() {
        return has(Trait.EMPTY) ? Optional.empty() : Optional.of(target);
    }

    /** Stands for the targets of all tables, also of those that have no rows in this run. */
    public String family() {
        return family;
    }

    /** The names that a stock writer gives to the reader's columns in turn. */
    List<String> columns() {
        return columns;
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }
}
