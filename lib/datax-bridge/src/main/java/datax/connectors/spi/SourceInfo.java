package datax.connectors.spi;

import static java.util.stream.Collectors.toList;

import datax.connectors.error.ErrorCode;
import datax.connectors.row.type.FieldType;
import datax.connectors.row.type.FieldType.Kind;
import datax.connectors.row.type.Schema;
import datax.connectors.row.value.JobZone;
import datax.connectors.row.value.Values;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a reader tells the writer of one table before any row moves. */
public final class SourceInfo implements Serializable {
    /** What a writer must know of the rows, besides their columns. */
    public enum Trait {
        /** The rows are only what changed since the last run. */
        DELTA,
        /** Some rows of the last run come again. */
        OVERLAP,
        /** Some rows are deletes. */
        DELETES,
        /** The rows are the changes of a table, which the writer must apply by their keys. */
        CHANGES,
        /** A key may come many times, and its last row counts, as in a topic. */
        HISTORY,
        /** The rows were captured from a database, so text and bytes that have no stated length may have any. */
        CAPTURED,
        /** The columns are known from some of the rows, which may be older than the source's present definition. */
        SAMPLED,
        /** The reader finds its tables in its messages, so another run may give others. */
        ONE_OF_MANY,
        /** The columns may be in another order in the next run, so only their names tell them apart. */
        LOOSE_ORDER,
        /** Text that stands for bytes is in base64. */
        BASE64,
        /** The one column is a Kafka message's value. A writer that asks for them gets the key and the headers too. */
        MESSAGES,
        /** The reader is not ours, and its columns are only known from its options. */
        STOCK,
        /** There are no rows, so it does no harm that their columns may be unknown. */
        EMPTY,
        /** The reader failed before it knew its rows. */
        FAILED
    }

    private final Schema schema;
    private final int width;
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
    private final Map<Integer, String> unclearNumbers = new HashMap<>();

    private TableLabel label = TableLabel.NONE;
    private SourceDefinition definition = SourceDefinition.UNKNOWN;
    private List<Kind> stockKinds = Collections.emptyList();
    private Set<Integer> unsharedByDeletes = Collections.emptySet();
    private @Nullable SavedProgress progress;
    private @Nullable String whyUndescribed;

    private SourceInfo(Schema schema, int width) {
        this.schema = schema;
        this.width = width;
    }

    public static SourceInfo of(Schema schema) {
        return new SourceInfo(schema, schema.size());
    }

    /** Rows of so many columns, which have no names. */
    public static SourceInfo ofWidth(int width) {
        return new SourceInfo(Schema.UNKNOWN, width);
    }

    /** This source, with the trait if the condition holds. */
    public SourceInfo with(Trait trait, boolean condition) {
        SourceInfo copy = copy();
        if (condition) {
            copy.traits.add(trait);
        }
        return copy;
    }

    public SourceInfo labelled(TableLabel table) {
        SourceInfo copy = copy();
        copy.label = table;
        return copy;
    }

    public SourceInfo withDefinition(SourceDefinition tableDefinition) {
        SourceInfo copy = copy();
        copy.definition = tableDefinition;
        return copy;
    }

    public SourceDefinition getDefinition() {
        return definition;
    }

    /** This source, going on from earlier runs. */
    public SourceInfo resuming(SavedProgress saved) {
        SourceInfo copy = copy();
        copy.progress = saved;
        return copy;
    }

    /** This source, with text columns that cannot be read as numbers: for each position, the refusal. */
    public SourceInfo withUnclearNumbers(Map<Integer, String> refusals) {
        SourceInfo copy = copy();
        copy.unclearNumbers.putAll(refusals);
        return copy;
    }

    /** This source, which would know its columns but for the fault that the refusal names. */
    public SourceInfo undescribed(String refusal) {
        SourceInfo copy = copy();
        copy.whyUndescribed = refusal;
        return copy;
    }

    /** This source, whose columns DataX's own plugins are to take for these kinds. */
    public SourceInfo withStockKinds(List<Kind> kinds) {
        SourceInfo copy = copy();
        copy.stockKinds = new ArrayList<>(kinds);
        return copy;
    }

    /** This source, whose deletes have other values than their rows in these columns, such as a message's offset. */
    public SourceInfo withUnsharedByDeletes(Set<Integer> positions) {
        SourceInfo copy = copy();
        copy.unsharedByDeletes = positions;
        return copy;
    }

    public Set<Integer> unsharedByDeletes() {
        return unsharedByDeletes;
    }

