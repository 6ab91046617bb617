package datax.connectors.jdbc.read;

import static java.util.Objects.requireNonNull;

import datax.connectors.error.ErrorCode;
import datax.connectors.error.Excerpt;
import datax.connectors.jdbc.Dialect;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.jdbc.read.StateFile.Watermark;
import datax.connectors.options.Durations;
import datax.connectors.options.Json;
import datax.connectors.row.type.FieldType;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.JobZone;
import datax.connectors.row.value.Numbers;
import datax.connectors.row.value.Values;
import datax.connectors.spi.SavedProgress;
import datax.connectors.spi.SinkInfo;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One incremental run on one table: which rows it reads, and the watermark that it leaves for the next. */
final class IncrementalRead {
    private static final Logger LOG = LoggerFactory.getLogger(IncrementalRead.class);

    private final IncrementalConfig config;
    private final JobZone zone;
    private final ChangeColumn column;
    private final String table;
    private final Watermarks state;
    final Map<String, Object> identity;
    private final SelectionDigest selection;
    private final boolean allowNewTarget;

    private @Nullable Watermark previous;
    private @Nullable Watermark next;
    private boolean counterWasReset;
    private Sql recent = Sql.EMPTY;

    private IncrementalRead(
            SourceQuery input, ChangeColumn column, Watermarks state, boolean allowNewTarget, JobZone zone) {
        TableQuery query = requireNonNull(input.table);
        config = query.config.incremental.get();
        this.zone = zone;
        this.column = column;
        this.state = state;
        this.allowNewTarget = allowNewTarget;
        table = input.name;

        identity = identityOf(input);
        identity.put("column", column.expression);
        selection = new SelectionDigest(input, column.sessionZone);
    }

    /** Checks the table's change column against the server. */
    static IncrementalRead open(
            Session session, SourceQuery input, Watermarks state, boolean allowNewTarget, JobZone zone) {
        TableQuery query = requireNonNull(input.table);
        return new IncrementalRead(
                input,
                ChangeColumn.describe(session, query, query.config.incremental.get().column),
                state,
                allowNewTarget,
                zone);
    }

    /** How a state file names the rows of a table. */
    static Map<String, Object> identityOf(SourceQuery input) {
        Map<String, Object> identity = Json.object("server", input.server.toString());
        identity.putAll(requireNonNull(input.table).identity());
        return identity;
    }

    /** What this run would skip. */
    Optional<SavedProgress> savedProgress(@Nullable SinkInfo sink) {
        return state.find(identity)
                .filter(this::hasSameSelection)
                .map(saved -> state.progressOf(saved, allowNewTarget, sink));
    }

    /** For a run that has locked the state file. Returns the {@link #window}. */
    Sql begin(Session session) {
        Sql window = window(session);
        if (counterWasReset) {
            state.forget(identity);
        }
        return window;
    }

    /** Fixes the next watermark, before any task starts, and returns the condition for this run's rows. */
    Sql window(Session session) {
        Optional<StateFile.Entry> earlier = state.find(identity);
        Optional<Watermark> saved = earlier.filter(this::hasSameSelection).map(found -> found.watermark);
        if (earlier.isPresent() && !saved.isPresent()) {
            LOG.info("{}: {}, so all rows are read again.", table, selection.describeChange(earlier.get().selection));
        }
        previous = saved.orElse(null);
        next = previous;
        Optional<StampKind> judged = kindOfStamps(session, saved);
        if (!judged.isPresent()) {
            LOG.info("No row of {} has a value in {} yet, so all rows are read.", table, column.expression);
            return Sql.EMPTY;
        }
        StampKind kind = judged.get();
        Sql stamped = kind == StampKind.COUNTER ? counterWindow(session, saved) : timeWindow(session, kind, saved);
        LOG.info(
                "{}: {}. This run reads {}, and {}.",
                table,
                saved.map(watermark -> "The saved watermark is " + watermark.stamp)
                        .orElse("No watermark is saved yet"),
                stamped.isEmpty() ? "all rows" : stamped,
                next == null ? "saves no watermark" : "its watermark will be " + next.stamp);
        warnOf(session, column.unstamped(kind), "have no value");
        Sql window = stamped.isEmpty()
                ? stamped
                : Sql.of("(").then(stamped).then(")").or(column.unstamped(kind));
        boolean hasEnd = kind == StampKind.COUNTER && next != null && !window.isEmpty();
        recent = hasEnd ? window.or(column.is(">", requireNonNull(next).stamp)) : window;
        return window;
    }

