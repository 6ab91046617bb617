package datax.connectors.kafkareader;

import static java.util.stream.Collectors.toList;

import datax.connectors.error.ErrorCode;
import datax.connectors.kafka.Cluster;
import datax.connectors.kafka.OffsetRange;
import datax.connectors.options.Json;
import datax.connectors.row.value.JobZone;
import datax.connectors.spi.HeapShare;
import datax.connectors.spi.ReadPlan;
import datax.connectors.spi.SeveralTables;
import datax.connectors.spi.Shares;
import datax.connectors.spi.SinkInfo;
import datax.connectors.spi.Source;
import datax.connectors.spi.SourceInfo;
import datax.connectors.spi.TableFaults;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run of kafkareader. */
public final class KafkaSource implements Source<KafkaSplit> {
    private static final Logger LOG = LoggerFactory.getLogger(KafkaSource.class);

    private final KafkaReaderConfig config;
    private final Cluster cluster;
    private final TopicSurvey survey;
    private final List<TopicGroup> groups;

    private KafkaSource(KafkaReaderConfig config, Cluster cluster, TopicSurvey survey, List<TopicGroup> groups) {
        this.config = config;
        this.cluster = cluster;
        this.survey = survey;
        this.groups = groups;
    }

    public static KafkaSource open(KafkaReaderConfig config, JobZone zone) {
        RangeScan.check(config.client);
        Cluster cluster = Cluster.connect(config.client);
        try {
            TopicSurvey survey = TopicSurvey.take(config, cluster);
            List<TopicGroup> groups = groupTopics(config, cluster, survey, zone);
            config.codec.checkReadable();
            SeveralTables.requireWithinLimit("topic", groups.size());
            TableFaults.checkAll(
                    groups, KafkaSource::nameOf, group -> group.sample(zone, HeapShare.among(groups.size())));
            SeveralTables.requireWithinLimit(
                    "tables", groups.stream().mapToInt(TopicGroup::tableCount).sum());
            requireTablesFound(config, groups);
            return new KafkaSource(config, cluster, survey, groups);
        } catch (RuntimeException e) {
            cluster.close();
            throw e;
        }
    }

    private static List<TopicGroup> groupTopics(
            KafkaReaderConfig config, Cluster cluster, TopicSurvey survey, JobZone zone) {
        RangePlanner planner = new RangePlanner(config.begin, config.end, survey.log, survey.groupAtStart, zone);
        Map<String, List<OffsetRange>> byGroup = planner.ranges().stream()
                .collect(Collectors.groupingBy(
                        range -> config.byTopic ? range.partition.topic() : "", LinkedHashMap::new, toList()));
        List<TopicGroup> groups = new ArrayList<>();
        for (List<OffsetRange> ranges : byGroup.values()) {
            PartitionOffsets log =
                    survey.log.of(ranges.stream().map(range -> range.partition).collect(toList()));
            groups.add(new TopicGroup(config, cluster, log, planner.within(log), ranges));
        }
        return groups;
    }

    /** With a misspelt name, a job would skip all messages and succeed. In a later run, the table may just have no changes. */
    private static void requireTablesFound(KafkaReaderConfig config, List<TopicGroup> groups) {
        Set<String> others = groups.stream()
                .flatMap(group -> group.passedOver().stream())
                .collect(Collectors.toCollection(TreeSet::new));
        if (!others.isEmpty() && groups.stream().noneMatch(TopicGroup::hasWantedRows)) {
            throw ErrorCode.OPTION.error("tables: no message belongs to the table " + String.join(" or ", config.tables)
                    + ". The messages belong to " + ProjectionCheck.some(others) + ".");
        }
    }

    /** For a job that has several groups, and so one for each topic. */
    private static String nameOf(TopicGroup group) {
        return "topic " + group.ranges().get(0).partition.topic();
    }

    @Override
    public List<SourceInfo> tables() {
        return groups.stream().flatMap(group -> group.describe().stream()).collect(toList());
    }

    @Override
    public void prepare(List<SinkInfo> sinks) {
        TableFaults.checkAll(
                byGroup(sinks).entrySet(),
                own -> nameOf(own.getKey()),
                own -> own.getKey().prepare(own.getValue()));
    }

    @Override
    public ReadPlan<KafkaSplit> plan(int channels) {
        Map<String, GroupRules> rulesByTopic = new HashMap<>();
        List<List<OffsetRange>> pieces = new ArrayList<>();
        int firstTable = 0;
        for (TopicGroup group : groups) {
            GroupRules rules = group.rules(firstTable);
            group.ranges().forEach(range -> rulesByTopic.put(range.partition.topic(), rules));
            pieces.addAll(piecesOf(group, rules.needsOneTask(), channels));
            firstTable += group.tableCount();
        }
        List<KafkaSplit> splits = Shares.even(pieces, KafkaSource::sizeOf, channels).stream()
                .map(share -> KafkaSplit.of(share.stream().flatMap(List::stream).collect(toList()), survey.log))
                .collect(toList());
        RangeScan scan = RangeScan.forTask(cluster.client(), config.timeout, splits.size());
        return new ReadPlan<>(new KafkaSplitReader(scan, survey.topics, rulesByTopic), splits);
    }

    /** The ranges that must stay together in one task. */
    private static List<List<OffsetRange>> piecesOf(TopicGroup group, boolean oneTask, int channels) {
        List<OffsetRange> filled = group.filledRanges();
        LOG.info("{} offset(s) to read: {}.", sizeOf(filled), group.ranges());
        if (!oneTask || filled.size() < 2) {
            return filled.stream().map(Collections::singletonList).collect(toList());
        }
        if (channels > 1) {
            LOG.info("One task reads all partitions, to keep the changes of each key in order.");
        }
        return Collections.singletonList(filled);
    }

    private static long sizeOf(List<OffsetRange> ranges) {
        return ranges.stream().mapToLong(OffsetRange::size).sum();
    }

    @Override
    public Map<String, Object> bounds() {
        return Json.object(
                "offsets",
                groups.stream()
                        .flatMap(group -> group.ranges().stream())
                        .map(range -> Json.object(
                                "topic",
                                range.partition.topic(),
                                "partition",
                                range.partition.partition(),
                                "begin",
                                range.begin,
                                "end",
                                range.end))
                        .collect(toList()));
    }

    @Override
    public void saveProgress(List<SinkInfo> sinks) {
        GroupOffsets atStart = survey.groupAtStart;
        if (atStart == null) {
            return;
        }
        survey.topics.requireSame(survey.topics.ask(cluster.admin()), TopicWatch.OUTCOME);
        ConsumerGroup consumers = new ConsumerGroup(atStart.id, cluster);
        GroupOffsets now = consumers.committed();
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        byGroup(sinks)
                .forEach((group, own) -> offsets.putAll(atStart.after(
                        group.ranges(),
                        now,
                        survey.log,
                        partition -> group.metadataAfter(own, atStart.metadataOf(partition)))));
        consumers.commit(offsets);
    }

    @Override
    public void close() {
        cluster.close();
    }

    private Map<TopicGroup, List<SinkInfo>> byGroup(List<SinkInfo> sinks) {
        Map<TopicGroup, List<SinkInfo>> own = new LinkedHashMap<>();
        int first = 0;
        for (TopicGroup group : groups) {
            own.put(group, sinks.subList(first, first + group.tableCount()));
            first += group.tableCount();
        }
        return own;
    }
}
