package datax.connectors.kafkareader;

import static java.util.stream.Collectors.toList;

import datax.connectors.error.ErrorCode;
import datax.connectors.kafka.Cluster;
import datax.connectors.kafka.OffsetRange;
import datax.connectors.row.value.JobZone;
import datax.connectors.spi.SinkInfo;
import datax.connectors.spi.SourceInfo;
import datax.connectors.spi.TableFaults;
import datax.connectors.spi.TableLabel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Topics whose messages are read as one stream: all of the job's, or a single one where each has its own target. They give one
 * table, or else one for each that their change events name.
 */
final class TopicGroup {
    private static final Logger LOG = LoggerFactory.getLogger(TopicGroup.class);

    private final KafkaReaderConfig config;
    private final Cluster cluster;
    private final PartitionOffsets log;
    private final RangePlanner planner;
    private final List<MessageTable> tables = new ArrayList<>();
    private List<OffsetRange> ranges;
    private TableNames names = TableNames.ofOneTarget(new TablePicks(Collections.emptyList()));
    private Truncates truncates = new Truncates();
    /** Null unless each table that the messages name has its own target. */
    private @Nullable TableProgress tableProgress;

    private List<DecodingRules> rules = Collections.emptyList();

    /** {@code log} and {@code planner} are for the partitions of these ranges alone. */
    TopicGroup(
            KafkaReaderConfig config,
            Cluster cluster,
            PartitionOffsets log,
            RangePlanner planner,
            List<OffsetRange> ranges) {
        this.config = config;
        this.cluster = cluster;
        this.log = log;
        this.planner = planner;
        this.ranges = ranges;
    }

    /** Finds its tables and their columns. Afterwards it retains at most {@code maxRetainedBytes} of messages. */
    void sample(JobZone zone, long maxRetainedBytes) {
        if (config.byTable) {
            // The tables must be known before the writer is, and only one that replaces rows takes applied changes.
            if (config.appliesChanges()) {
                readAgainIfColumnsDiffer();
            }
            truncates = Truncates.find(config, sampleScan(), ranges);
            discoverTables(zone);
        } else {
            sampleOneTable(zone);
            truncates = Truncates.find(config, sampleScan(), ranges);
        }

        tables.forEach(table -> table.sample.releaseBuffers(maxRetainedBytes));
        // A dry run plans with these, since it never meets the writer.
        SinkInfo anyWriter = SinkInfo.of("").with(SinkInfo.Trait.INSTANTS, true);
        rules = TableFaults.mapAll(tables, table -> table.label, table -> table.rulesFor(anyWriter));
    }

    private void sampleOneTable(JobZone zone) {
        Sample sample = Sample.forJob(config);
        if (RowLayout.needsSample(config)) {
            sample.take(sampleScan(), new SampleWindows(log, ranges));
        }
        if (sample instanceof ChangeSample) {
            names = TableNames.ofOneTarget(((ChangeSample) sample).tables);
        }
        tables.add(new MessageTable(config, labelOf(""), sample, zone));
    }

    private void discoverTables(JobZone zone) {
        TableDiscovery discovery = new TableDiscovery(config);
        wholeScan().sample(Collections.singletonList(ranges), discovery::add);
        sampleScan().sample(Collections.singletonList(new SampleWindows(log, ranges).before), discovery::addEarlier);
        Map<String, ChangeSample> samples = discovery.samples();
        names = discovery.names();
        tableProgress = new TableProgress(
                config,
                new ArrayList<>(samples.keySet()),
                truncates,
                planner.notes().collect(toList()));
        tables.addAll(TableFaults.mapAll(
                samples.entrySet(),
                Map.Entry::getKey,
                table -> new MessageTable(config, labelOf(table.getKey()), table.getValue(), zone)));
    }

    /** {@code table} is empty, or a name such as {@code shop.public.orders}. */
    private TableLabel labelOf(String table) {
        String topic = config.byTopic ? log.partitions.get(0).topic() : "";
        String[] parts = table.split("\\.", -1);
        boolean oneTopic =
                log.partitions.stream().map(TopicPartition::topic).distinct().count() == 1;
        String ofTopics = oneTopic ? "topic " + log.partitions.get(0).topic() : "the job's topics";
        String ofTable = topic.isEmpty() ? table : table + " in topic " + topic;
        return TableLabel.titled(table.isEmpty() ? ofTopics : ofTable)
                .with(TableLabel.Part.TOPIC, topic)
                .with(TableLabel.Part.TABLE, parts[parts.length - 1])
                .with(TableLabel.Part.SCHEMA, parts.length > 1 ? parts[parts.length - 2] : "")
                .storedIn(cluster.placeOf(topic));
    }

