package datax.connectors.testing.demo;

import datax.connectors.testing.hana.HanaStandIn;
import datax.connectors.testing.services.Message;
import datax.connectors.testing.services.SampleTables;
import datax.connectors.testing.services.TestingKafka;
import java.util.List;

/** Prints what an ordinary client finds after a job, and fails if that is not what the job should leave. */
interface Result {
    void show(TestingKafka kafka, HanaStandIn hana);

    static Result topic(String topic) {
        return (kafka, hana) -> {
            List<Message> messages = kafka.topic(topic).messages();
            require(!messages.isEmpty(), "topic " + topic + " is empty");
            System.out.println("\nTopic " + topic + " holds " + messages.size() + " messages:");
            for (Message message : messages) {
                String key = message.key() == null ? "" : "  key " + message.key();
                System.out.println("  partition " + message.partition() + key + "  " + message.value());
            }
        };
    }

    static Result firstMessage(String topic) {
        return (kafka, hana) -> {
            List<Message> messages = kafka.topic(topic).messages();
            require(!messages.isEmpty(), "topic " + topic + " is empty");
            System.out.println("\nTopic " + topic + " holds " + messages.size() + " messages. The first:\n  "
                    + messages.get(0).value());
        };
    }

    static Result table(String table) {
        return (kafka, hana) -> {
            List<List<String>> rows = SampleTables.rows(hana, table);
            require(!rows.isEmpty(), "table " + table + " is empty");
            System.out.println("\nTable " + table + " holds " + rows.size() + " rows:");
            rows.forEach(row -> System.out.println("  " + String.join(" | ", row)));
        };
    }

    static Result equalTables(String original, String copy) {
        return (kafka, hana) -> {
            List<List<String>> columns = SampleTables.columns(hana, copy);
            List<List<String>> rows = SampleTables.rows(hana, copy);
            require(
                    columns.equals(SampleTables.columns(hana, original)),
                    "the columns of " + copy + " differ: " + columns);
            require(rows.equals(SampleTables.rows(hana, original)), "the rows of " + copy + " differ: " + rows);
            System.out.println("\nThe first row of " + copy + ":");
            for (int i = 0; i < columns.size(); i++) {
                System.out.printf(
                        "  %-15s %-13s %s%n",
                        columns.get(i).get(0),
                        columns.get(i).get(1),
                        rows.get(0).get(i));
            }
            System.out.printf(
                    "%s and %s are equal in all %d columns and %d rows.%n",
                    original, copy, columns.size(), rows.size());
        };
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalStateException("The job succeeded, but " + otherwise);
        }
    }
}
