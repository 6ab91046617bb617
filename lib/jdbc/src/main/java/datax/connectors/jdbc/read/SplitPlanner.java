package datax.connectors.jdbc.read;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import datax.connectors.error.ConnectorException;
import datax.connectors.error.ErrorCode;
import datax.connectors.error.Excerpt;
import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.row.type.FieldType.Kind;
import datax.connectors.spi.Shares;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Shares a table's rows among queries of about equal size, so that each row falls to exactly one. */
final class SplitPlanner {
    private static final Logger LOG = LoggerFactory.getLogger(SplitPlanner.class);

    /** Bounds come from a sample of about this size, so that planning never sorts a huge table. */
    private static final int SAMPLE_ROWS = 20_000;

    /** How far above a channel's fair share the largest partition may be. */
    private static final double PARTITION_SLACK = 1.25;

    private static final int ISO_DATE_LENGTH = 10;

    private final Session session;
    private final TableQuery query;
    private final Table table;
    private final Sql window;
    private final long maxRowsPerQuery;
    private final String action;

    /** {@code window} limits the rows, and may be empty. */
    SplitPlanner(Session session, TableQuery query, Sql window, long maxRowsPerQuery) {
        this.session = session;
        this.query = query;
        this.window = window;
        this.maxRowsPerQuery = maxRowsPerQuery;
        table = query.table;
        action = "plan the tasks for " + table.name();
    }

    /** About so many tasks. A single one gets several queries only where the rows are too many for one. */
    List<Scan> plan(int channels, int tasks) {
        Scan scan;
        try {
            scan = obstacle().map(this::unsplit).orElseGet(() -> split(channels, tasks));
        } catch (ConnectorException e) {
            if (e.code() == ErrorCode.CONNECTION) {
                throw e;
            }
            LOG.warn("One task reads {}, since it could not be split. {}", table.name(), e.getMessage());
            scan = whole();
        }
        return tasks == 1 ? Collections.singletonList(scan) : scan.inParallel();
    }

    /** Why parts of the table might not add up to the job's result. */
    private Optional<String> obstacle() {
        TableColumn chosen = query.splitColumn;
        if (query.columns.text().spansRows()) {
            return Optional.of("its column list aggregates or compares rows");
        }
        if (chosen == null && table.mayBeView()) {
            return Optional.of("the catalog shows no key for it. Set splitPk to split it");
        }
        if (chosen == null && !query.columns.isRowByRow()) {
            return Optional.of(
                    "its column list has expressions, which may depend on several rows. Set splitPk to split it");
        }
        boolean mayAggregate = table.kind() == Table.Kind.CALCULATION_VIEW || table.kind() == Table.Kind.UNKNOWN;
        if (chosen != null && mayAggregate && query.columns.positionOf(chosen) < 0) {
            return Optional.of("it may be a calculation view, and a split by " + chosen.quoted()
                    + " could change its aggregated values. Set splitPk to a selected column");
        }
        return Optional.empty();
    }

    /** By {@code splitPk}, or by physical partitions where those are safe and even enough, or else by the primary key. */
    private Scan split(int channels, int tasks) {
        long rows = session.count(action, query.select("COUNT(*)", window));
        int parts = (int) Math.max(tasks, (rows - 1) / maxRowsPerQuery + 1);
        if (parts == 1) {
            return whole();
        }
        if (query.splitColumn != null) {
            return byRanges(query.splitColumn, parts, rows);
        }
        // A single task has one snapshot, in which no row moves.
        Optional<PartitionLayout> layout = query.dialect
                .reads()
                .partitions(session, table.name())
                .filter(found -> tasks == 1 || found.keepsRowsInPlace(table.primaryKey()));
        if (layout.isPresent()) {
            Map<Integer, Long> sizes = rowsByPartition(layout.get());
            if (sizes.size() > 1
                    && (isEven(sizes.values(), channels) || table.primaryKey().isEmpty())) {
                return byPartitions(layout.get(), sizes, parts);
            }
        }
        List<TableColumn> key = table.primaryKey().stream()
                .filter(column -> column.type().isOrdered())
                .collect(toList());
        if (key.isEmpty()) {
            return unsplit(
                    "it has no primary key to split by, and no partitions that are safe to split by. Set splitPk to split it");
        }
        return byRanges(mostDistinct(key, rows), parts, rows);
    }

    private Scan whole() {
        return Scan.of(query.rows("", window));
    }

    private Scan unsplit(String reason) {
        LOG.info("One query reads {}, since {}.", table.name(), reason);
        return whole();
    }

    private static boolean isEven(Collection<Long> sizes, int channels) {
        long total = sizes.stream().mapToLong(Long::longValue).sum();
        return sizes.size() >= channels && Collections.max(sizes) <= PARTITION_SLACK * total / channels;
    }

    private Scan byPartitions(PartitionLayout layout, Map<Integer, Long> sizes, int maxParts) {
        List<List<Integer>> groups =
                Shares.even(sizes.keySet(), partition -> sizes.getOrDefault(partition, 0L), maxParts);
        LOG.info(
                "{} is split by its {} partitions into {} queries: {}.",
                table.name(),
                sizes.size(),
                groups.size(),
                groups);
        return new Scan(
                groups.stream()
                        .map(group -> query.rows(layout.clause(group), window))
                        .collect(toList()),
                layout);
    }