    /** Whether the job takes some of its messages, or may have done so in an earlier run. */
    boolean hasWantedRows() {
        return tables.stream().anyMatch(table -> table.sample.fields().hasRows())
                || planner.savedProgress(true).isPresent();
    }

    Set<String> passedOver() {
        return names.passedOver();
    }

    int tableCount() {
        return tables.size();
    }

    List<SourceInfo> describe() {
        List<SourceInfo> described = tables.stream()
                .map(table -> table.describe(!filledRanges().isEmpty())
                        .with(SourceInfo.Trait.DELTA, planner.resumes())
                        .with(SourceInfo.Trait.ONE_OF_MANY, config.byTable))
                .collect(toList());
        if (!config.byTable) {
            // After a truncate, the user has emptied the target.
            planner.savedProgress(config.allowNewTarget || !truncates.isEmpty())
                    .ifPresent(progress -> described.set(0, described.get(0).resuming(progress)));
        }
        return described;
    }

    /** {@code sinks} are those of its own tables. */
    void prepare(List<SinkInfo> sinks) {
        if (tableProgress != null) {
            requireDelivered(tableProgress, sinks);
        } else if (sinks.get(0).has(SinkInfo.Trait.KEYED) && readAgainIfColumnsDiffer()) {
            truncates = Truncates.find(config, sampleScan(), ranges);
        }
        List<Integer> positions = IntStream.range(0, tables.size()).boxed().collect(toList());
        rules = TableFaults.mapAll(
                positions, i -> tables.get(i).label, i -> tables.get(i).rulesFor(sinks.get(i)));
    }

    /** Where rows replace each other, reading them again is how the old ones get a new column. */
    private boolean readAgainIfColumnsDiffer() {
        boolean differ = planner.skipsOtherColumns(OffsetMetadata.digestOf(config));
        if (differ) {
            LOG.info("The job reads other columns than its last run did, so all messages are read again.");
            ranges = planner.fromEarliest(ranges);
        }
        return differ;
    }

    private void requireDelivered(TableProgress progress, List<SinkInfo> sinks) {
        boolean keyed = sinks.stream().anyMatch(sink -> sink.has(SinkInfo.Trait.KEYED));
        if (keyed && !config.appliesChanges() && planner.skipsOtherColumns(OffsetMetadata.digestOf(config))) {
            throw ErrorCode.OPTION.error(
                    "column: the job reads other columns or tables than its last run did, and the rows of earlier runs would lack them."
                            + " Run it once with \"begin\": \"earliest\".");
        }
        planner.savedProgress(config.allowNewTarget)
                .ifPresent(saved -> progress.requireDelivered(saved, sinks, this::scanSkipped));
    }

    private void scanSkipped(Consumer<String> tableOfEachMessage) {
        TableDiscovery earlier = new TableDiscovery(config);
        wholeScan()
                .sample(
                        Collections.singletonList(planner.skippedBefore(ranges)),
                        message -> tableOfEachMessage.accept(earlier.tableOf(message)));
    }

    List<OffsetRange> ranges() {
        return ranges;
    }

    List<OffsetRange> filledRanges() {
        return ranges.stream().filter(range -> range.size() > 0).collect(toList());
    }

    GroupRules rules(int firstTable) {
        return new GroupRules(config, rules, firstTable, names, truncates);
    }

    /** What to note beside an offset once the rows are in these sinks, given what was noted there before. */
    Optional<OffsetMetadata> metadataAfter(List<SinkInfo> sinks, Optional<OffsetMetadata> before) {
        if (tableProgress != null) {
            return tableProgress.after(sinks, before);
        }
        return sinks.get(0).filledTarget().map(place -> new OffsetMetadata(OffsetMetadata.digestOf(config), place));
    }

    private RangeScan sampleScan() {
        return RangeScan.forSample(cluster.client(), config.timeout);
    }

    private RangeScan wholeScan() {
        return RangeScan.forTask(cluster.client(), config.timeout, 1);
    }
}