    private SourceInfo copy() {
        SourceInfo copy = new SourceInfo(schema, width);
        copy.traits.addAll(traits);
        copy.unclearNumbers.putAll(unclearNumbers);
        copy.label = label;
        copy.definition = definition;
        copy.stockKinds = stockKinds;
        copy.unsharedByDeletes = unsharedByDeletes;
        copy.progress = progress;
        copy.whyUndescribed = whyUndescribed;
        return copy;
    }

    public TableLabel label() {
        return label;
    }

    public Schema schema() {
        return schema;
    }

    /** The number of columns, or 0 where only the rows will tell. */
    public int width() {
        return width;
    }

    /** What DataX's own plugins are to take each column for. By default it is the kind of its type. */
    public List<Kind> stockKinds() {
        return !stockKinds.isEmpty()
                ? stockKinds
                : schema.fields().stream()
                        .map(field -> field.type().map(FieldType::kind).orElse(Kind.STRING))
                        .collect(toList());
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    /** Whether the reader remembers which rows the target has, and sends only what makes the target equal again. */
    public boolean isMirrored() {
        return has(Trait.DELTA) && has(Trait.DELETES) && !has(Trait.HISTORY);
    }

    /** For a writer that misses names or types: fails with the reader's own reason for that, if it has one. */
    public void explainMissingColumns() {
        if (whyUndescribed != null) {
            throw ErrorCode.OPTION.error(whyUndescribed);
        }
    }

    /** Fails where it is known already that a column's values cannot become this kind without a guess. */
    public void requireConvertible(int position, Kind target, JobZone zone) {
        String refusal = unclearNumbers.get(position);
        if (refusal != null && target.isNumber()) {
            throw ErrorCode.OPTION.error(refusal);
        }
        Optional<FieldType> type =
                position < schema.size() ? schema.field(position).type() : Optional.empty();
        if (target == Kind.TIMESTAMPTZ && has(Trait.STOCK) && !zone.isZoneOfJvm()) {
            throw ErrorCode.OPTION.error(
                    "timeZone: DataX's built-in readers give a date in DataX's zone, so it could become two different instants in "
                            + schema.label(position)
                            + ". Remove timeZone, and name the zone in the job's common.column.timeZone.");
        }
        if (type.isPresent() && type.get().needsZoneFor(target)) {
            zone.requireUsable();
        }
        // A transformer may change the type that a stock reader's options show.
        if (type.isPresent() && type.get().kind().isNumber() && target.isDateOrTime() && !has(Trait.STOCK)) {
            throw ErrorCode.OPTION.error(
                    "column: " + schema.label(position) + " is a number, which " + Values.BARE_NUMBER_ADVICE + ".");
        }
    }

    /** Fails where the rows would not give the right result in this sink. */
    public void requireFits(SinkInfo sink) {
        if (has(Trait.CHANGES) && !sink.has(SinkInfo.Trait.DELETES)) {
            throw ErrorCode.OPTION.error(
                    "format: the messages are changes to a table, and this writer cannot apply their updates and deletes."
                            + " Use hanawriter or jdbcwriter with writeMode \"upsert\", or kafkawriter with a key, which keyColumns names where the messages do not."
                            + " To store each change as a plain row, add __op__ to the reader's column, as in [\"*\", \"__op__\"].");
        }
        if (isMirrored() && !sink.has(SinkInfo.Trait.DELETES)) {
            throw ErrorCode.OPTION.error(
                    "incremental: the job finds deleted rows, and this writer cannot delete them. Use hanawriter or jdbcwriter with writeMode \"upsert\","
                            + " or kafkawriter with a key, which keyColumns names where the source has none.");
        }
        if (has(Trait.DELETES) && !sink.has(SinkInfo.Trait.DELETES)) {
            throw ErrorCode.OPTION.error(
                    "tombstones: \"delete\" needs a writer that can delete rows: hanawriter or jdbcwriter with writeMode \"upsert\", or kafkawriter"
                            + " with keyColumns. This one cannot, so the deletes would arrive as rows.");
        }
        if (has(Trait.LOOSE_ORDER) && !sink.has(SinkInfo.Trait.BY_NAME)) {
            throw ErrorCode.OPTION.error(
                    "column: the messages hold their fields in different places, and the writer goes by position."
                            + " List the fields to read in the reader's column, from " + schema.names() + ".");
        }
        NamedColumns.requireSameOrder(schema, sink.columns());
        if (progress != null) {
            progress.requireDeliveredTo(sink);
        }
    }
}
