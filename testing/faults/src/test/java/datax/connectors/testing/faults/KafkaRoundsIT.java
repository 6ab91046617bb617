package datax.connectors.testing.faults;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.testing.hana.fault.Fault;
import datax.connectors.testing.hana.fault.Step;
import datax.connectors.testing.services.ChildProcess;
import datax.connectors.testing.services.Job;
import datax.connectors.testing.services.Message;
import datax.connectors.testing.services.TestingCluster.Node;
import datax.connectors.testing.services.Wait;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Brokers crash and hang, and jobs to and from Kafka are killed. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class KafkaRoundsIT extends ClusterRounds {
    private static final int ROWS = 20_000;
    private static final int FEW_ROWS = 1000;

    /** What happens while a commit waits for brokers that are paused. */
    enum Doubt {
        THE_JOB_GIVES_UP,
        THE_JOB_IS_KILLED,
        /** The commit is lost with the sockets in which it waits. */
        THE_BROKERS_CRASH
    }

    @Test
    @Order(Integer.MAX_VALUE) // As the last round, it leaves a broker that nobody has to restart.
    void aLeaderIsKilled() throws IOException, InterruptedException {
        ChildProcess run = startWriting();
        Node leader = cluster.leaderOf(topic, random.nextInt(PARTITIONS));

        Node follower = holdBackAcknowledgements(leader);
        leader.kill();
        Instant struck = Instant.now();
        follower.resume();

        assertOutlives(run, struck);
    }

    @Test
    void allBrokersAreRestarted() throws IOException, InterruptedException {
        ChildProcess run = startWriting();

        holdBackAcknowledgements(anyOf(cluster.nodes()));
        Instant struck = Instant.now();
        cluster.nodes().forEach(Node::kill);
        cluster.heal();

        assertOutlives(run, struck);
    }

    @Test
    void aLeaderIsPausedUntilItIsReplaced() throws IOException, InterruptedException {
        ChildProcess run = startWriting();
        int partition = random.nextInt(PARTITIONS);
        Node leader = cluster.leaderOf(topic, partition);

        leader.pause();
        Instant struck = Instant.now();
        cluster.awaitSuccessor(leader, topic, partition);
        Thread.sleep(random.nextInt(2000));
        leader.resume();

        assertOutlives(run, struck);
    }

    @Test
    void theWriterIsKilled() throws IOException {
        Job job = csvToTopic(Rows.upTo(ROWS));

        killWhileWriting(job);

        finish(startLast(job));
        assertThat(Set.copyOf(copiesUpTo(ROWS))).containsExactlyInAnyOrder(1L, 2L);
    }

    @Test
    void theAtomicWriterIsKilled() throws IOException {
        Job job = atomic(csvToTopic(Rows.upTo(ROWS)));

        killWhileWriting(job);

        assertThat(topic.hasOpenTransaction()).isTrue();
        assertThat(topic.values()).isEmpty();
        finish(startLast(job));
        assertEachRowOnceInOrder();
    }

    @ParameterizedTest
    @EnumSource
    void theCommitGetsNoAnswer(Doubt doubt) throws IOException, SQLException, InterruptedException {
        hana.insert("ORIGIN", Rows.upTo(FEW_ROWS));
        // A second task, which has no rows, keeps the job from committing once the first one's are acknowledged.
        String nothing = "SELECT * FROM ORIGIN WHERE ID = 0";
        Job job = atomic(intoTopic(hana.toWriter("kafkawriter")));

        ChildProcess run;
        try (Fault gate = hana.on(Step.EXECUTE, Pattern.quote(nothing)).stall(Hana.FOR_EVER)) {
            run = start(job.reader(hana.connection("querySql: ['SELECT * FROM ORIGIN', '" + nothing + "']"))
                    .writer("properties: {'max.block.ms': 4000}"));
            awaitStrike(run, gate);
            pauseAll();
        }
        if (doubt == Doubt.THE_JOB_IS_KILLED) {
            hana.awaitNoSessions();
            Thread.sleep(random.nextInt(200, 600));
            kill(run);
        } else {
            assertThat(awaitFailure(run)).contains("[IN_DOUBT]", "either all of the job's rows or none");
        }
        if (doubt == Doubt.THE_BROKERS_CRASH) {
            cluster.nodes().forEach(Node::kill);
        }
        cluster.heal();

        finish(startLast(job));
        assertThat(Set.copyOf(copiesUpTo(FEW_ROWS)))
                .singleElement()
                .isIn(doubt == Doubt.THE_BROKERS_CRASH ? Set.of(1L) : Set.of(1L, 2L));
    }

    @Test
    void theReaderFailsWhileTheWriterWaits() throws IOException, SQLException {
        hana.insert("ORIGIN", Rows.upTo(FEW_ROWS));
        Job job = atomic(intoTopic(hana.toWriter("kafkawriter")));
        int fetch = random.nextInt(3, 8);

        Fault gate = hana.on(Step.FETCH, Hana.READ).nth(fetch).stall(Hana.FOR_EVER);
        // The fetches between these two give the writer rows that no broker acknowledges.
        try (gate;
                Fault drop = hana.on(Step.FETCH, Hana.READ).nth(fetch + 8).dropBefore()) {
            ChildProcess run = start(job);
            run.runUntil("the first rows had arrived", () -> gate.strikes() > 0 && topic.size() > 0);
            pauseAll();
            gate.close();

            assertThat(awaitFailure(run)).contains(failureOf("hanareader", "CONNECTION"));
            assertThat(drop.strikes()).isOne();
        }

        cluster.heal();
        finish(startLast(job));
        assertThat(copiesUpTo(FEW_ROWS)).containsOnly(1L);
    }

    /** Its last rows, the commit and the saving of the mark follow within milliseconds, so a run may outrun its kill. */
    @Test
    void anIncrementalAtomicJobIsKilledAroundItsCommit() throws IOException, SQLException, InterruptedException {
        int runs = 4;
        Job job = atomic(intoTopic(hana.toWriter("kafkawriter")))
                .reader("incremental: {column: 'ID', lookback: 0, stateFile: '%s'}"
                        .formatted(folder.resolve("mark.json")));

        for (int i = 0; i < runs; i++) {
            hana.insert("ORIGIN", Rows.between(i * FEW_ROWS + 1, (i + 1) * FEW_ROWS));
            ChildProcess run;
            try (Fault gate = Moment.ofFetching(FEW_ROWS).last(hana).stall(Hana.FOR_EVER)) {
                run = start(job);
                awaitStrike(run, gate);
            }
            Thread.sleep(random.nextInt(1 << random.nextInt(3, 10)));
            run.kill();
        }

        finish(startLast(job));
        List<Long> copies = copiesUpTo(runs * FEW_ROWS);
        for (int i = 0; i < runs; i++) {
            // The row at a mark is read again by the next run.
            assertThat(Set.copyOf(copies.subList(i * FEW_ROWS, (i + 1) * FEW_ROWS - 1)))
                    .as("copies of the rows that were added together")
                    .hasSize(1);
        }
    }

    /** The client itself would wait for ever to add the partition to its transaction. */
    @Test
    void anAtomicWriterLosesItsBrokersBeforeAFurtherPartition() throws IOException, SQLException {
        hana.insert("ORIGIN", Rows.upTo(FEW_ROWS));
        String rest = "SELECT * FROM ORIGIN WHERE ID > 1";
        Job job = atomic(intoTopic(hana.toWriter("kafkawriter")))
                .reader(hana.connection("querySql: ['SELECT * FROM ORIGIN WHERE ID = 1', '" + rest + "']"));

        ChildProcess run;
        try (Fault gate = hana.on(Step.EXECUTE, Pattern.quote(rest)).stall(Hana.FOR_EVER)) {
            run = start(job.writer("properties: {'delivery.timeout.ms': 3000}"));
            awaitStrike(run, gate);
            if (random.nextBoolean()) {
                pauseAll();
            } else {
                cluster.nodes().forEach(Node::kill);
            }
        }
        assertThat(awaitFailure(run))
                .contains("[CONNECTION]", "was lost", "delivery.timeout.ms")
                .contains(cluster.loginAddress().split(","))
                .doesNotContain("transactionTimeout");
        cluster.heal();

        finish(startLast(job));
        assertThat(copiesUpTo(FEW_ROWS)).containsOnly(1L);
    }

    @Test
    void theTopicIsMadeAnewWhileAGroupReadsIt() throws IOException {
        hana.createTarget(true);
        start(csvToTopic(Rows.upTo(FEW_ROWS))).await().requireSuccess();
        Job job = topicToHana().reader("groupId: '" + topic.name() + "'");
        int newRows = anyOf(List.of(FEW_ROWS / 10, 2 * FEW_ROWS));

        ChildProcess run;
        try (Fault gate = anyOf(Moment.ofWriting(FEW_ROWS)).draw(hana, random).stall(Hana.FOR_EVER)) {
            run = start(job);
            awaitStrike(run, gate);
            topic.delete();
            Wait.until("the topic was gone", () -> !topic.exists());
            cluster.createTopic(topic.name(), PARTITIONS);
            start(csvToTopic(Rows.between(FEW_ROWS + 1, FEW_ROWS + newRows)))
                    .await()
                    .requireSuccess();
        }
        assertThat(awaitFailure(run)).contains("[CONFLICT]", "deleted and created again");
        assertThat(cluster.offsetsOf(topic.name())).isZero();

        finish(startLast(job));
        assertThat(hana.target()).containsAll(Rows.between(FEW_ROWS + 1, FEW_ROWS + newRows));
    }

    @Test
    void theTopicIsMadeAnewWhileItIsWritten() throws IOException, SQLException {
        hana.insert("ORIGIN", Rows.upTo(FEW_ROWS));
        String nothing = "SELECT * FROM ORIGIN WHERE ID = 0";
        Job job = intoTopic(hana.toWriter("kafkawriter"))
                .reader(hana.connection("querySql: ['SELECT * FROM ORIGIN', '" + nothing + "']"));

        ChildProcess run;
        try (Fault gate = hana.on(Step.EXECUTE, Pattern.quote(nothing)).stall(Hana.FOR_EVER)) {
            run = start(job);
            awaitStrike(run, gate);
            topic.delete();
            Wait.until("the topic was gone", () -> !topic.exists());
            cluster.createTopic(topic.name(), PARTITIONS);
        }
        assertThat(awaitFailure(run)).contains("[CONFLICT]", "Its rows are lost");

        finish(startLast(job));
        assertThat(copiesUpTo(FEW_ROWS)).containsOnly(1L);
    }

    @Test
    void theReaderIsKilled() throws IOException {
        hana.createTarget(true);
        start(csvToTopic(Rows.upTo(FEW_ROWS))).await().requireSuccess();

        killAt(anyOf(Moment.ofWriting(FEW_ROWS)), topicToHana());

        finish(startLast(topicToHana()));
        assertThat(hana.target()).isEqualTo(Rows.upTo(FEW_ROWS));
    }

    @Test
    void theGroupReaderIsKilled() throws IOException {
        hana.createTarget(true);
        Job job = topicToHana().reader("groupId: '" + topic.name() + "'");
        start(csvToTopic(Rows.upTo(FEW_ROWS))).await().requireSuccess();
        start(job).await().requireSuccess();
        start(csvToTopic(Rows.between(FEW_ROWS + 1, 2 * FEW_ROWS))).await().requireSuccess();
        List<Moment> moments = new ArrayList<>(Moment.ofWriting(FEW_ROWS));
        moments.add(Moment.POST_SQL);

        killAt(anyOf(moments), job);

        assertThat(cluster.offsetsOf(topic.name())).isEqualTo(FEW_ROWS);
        finish(startLast(job));
        assertThat(hana.target()).isEqualTo(Rows.upTo(2 * FEW_ROWS));
        assertThat(cluster.offsetsOf(topic.name())).isEqualTo(2 * FEW_ROWS);
    }

    /** Starts a job of five seconds, and returns at some point of its first. */
    private ChildProcess startWriting() throws IOException {
        return awaitSomeRows(startLast(paced(csvToTopic(Rows.upTo(ROWS)), ROWS / 5)), ROWS / 5);
    }

    private void killWhileWriting(Job job) throws IOException {
        kill(awaitSomeRows(start(paced(job, ROWS / 10)), ROWS / 4));
    }

    private static Job paced(Job job, int rowsPerSecond) {
        return job.rowsPerSecond(rowsPerSecond / TASKS).setting("speed: {record: " + rowsPerSecond + "}");
    }

    private ChildProcess awaitSomeRows(ChildProcess run, int most) {
        int rows = random.nextInt(1, most);
        run.runUntil(rows + " rows had arrived", () -> topic.size() >= rows);
        return run;
    }

    /**
     * Pauses another node for a moment, and gives it. Meanwhile the leader stores and passes on batches that it cannot
     * acknowledge, so after a crash the producer sends again what the topic already has.
     */
    private Node holdBackAcknowledgements(Node leader) throws IOException, InterruptedException {
        Node follower = anyOf(
                cluster.nodes().stream().filter(node -> !node.equals(leader)).toList());
        follower.pause();
        Thread.sleep(random.nextInt(400, 800));
        return follower;
    }

    private void assertOutlives(ChildProcess run, Instant struck) throws IOException {
        finish(run);
        List<Message> messages = assertEachRowOnceInOrder();
        assertThat(messages.stream()
                        .map(message -> message.timestamp().isAfter(struck))
                        .distinct())
                .as("rows that were sent before the fault, and after it")
                .hasSize(2);
    }

    private List<Message> assertEachRowOnceInOrder() {
        List<Message> messages = topic.messages();
        List<String> rows = messages.stream().map(Message::value).toList();
        assertThat(rows.size()).as("rows in the topic").isEqualTo(ROWS);
        assertThat(Rows.sorted(rows)).isEqualTo(Rows.upTo(ROWS));
        Map<String, List<Integer>> byTaskAndKey = messages.stream()
                .collect(groupingBy(
                        message -> (Rows.numberOf(message.value()) - 1) / (ROWS / TASKS) + " " + message.key(),
                        mapping(message -> Rows.numberOf(message.value()), toList())));
        assertThat(byTaskAndKey.values())
                .allSatisfy(numbers -> assertThat(numbers).isSorted());
        assertThat(messages.stream().map(Message::partition).distinct()).hasSize(PARTITIONS);
        return messages;
    }
}
