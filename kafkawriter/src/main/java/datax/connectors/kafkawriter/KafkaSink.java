package datax.connectors.kafkawriter;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import datax.connectors.error.ConnectorException;
import datax.connectors.error.ErrorCode;
import datax.connectors.format.Codec;
import datax.connectors.format.MessageSchema;
import datax.connectors.kafka.Cluster;
import datax.connectors.kafka.TopicIds;
import datax.connectors.row.value.JobZone;
import datax.connectors.spi.JobContext;
import datax.connectors.spi.SeveralTables;
import datax.connectors.spi.Sink;
import datax.connectors.spi.SinkInfo;
import datax.connectors.spi.SourceInfo;
import datax.connectors.spi.StoredRows;
import datax.connectors.spi.TableFaults;
import datax.connectors.spi.TargetView;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run of kafkawriter. */
public final class KafkaSink implements Sink {
    private static final Logger LOG = LoggerFactory.getLogger(KafkaSink.class);

    private final KafkaWriterConfig config;
    private final JobContext job;
    private final Cluster cluster;
    /** In the order of the reader's tables. */
    private final List<TargetTopic> targets = new ArrayList<>();

    private final List<TopicLoad> loads = new ArrayList<>();
    private @Nullable Transaction transaction;
    private @Nullable SharedProducer producer;
    private volatile boolean committed;
    private volatile boolean lost;

    private KafkaSink(KafkaWriterConfig config, JobContext job, Cluster cluster) {
        this.config = config;
        this.job = job;
        this.cluster = cluster;
    }

    public static Sink open(KafkaWriterConfig config, List<SourceInfo> tables, JobContext job) {
        if (config.transactionalId.isPresent() && job.isDistributed()) {
            throw ErrorCode.OPTION.error(
                    "delivery: \"atomic\" is one Kafka transaction, which tasks in several JVMs cannot share."
                            + " Use \"at-least-once\", or run the job on one machine.");
        }
        TableFaults faults = new TableFaults();
        Map<SourceInfo, MessageLayout> layouts = layOut(config, tables, job.zone(), faults);
        if (layouts.isEmpty()) {
            faults.throwIfAny();
        }
        ProducerSettings.check(config.client);
        KafkaSink sink = new KafkaSink(config, job, Cluster.connect(config.client));
        try {
            sink.checkCluster(layouts, faults);
            return sink;
        } catch (RuntimeException e) {
            sink.close();
            throw e;
        }
    }

    /** Leaves out the tables that have a fault. */
    private static Map<SourceInfo, MessageLayout> layOut(
            KafkaWriterConfig config, List<SourceInfo> tables, JobZone zone, TableFaults faults) {
        if (!config.topic.hasPlaceholders()) {
            SeveralTables.requireOneTable("topic", tables);
        }
        SeveralTables.requireFitForAll(config.columns, tables);
        if (SeveralTables.areAmong(tables)) {
            config.codec.checkSeveralTopics();
        }
        SeveralTables.Targets claimed = new SeveralTables.Targets("topic", tables);
        Map<SourceInfo, MessageLayout> layouts = new LinkedHashMap<>();
        for (SourceInfo table : tables) {
            faults.check(table.label(), () -> {
                MessageLayout layout = new MessageLayout(config, table, zone);
                claimed.claim(table.label(), "topic " + layout.topic, TopicTemplate.identityOf(layout.topic));
                layout.schemas().forEach(config.codec::checkWritable);
                layouts.put(table, layout);
            });
        }
        return layouts;
    }

    private void checkCluster(Map<SourceInfo, MessageLayout> layouts, TableFaults faults) {
        if (config.transactionalId.isPresent()) {
            transaction = new Transaction(config, cluster.brokerConfig());
        }
        layouts.forEach((table, layout) -> targets.add(new TargetTopic(config, table, layout, cluster)));
        SeveralTables.Targets places = new SeveralTables.Targets("topic", new ArrayList<>(layouts.keySet()));
        targets.forEach(target -> faults.check(target.source.label(), () -> check(target, places)));
        faults.throwIfAny();
    }

    private void check(TargetTopic target, SeveralTables.Targets places) {
        if (config.topic.hasPlaceholders()) {
            places.requireNoSource(target.source.label(), cluster.placeOf(target.name));
        }
        if (job.isVerifying()) {
            target.lookUp();
        } else {
            target.check();
        }
    }

