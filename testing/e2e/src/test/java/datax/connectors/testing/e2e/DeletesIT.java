package datax.connectors.testing.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import datax.connectors.testing.services.Job;
import datax.connectors.testing.services.Launch;
import datax.connectors.testing.services.Outcome;
import datax.connectors.testing.services.StockDataX;
import datax.connectors.testing.services.Topic;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A delete from one topic to another, also through DataX's transformers. */
class DeletesIT extends KafkaReaderEndToEnd {
    private Topic copy;
    private Job job;

    @BeforeEach
    void fillTopic() {
        topic.create(1);
        copy = KAFKA.broker().topic(topic.name() + "-copy").create(1);
        send(List.of(
                keyed("7", "{\"id\":7,\"city\":\"Oslo\"}"),
                keyed("8", "{\"id\":8,\"city\":\"Lima\"}"),
                keyed("7", null)));
        job = toTopic(copy)
                .reader("column: ['id', 'city'], keyColumns: ['id'], tombstones: 'delete'")
                .writer("format: 'json'");
    }

    @Test
    void aDeleteGetsThroughTransformersThatKeepItsRecord() throws IOException {
        assumeTrue(host instanceof StockDataX, "Only DataX has transformers");
        succeed(transformed("""
                {name: 'dx_filter', parameter: {columnIndex: 0, paras: ['>', '10']}},
                {name: 'dx_groovy', parameter: {code: 'record.setColumn(0, new LongColumn(record.getColumn(0).asLong() * 10)); return record;'}},
                {name: 'dx_pad', parameter: {columnIndex: 1, paras: ['r', '5', '*']}}
                """));

        assertThat(messages())
                .containsExactly("70 {\"id\":70,\"city\":\"Oslo*\"}", "80 {\"id\":80,\"city\":\"Lima*\"}", "70 null");
    }

    @Test
    void aFilterOnTheKeyDropsARowWithItsDelete() throws IOException {
        assumeTrue(host instanceof StockDataX, "Only DataX has transformers");
        succeed(transformed("{name: 'dx_filter', parameter: {columnIndex: 0, paras: ['=', '7']}}"));

        assertThat(copy.values()).containsExactly("{\"id\":8,\"city\":\"Lima\"}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{name: 'dx_filter', parameter: {columnIndex: 1, paras: ['!=', 'Oslo']}}",
                "{name: 'dx_groovy', parameter: {code: 'Record made = new com.alibaba.datax.core.transport.record.DefaultRecord(); made.addColumn(record.getColumn(0)); made.addColumn(new StringColumn()); return made;'}}"
            })
    void aTransformerThatWouldLoseADeleteFailsTheJob(String transformer) throws IOException {
        assumeTrue(host instanceof StockDataX, "Only DataX has transformers");

        Outcome outcome = run(transformed(transformer));

        assertThat(outcome.output()).doesNotContain("has Exception");
        assertFailed(outcome).contains("the delete at topic " + topic.name() + " partition 0 offset 2");
        assertThat(copy.size()).isLessThan(3);
    }

    @Test
    void aWriterWithNoKeyIsRefusedAndOneWithAKeyWritesATombstone() throws IOException {
        assertFails(job.writer("keyColumns: '__none__'")).contains("the deletes would arrive as rows");
        succeed(job);

        assertThat(messages()).hasSize(3).endsWith("7 null");
    }

    /** DataX's Groovy is of 2013, and on Java 17 it starts only where it may look into the JDK. */
    @Override
    Launch launch() {
        Stream<String> opened = Stream.of("lang", "lang.invoke", "lang.reflect", "util", "math", "io")
                .map(name -> "--add-opens=java.base/java." + name + "=ALL-UNNAMED");
        return super.launch()
                .withJvmOptions(Stream.concat(Stream.of("-XX:+IgnoreUnrecognizedVMOptions"), opened)
                        .toList());
    }

    private Job transformed(String transformers) {
        return job.with("/job/content/0", "transformer: [" + transformers + "]");
    }

    private List<String> messages() {
        return copy.messages().stream()
                .map(message -> message.key() + " " + message.value())
                .toList();
    }
}
