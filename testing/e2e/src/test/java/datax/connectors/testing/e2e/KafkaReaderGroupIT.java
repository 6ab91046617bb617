package datax.connectors.testing.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.testing.services.ChildProcess;
import datax.connectors.testing.services.Job;
import datax.connectors.testing.services.Outcome;
import datax.connectors.testing.services.SecuredKafka;
import datax.connectors.testing.services.Topic;
import datax.connectors.testing.services.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.security.auth.SecurityProtocol;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.Test;

class KafkaReaderGroupIT extends KafkaReaderEndToEnd {
    @Test
    void resumesAndCommitsEveryPartitionOnEveryRun() throws Exception {
        topic.create(2);
        Job job = resuming(printValues());
        Outcome empty = succeed(job);
        assertThat(rowsOf(empty)).isEmpty();
        assertThat(empty.output()).contains("has no offsets");
        assertThat(committed()).isEqualTo(Map.of(0, 0L, 1, 0L));

        send("1", "2");
        succeed(job.setting("dryRun: true"));
        assertThat(rows(job)).containsExactly("1", "2");
        send("3");
        assertThat(rows(job)).containsExactly("3");
        assertThat(rows(job.reader("begin: 'earliest', end: 1"))).containsExactly("1");
        assertThat(committed()).isEqualTo(Map.of(0, 3L, 1, 0L));
    }

    @Test
    void neitherABeginNorASharedFileMovesAGroupPastUnreadMessages() throws Exception {
        topic.create(1);
        succeed(resuming(printValues()));
        send("1");
        for (String begin : List.of("'2999-01-01 00:00Z'", "'latest'", "1")) {
            assertFails(resuming(printValues()).reader("begin: " + begin)).contains("no later run would read");
        }

        Files.writeString(folder.resolve("client.properties"), "group.id=" + group);
        assertThat(rows(printValues().reader("propertiesFile: 'client.properties'")))
                .containsExactly("1");
        assertThat(committed()).isEqualTo(Map.of(0, 0L));
    }

    @Test
    void aGroupsProgressBelongsToTheTargetThatGotTheRows() throws Exception {
        topic.create(1);
        Topic target = KAFKA.broker().topic("to-" + topic.name());
        Job copy = resuming(fromKafka("kafkawriter"))
                .writer("bootstrapServers: '%s', topic: '%s', createTopic: {}"
                        .formatted(KAFKA.broker().address(), target.name()));
        send("1");
        succeed(resuming(printValues()));
        send("2");

        assertFails(copy).contains("stores nothing", "\"begin\": \"earliest\"");
        succeed(copy.reader("begin: 'earliest'"));
        assertThat(target.values()).containsExactly("1", "2");

        target.delete();
        Wait.until("the target was gone", () -> !target.exists());
        send("3");
        assertFails(copy).contains("would have to create", "allowNewTarget");
        target.create(1);
        assertFails(copy).contains("which is empty");
        succeed(copy.reader("allowNewTarget: true"));
        assertThat(target.values()).containsExactly("3");
    }

    @Test
    void aFailedWriterMovesNothing() throws Exception {
        topic.create(1);
        send("not a number");
        Topic target = KAFKA.broker().topic("to-" + topic.name()).create(1);

        assertFails(resuming(fromKafka("kafkawriter"))
                        .writer("bootstrapServers: '%s', topic: '%s', column: [{name: 'n', type: 'long'}]"
                                .formatted(KAFKA.broker().address(), target.name())))
                .contains("topic " + topic.name() + " partition 0 offset 0", "not a number");
        assertThat(committed()).isEmpty();
    }

    @Test
    void refusesAGroupWithLiveMembers() throws IOException {
        topic.create(1);
        Map<String, Object> settings =
                Map.of("bootstrap.servers", KAFKA.broker().address(), "group.id", group);
        try (var member = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            member.subscribe(List.of(topic.name()));
            Wait.until(
                    "the consumer had joined",
                    () -> member.poll(Duration.ofMillis(50)).isEmpty()
                            && !member.assignment().isEmpty());
            assertFails(resuming(printValues())).contains("live member");
        }
    }

    @Test
    void doesNotMoveBackWhatAnotherRunCommitted() throws Exception {
        topic.create(1);
        send(numbers(3000).toArray(String[]::new));
        ChildProcess slow = start(resuming(printValues()).rowsPerSecond(600));
        slow.runUntil("the job had fixed its range", () -> slow.output().contains("offset(s) to read"));
        send("later");
        try (Admin admin = admin()) {
            admin.alterConsumerGroupOffsets(group, Map.of(topic.partitions().get(0), new OffsetAndMetadata(3001)))
                    .all()
                    .get();
        }

        assertThat(slow.await().requireSuccess().output()).contains("Another run has moved");
        assertThat(committed()).isEqualTo(Map.of(0, 3001L));
    }

    @Test
    void namesWhatRetentionRemovedUnread() throws Exception {
        topic.create(1);
        Job job = resuming(printValues());
        send("1");
        succeed(job);
        send("2", "3", "4");
        deleteBefore(3);

        String begin = "{\"%s-0\":3}".formatted(topic.name());
        assertFails(job).contains("removed offsets 1 to 2", begin);
        assertThat(rows(job.reader("begin: " + begin))).containsExactly("4");
        assertThat(committed()).isEqualTo(Map.of(0, 4L));
    }

    @Test
    void failsWhenRetentionOvertakesTheRead() throws Exception {
        topic.create(1);
        succeed(csvToKafka(numbers(20_000)).writer("properties: {'batch.size': 500}"));
        ChildProcess slow = start(resuming(printValues())
                .reader("properties: {'max.partition.fetch.bytes': 1}")
                .rowsPerSecond(1000));
        slow.runUntil("the job had fixed its range", () -> slow.output().contains("offset(s) to read"));
        deleteBefore(19_000);

        assertFailed(slow.await()).contains("retention has removed", "to 18999");
        assertThat(committed()).isEmpty();
    }

    @Test
    void needsOnlyReadOnTheTopicAndTheGroup() throws IOException {
        topic.create(1);
        send("1");
        Job job = resuming(printValues())
                .reader("bootstrapServers: '%s', securityProtocol: 'SASL_PLAINTEXT', username: '%s', password: '%s'"
                        .formatted(
                                KAFKA.address(SecurityProtocol.SASL_PLAINTEXT),
                                SecuredKafka.USER,
                                SecuredKafka.PASSWORD));
        KAFKA.allow(ResourceType.TOPIC, topic.name(), AclOperation.READ);
        KAFKA.allow(ResourceType.GROUP, group, AclOperation.DESCRIBE);
        assertFailsPromptly(job).contains("group " + group, "Read ACL");

        KAFKA.allow(ResourceType.GROUP, group, AclOperation.READ);
        assertThat(rows(job)).containsExactly("1");
    }

    private void deleteBefore(long offset) throws Exception {
        try (Admin admin = admin()) {
            admin.deleteRecords(Map.of(topic.partitions().get(0), RecordsToDelete.beforeOffset(offset)))
                    .all()
                    .get();
        }
    }
}