    @Override
    public List<SinkInfo> tables() {
        return targets.stream().map(this::describe).collect(toList());
    }

    private SinkInfo describe(TargetTopic target) {
        MessageLayout layout = target.layout;
        return SinkInfo.of(cluster.placeOf(target.name), cluster.placeOf(config.topic.toString()))
                .withKey(layout.keyColumns())
                .with(SinkInfo.Trait.KEY_BYTES, true)
                .with(SinkInfo.Trait.INSTANTS, layout.hasInstants)
                .with(SinkInfo.Trait.UTF8_TEXT, layout.takesUndecoded)
                .with(SinkInfo.Trait.BY_NAME, layout.shape.keepsNames())
                .with(SinkInfo.Trait.MESSAGES, layout.copiesMessages)
                .with(SinkInfo.Trait.TOMBSTONES, layout.copiesValues)
                .with(SinkInfo.Trait.DELETES, layout.key != null)
                .with(SinkInfo.Trait.KEYED, target.isCompacted())
                .with(SinkInfo.Trait.MISSING, target.isMissing())
                .with(
                        SinkInfo.Trait.EMPTY,
                        target.source.has(SourceInfo.Trait.DELTA) && !target.isMissing() && target.isUnused());
    }

    @Override
    public Map<Integer, StoredRows> stored() {
        Map<Integer, StoredRows> stored = new TreeMap<>();
        for (TargetTopic target : targets) {

            stored.put(stored.size(), new StoredTopic(target, cluster, codecFor(target, Codec::lookUp), config.format));
        }
        return stored;
    }

    @Override
    public Map<Integer, TargetView> views() {
        Map<String, String> broker =
                targets.stream().anyMatch(TargetTopic::isMissing) ? cluster.brokerConfig() : Collections.emptyMap();
        Map<Integer, TargetView> views = new TreeMap<>();
        targets.forEach(target -> views.put(
                views.size(),
                new TopicView(
                        target.layout,
                        target.expectedRules(broker),
                        codecFor(target, Codec::forPreview),
                        config.format)));
        return views;
    }

    /** The job's codec, once it has taken this step for each of the topic's schemas. */
    private Codec codecFor(TargetTopic target, BiFunction<Codec, MessageSchema, Codec> step) {
        Codec codec = config.codec;
        for (MessageSchema schema : target.layout.schemas()) {
            codec = step.apply(codec, schema);
        }
        return codec;
    }

    @Override
    public boolean isRepeatable() {
        return false;
    }

    @Override
    public boolean withholdsRows() {
        return lost || (config.transactionalId.isPresent() && !committed);
    }

    @Override
    public void prepare() {
        List<TargetTopic> missing =
                targets.stream().filter(TargetTopic::isMissing).collect(toList());
        missing.forEach(TargetTopic::create);
        missing.forEach(TargetTopic::awaitCreation);
        for (TargetTopic target : targets) {

            loads.add(new TopicLoad(target.layout, codecFor(target, Codec::publish), target.rules()));
        }
        producer = RunProducer.in(job.scope(), settings());
        producer.begin();
    }

    @Override
    public List<TopicWriter> plan(int tasks) {
        return Collections.nCopies(tasks, new TopicWriter(loads, settings()));
    }

    @Override
    public void commit() {
        // Without a transaction, each task has seen its rows acknowledged, perhaps by a later producer than this one.
        if (transaction != null) {
            requireNonNull(producer).commit();
        }
        committed = true;
        requireStillThere();
    }

    /** Fails where a topic that acknowledged the rows is gone. A cluster that does not answer undoes no commit. */
    private void requireStillThere() {
        TopicIds planned =
                new TopicIds(targets.stream().map(TargetTopic::description).collect(toList()));
        try {
            planned.requireSame(planned.ask(cluster.admin()), "Its rows are lost, so run the job again.");
        } catch (ConnectorException e) {
            if (e.code() == ErrorCode.CONFLICT) {
                lost = true;
                throw e;
            }
            LOG.debug("The topics could not be checked after the commit.", e);
        }
    }

    @Override
    public void close() {
        cluster.close();
    }

    private ProducerSettings settings() {
        return new ProducerSettings(
                cluster.client(), loads.stream().map(load -> load.rules).collect(toList()), transaction);
    }
}