    /** The first and the last range are open, so poor bounds can only make tasks uneven, and never lose a row. */
    private Scan byRanges(TableColumn column, int parts, long rows) {
        List<String> quantiles = quantiles(column, parts, rows);
        // The last one is the largest value, and a range above it would be empty.
        List<String> bounds = quantiles.stream().distinct().collect(toList());
        bounds = bounds.subList(0, Math.max(0, bounds.size() - 1));
        if (quantiles.size() < 2 || (bounds.isEmpty() && !mayHoldNull(column))) {
            return unsplit("it has too few different values in " + column.quoted());
        }
        List<Sql> queries = ranges(column, bounds).stream()
                .map(range -> query.rows("", window.and(range)))
                .collect(toList());
        // If the server cannot compare such values, that shows now, while one query can still read the table.
        session.describe(action, queries.get(queries.size() - 1));
        LOG.info(
                "{} is split by {} into {} queries, at {}.",
                table.name(),
                column.quoted(),
                queries.size(),
                bounds.stream().map(Excerpt::of).collect(toList()));
        return new Scan(queries, null);
    }

    /** A child table may drop the NOT NULL constraint that it inherits. */
    private boolean mayHoldNull(TableColumn column) {
        return column.isNullable()
                || (!table.getChildTables().isEmpty() && !table.primaryKey().contains(column));
    }

    /** MySQL stores dates such as 2024-02-31 and sorts them correctly, but may not accept them in a comparison. */
    private static boolean isValidBound(TableColumn column, String value) {
        if (column.type().kind() != Kind.DATE && column.type().kind() != Kind.TIMESTAMP) {
            return true;
        }
        try {
            return LocalDate.parse(value.substring(0, Math.min(value.length(), ISO_DATE_LENGTH)))
                            .getYear()
                    > 0;
        } catch (DateTimeParseException e) {
            return false;
        }
    }

    private List<Sql> ranges(TableColumn column, List<String> bounds) {
        String name = column.quoted();
        List<Sql> ranges = new ArrayList<>();
        if (mayHoldNull(column)) {
            // It may be the largest task, so it starts first.
            ranges.add(query.dialect.reads().isNull(name));
        }
        Sql above = Sql.EMPTY;
        for (String bound : bounds) {
            ranges.add(above.and(Sql.comparing(name, "<=", column.type(), bound)));
            above = Sql.comparing(name, ">", column.type(), bound);
        }
        ranges.add(above.isEmpty() ? Sql.of(name + " IS NOT NULL") : above);
        return ranges;
    }

    /** The last value of each of so many equal runs of a sample, which the server sorts by the column's own collation. */
    private List<String> quantiles(TableColumn column, int parts, long rows) {
        Sql sorted = Sql.of("SELECT K FROM (")
                .then(sample(column.quoted() + " AS K", rows))
                .then(") S WHERE K IS NOT NULL ORDER BY K");
        List<String> values =
                session
                        .values(
                                action,
                                query.withHint(sorted),
                                column.type(),
                                query.dialect.reads().maxBoundLength())
                        .stream()
                        .filter(value -> isValidBound(column, value))
                        .collect(toList());
        return IntStream.rangeClosed(1, values.size())
                .filter(number -> (long) number * parts % values.size() < parts)
                .mapToObj(number -> values.get(number - 1))
                .collect(toList());
    }

    /** SAP's keys start with the client, which has too few values to split on. */
    private TableColumn mostDistinct(List<TableColumn> key, long rows) {
        if (key.size() == 1) {
            return key.get(0);
        }
        String counts = key.stream()
                .map(column -> "COUNT(DISTINCT " + column.quoted() + ")")
                .collect(joining(", "));
        Sql question = Sql.of("SELECT " + counts + " FROM (")
                .then(sample(TableColumn.listOf(key), rows))
                .then(") S");
        return session.query(action, query.withHint(question), row -> {
                    int best = 0;
                    for (int i = 1; i < key.size(); i++) {
                        best = row.getLong(i + 1) > row.getLong(best + 1) ? i : best;
                    }
                    return key.get(best);
                })
                .get(0);
    }

    /** The catalog's counts say nothing of a filter, whose rows may all lie in one partition. */
    private Map<Integer, Long> rowsByPartition(PartitionLayout layout) {
        Map<Integer, Long> rows = layout.rowCounts(session);
        if (query.isFiltered() || !window.isEmpty()) {
            rows.replaceAll((partition, all) -> session.count(
                    action,
                    query.withHint(
                            query.select("COUNT(*)", layout.clause(Collections.singletonList(partition)), window))));
        }
        return rows;
    }

    /** Random rows, of which there are few enough to sort even if {@code rows} is far off. */
    private Sql sample(String list, long rows) {
        String limit = " LIMIT " + 2 * SAMPLE_ROWS;
        if (rows <= 2L * SAMPLE_ROWS) {
            return query.select(list, "", window).then(limit);
        }
        double share = (double) SAMPLE_ROWS / rows;
        ReadDialect reads = query.dialect.reads();
        Sql sampled = reads.canSample(session, table)
                ? query.select(list, String.format(Locale.ROOT, " TABLESAMPLE BERNOULLI (%.8f)", 100 * share), window)
                : query.select(
                        list, "", window.and(Sql.of(String.format(Locale.ROOT, "%s < %.10f", reads.random(), share))));
        return sampled.then(limit);
    }
}