    /** The condition for the rows of the {@link #window}, and for all that are written later. */
    Sql recent() {
        return recent;
    }

    /** The saved watermark and the next, as a JSON object. */
    Map<String, Object> bounds() {
        return Json.object(
                "table",
                table,
                "previous",
                previous == null ? null : previous.stamp,
                "next",
                next == null ? null : next.stamp);
    }

    /** Notes the next watermark, once the rows are in this sink. */
    void advance(SinkInfo sink) {
        state.put(new StateFile.Entry(identity, next, sink.filledTarget().orElse(null), selection.getValue()));
    }

    private boolean hasSameSelection(StateFile.Entry saved) {
        return selection.matches(saved.selection);
    }

    /** The watermark would move past rows that no run has read. */
    private void requireNothingSkipped(Session session, String watermark, String start) {
        long skipped = column.count(session, column.is(">", watermark).and(column.is("<", start)));
        if (skipped > 0) {
            throw ErrorCode.OPTION.error(
                    "incremental.start: " + Excerpt.of(config.start.get())
                            + " is later than the saved watermark " + watermark + ", so no run would read the "
                            + skipped
                            + " row(s) between these two values. Remove start. To skip those rows permanently, delete the state file.");
        }
    }

    private Optional<StampKind> kindOfStamps(Session session, Optional<Watermark> saved) {
        if (config.counter && !column.type.kind().isDateOrTime()) {
            return Optional.of(StampKind.COUNTER);
        }
        return saved.isPresent() ? saved.map(watermark -> watermark.kind) : column.judge(session);
    }

    /** It has no upper end: a row from the future is read on every run, and never moves the watermark. */
    private Sql timeWindow(Session session, StampKind kind, Optional<Watermark> saved) {
        FieldType type = column.type.fieldType();
        String now = kind.stampAt(serverTime(session, kind), type);
        Optional<LocalDateTime> savedTime = saved.flatMap(watermark -> StampKind.timeOf(watermark.stamp));
        Optional<LocalDateTime> start = config.start.map(text -> startTime(text, kind));
        // A stamp before the start is no watermark, since its row is not read.
        column.latestUpTo(session, now)
                .filter(latest ->
                        !start.isPresent() || !StampKind.timeOf(latest).get().isBefore(start.get()))
                .filter(latest ->
                        !savedTime.isPresent() || StampKind.timeOf(latest).get().isAfter(savedTime.get()))
                .ifPresent(latest -> next = new Watermark(kind, latest));
        warnOf(session, column.is(">", now), "lie in the future");
        Duration lookback = Durations.parse(config.lookback);
        boolean wholeDays = kind == StampKind.DAY_DIGITS || type.kind() == FieldType.Kind.DATE;
        ZoneId clock = wholeDays ? ZoneOffset.UTC : zoneOfStamps(kind).orElse(null);
        Optional<LocalDateTime> resume = savedTime.map(time -> Lookback.from(time, lookback, clock));
        if (start.isPresent() && savedTime.isPresent() && start.get().isAfter(savedTime.get())) {
            requireNothingSkipped(session, saved.get().stamp, kind.stampAt(start.get(), type));
        }
        return later(resume, start).map(time -> column.from(time, kind)).orElse(Sql.EMPTY);
    }

    private Sql counterWindow(Session session, Optional<Watermark> saved) {
        Optional<String> largest = column.largest(session);
        BigDecimal lookback = counterValue("lookback", config.lookback);
        Optional<BigDecimal> start = config.start.map(text -> counterValue("start", text));
        Optional<BigDecimal> watermark = saved.map(found -> new BigDecimal(found.stamp));
        counterWasReset = watermark.isPresent()
                && (!largest.isPresent() || new BigDecimal(largest.get()).compareTo(watermark.get()) < 0);
        next = largest.filter(value -> !start.isPresent() || new BigDecimal(value).compareTo(start.get()) >= 0)
                .map(value -> new Watermark(StampKind.COUNTER, value))
                .orElse(null);
        if (!largest.isPresent()) {
            return Sql.EMPTY;
        }
        if (counterWasReset) {
            LOG.warn(
                    "{}: The largest value of {} is {}, which is below the saved watermark."
                            + " The counter may have been reset, so all rows are read again.",
                    table,
                    column.expression,
                    largest.get());
            watermark = Optional.empty();
        }
        Optional<String> from = later(watermark.map(value -> value.subtract(lookback)), start)
                .map(value -> column.isText() ? padded(value, largest.get().length()) : value.toPlainString())
                .filter(column::holds);
        if (watermark.isPresent() && start.isPresent() && from.isPresent()) {
            requireNothingSkipped(session, saved.get().stamp, from.get());
        }
        Sql lower = from.map(stamp -> column.is(">=", stamp)).orElse(Sql.EMPTY);
        return lower.and(column.is("<=", largest.get()));
    }

    private void warnOf(Session session, Sql rows, String what) {
        long count = column.count(session, rows);
        if (count > 0) {
            LOG.warn("{}: {} row(s) {} in {}, so every run reads them.", table, count, what, column.expression);
        }
    }

    /** Empty where the stamps are taken to follow the server's clock. */
    private Optional<ZoneId> zoneOfStamps(StampKind kind) {
        if (column.isInstant()) {
            return Optional.of(ZoneOffset.UTC);
        }
        boolean packed = kind == StampKind.SECOND_DIGITS && !column.isText();
        return packed && !config.clockZone.isPresent() ? Optional.of(ZoneOffset.UTC) : config.clockZone;
    }

    private LocalDateTime serverTime(Session session, StampKind kind) {
        Dialect dialect = session.dialect();
        Sql clock = Sql.of(dialect.syntax()
                .selectOnce(dialect.reads().now(zoneOfStamps(kind).isPresent())));
        String now = session.values(
                        "read the server's clock",
                        clock,
                        dialect.types().holding(FieldType.of(FieldType.Kind.TIMESTAMP)))
                .get(0);

        return StampKind.timeOf(now)
                .get()
                .atOffset(ZoneOffset.UTC)
                .atZoneSameInstant(zoneOfStamps(kind).orElse(ZoneOffset.UTC))
                .toLocalDateTime();
    }

    private LocalDateTime startTime(String start, StampKind kind) {
        try {
            if (column.isInstant()) {
                return LocalDateTime.ofInstant(
                        Values.instant(
                                start, config.clockZone.map(JobZone::named).orElse(zone)),
                        ZoneOffset.UTC);
            }
            return Values.wallClock(
                            start, zoneOfStamps(kind).map(JobZone::named).orElse(zone))
                    .toLocalDateTime();
        } catch (BadValue e) {
            throw ErrorCode.OPTION.error("incremental.start: " + e.reason() + ".");
        }
    }

    private BigDecimal counterValue(String option, String text) {
        try {
            return Numbers.decimal(text);
        } catch (BadValue e) {
            throw ErrorCode.OPTION.error("incremental." + option + ": " + column.expression
                    + " is a counter, so this option must be a number, but " + e.reason() + ".");
        }
    }

    private static String padded(BigDecimal value, int width) {
        return String.format(
                Locale.ROOT, "%0" + width + "d", value.toBigInteger().max(BigInteger.ZERO));
    }

    private static <T extends Comparable<? super T>> Optional<T> later(Optional<T> first, Optional<T> second) {
        return Stream.of(first, second)
                .filter(Optional::isPresent)
                .map(Optional::get)
                .max(Comparator.naturalOrder());
    }
}
