package datax.connectors.testing.benchmark;

import datax.connectors.testing.services.LocalRunner;
import datax.connectors.testing.services.Topic;
import java.io.IOException;
import java.util.List;

/** All that the benchmark compares. Unless a label says otherwise, our jobs run in datax-run with a heap of 256 MB. */
final class Comparisons {
    private static final String TEXT = "format: 'text', fieldDelimiter: ','";
    private static final String JSON = "format: 'json', column: " + SampleRows.COLUMNS;
    private static final Shape TEN_ROWS = new Shape(10, 1, 1, 4, 1);

    static final List<Comparison> ALL = List.of(
            new Comparison(
                            "text",
                            new Contender(
                                    "CSV to Kafka as text",
                                    bench -> bench.kafka().run(bench.csv().writer(TEXT))),
                            new Contender(
                                    "A bare producer, with the same bytes",
                                    bench -> bench.kafka().bareProducer(bench.input())),
                            new Contender(
                                    "Kafka Connect's file source",
                                    bench -> bench.kafka().connect(bench.input())),
                            new Contender("kcat -P", bench -> bench.kafka().kcat(bench.input())))
                    .ratio(0, "at most 1.25", 1)
                    .ratio(0, "at most 0.6", 2)
                    .ratio(0, "at most 1.7", 3),
            new Comparison(
                            "json",
                            new Contender(
                                    "CSV to Kafka as typed JSON",
                                    bench -> bench.kafka().run(bench.csv().writer(JSON))),
                            new Contender(
                                    "A bare producer, with the same bytes",
                                    bench -> bench.kafka()
                                            .bareProducerLike(
                                                    "json", bench.csv().writer(JSON))))
                    .ratio(0, "at most 1.35", 1),
            new Comparison(
                            "avro",
                            new Contender(
                                    "CSV to Kafka as Avro",
                                    bench -> bench.avro().write()),
                            new Contender(
                                    "A bare producer, with the same bytes",
                                    bench -> bench.avro().writeWithBareProducer()),
                            new Contender(
                                    "Those messages to a silent streamwriter",
                                    bench -> bench.avro().read()),
                            new Contender(
                                    "A bare consumer that counts them",
                                    bench -> bench.avro().readWithBareConsumer()))
                    .ratio(0, "", 1)
                    .ratio(2, "", 3),
            new Comparison(
                            "unordered",
                            new Contender(
                                    "One large file to a silent streamwriter, on two channels",
                                    bench -> bench.readLargeFile(2)),
                            new Contender("The same on one channel", bench -> bench.readLargeFile(1)))
                    .ratio(0, "at most 0.75", 1),
            new Comparison(
                            "datax",
                            new Contender(
                                    "Stock DataX, txtfilereader to a silent streamwriter",
                                    bench -> bench.dataX().toNowhere()),
                            new Contender(
                                    "Stock DataX, txtfilereader to kafkawriter",
                                    bench -> bench.dataX().toKafka("txtfilereader")),
                            new Contender(
                                    "Stock DataX, csvreader to kafkawriter",
                                    bench -> bench.dataX().toKafka("csvreader")),
                            new Contender(
                                    "Stock DataX, txtfilereader to a bare writer of one fixed line",
                                    bench -> bench.dataX().toBareWriter()),
                            new Contender(
                                    "C, with a longer channel and the parallel collector",
                                    bench -> bench.dataX().toKafkaTuned()))
                    .ratio(1, "at most 1.3", 0)
                    .ratio(1, "at most 1.05", 3)
                    .ratio(2, "below 1", 1)
                    .ratio(3, "", 0)
                    .ratio(4, "", 2),
            new Comparison(
                            "kafkareader",
                            new Contender(
                                    "JSON messages to a silent streamwriter",
                                    bench -> bench.kafka()
                                            .readBack("json", bench.csv().writer(JSON), 1)),
                            new Contender(
                                    "A bare consumer that counts them",
                                    bench -> bench.kafka()
                                            .bareConsumer(
                                                    bench.kafka()
                                                            .filled(
                                                                    "json",
                                                                    bench.csv().writer(JSON)),
                                                    bench.rows())),
                            new Contender(
                                    "A, from 32 partitions on 32 channels",
                                    bench -> bench.kafka()
                                            .readBack("json", bench.csv().writer(JSON), Bench.MANY_CHANNELS)),
                            new Contender(
                                    "As many bytes of debezium-json with schemas",
                                    bench -> bench.kafka().readDebeziumEvents(debeziumTopic(bench))),
                            new Contender(
                                    "A bare consumer that counts those events",
                                    bench -> bench.kafka().countDebeziumEvents(debeziumTopic(bench))))
                    .ratio(0, "at most 1.8", 1)
                    .ratio(2, "", 0)
                    .ratio(3, "at most 1", 0)
                    .ratio(3, "", 4),
            new Comparison(
                            "hanareader",
                            new Contender(
                                    "hanareader to a silent streamwriter",
                                    bench -> bench.largeHana().readWithPlugin(1)),
                            new Contender(
                                    "A bare JDBC loop",
                                    bench -> bench.largeHana().readWithBareJdbc()),
                            new Contender("A, as 32 queries on 32 channels", Bench::largeHanaOnManyChannels))
                    .ratio(0, "at most 1.15", 1)
                    .ratio(2, "", 0),
            new Comparison(
                            "hana-kafka",
                            new Contender(
                                    "hanareader to Kafka as keyed JSON",
                                    bench -> bench.kafka().run(bench.hana().toKafka())),
                            new Contender(
                                    "A bare JDBC loop", bench -> bench.hana().readWithBareJdbc()),
                            new Contender(
                                    "A bare producer, with the same bytes",
                                    bench -> bench.kafka()
                                            .bareProducerLike(
                                                    "hana", bench.hana().toKafka())))
                    .ratio(0, "at most 1.3", 1, 2),
            new Comparison(
                            "hanawriter",
                            new Contender(
                                    "csvreader to hanawriter",
                                    bench -> bench.load().withPlugin(1)),
                            new Contender(
                                    "A bare JDBC batch loop",
                                    bench -> bench.load().withBareJdbc()),
                            new Contender(
                                    "A, with one bad row in 10,000",
                                    bench -> bench.load().withBadRows()),
                            new Contender(
                                    "A, as 32 files on 32 channels",
                                    bench -> bench.load().withPlugin(Bench.MANY_CHANNELS)))
                    .ratio(0, "at most 1.3", 1)
                    .ratio(2, "at most 2", 0)
                    .ratio(3, "", 0),
            new Comparison(
                            "postgresql-load",
                            new Contender(
                                    "csvreader to jdbcwriter",
                                    bench -> bench.postgres().withPlugin()),
                            new Contender(
                                    "psql's \\copy", bench -> bench.postgres().withPsql()))
                    .ratio(0, "at most 1.5", 1),
            new Comparison(
                            "postgresql-copy",
                            new Contender(
                                    "Stock DataX, jdbcreader to jdbcwriter",
                                    bench -> bench.postgres().copyInDataX("jdbc")),
                            new Contender(
                                    "Stock DataX, postgresqlreader to postgresqlwriter",
                                    bench -> bench.postgres().copyInDataX("postgresql")))
                    .ratio(0, "at most 0.5", 1),
            new Comparison(
                            "postgresql-kafka",
                            new Contender(
                                    "jdbcreader to Kafka as keyed JSON",
                                    bench -> bench.kafka().run(bench.postgres().toKafka())),
                            new Contender(
                                    "A bare JDBC loop",
                                    bench -> bench.postgres().readWithBareJdbc()),
                            new Contender(
                                    "A bare producer, with the same bytes",
                                    bench -> bench.kafka()
                                            .bareProducerLike(
                                                    "postgresql",
                                                    bench.postgres().toKafka())))
                    .ratio(0, "", 1, 2),
            new Comparison(
                            "tables",
                            new Contender(
                                    "200 tables of 1,000 rows and 10 columns, PostgreSQL to PostgreSQL",
                                    bench -> bench.schemas().copy(200, 1000, 10)),
                            new Contender(
                                    "One such table of 200,000 rows",
                                    bench -> bench.schemas().copy(1, 200_000, 10)),
                            new Contender(
                                    "2,000 tables of 100 rows and 50 columns",
                                    bench -> bench.schemas().copy(2000, 100, 50)),
                            new Contender(
                                    "200 such tables", bench -> bench.schemas().copy(200, 100, 50)))
                    .ratio(0, "at most 3", 1)
                    .ratio(2, "at most 12", 3),
            new Comparison(
                            "compare",
                            new Contender(
                                    "A compare run into PostgreSQL, with 1% of the rows changed",
                                    bench -> bench.compare().follow()),
                            new Contender(
                                    "The source to a silent streamwriter",
                                    bench -> bench.compare().read("source")),
                            new Contender(
                                    "The copy to a silent streamwriter",
                                    bench -> bench.compare().read("copy")),
                            new Contender("--verify", bench -> bench.compare().verify()))
                    .ratio(0, "at most 1.6", 1)
                    .ratio(3, "at most 1.5", 1, 2),
            Comparison.withBaseline(
                    "baseline",
                    new Contender(
                            "CSV to Kafka as text",
                            bench -> bench.kafka().run(bench.csv().writer(TEXT))),
                    new Contender(
                            "CSV to Kafka as typed JSON",
                            bench -> bench.kafka().run(bench.csv().writer(JSON))),
                    new Contender(
                            "JSON messages to a silent streamwriter",
                            bench -> bench.kafka().readBack("json", bench.csv().writer(JSON), 1)),
                    new Contender("Ten rows from CSV to Kafka", bench -> bench.scaled(TEN_ROWS))),
            Comparison.withBaseline(
                    "baseline-databases",
                    new Contender(
                            "hanareader to a silent streamwriter",
                            bench -> bench.hana().readWithPlugin(1)),
                    new Contender(
                            "hanareader to Kafka as keyed JSON",
                            bench -> bench.kafka().run(bench.hana().toKafka())),
                    new Contender(
                            "csvreader to hanawriter", bench -> bench.load().withPlugin(1)),
                    new Contender(
                            "csvreader to jdbcwriter", bench -> bench.postgres().withPlugin()),
                    new Contender(
                            "jdbcreader to Kafka as keyed JSON",
                            bench -> bench.kafka().run(bench.postgres().toKafka())),
                    new Contender(
                            "200 tables of 1,000 rows", bench -> bench.schemas().copy(200, 1000, 10)),
                    new Contender(
                            "A compare run into PostgreSQL",
                            bench -> bench.compare().follow()),
                    new Contender("--verify", bench -> bench.compare().verify())),
            new Comparison(
                            "start",
                            new Contender("Ten rows from CSV to Kafka", bench -> bench.scaled(TEN_ROWS)),
                            new Contender(
                                    "Without the runner's class archive",
                                    bench -> bench.scaled(TEN_ROWS, "-Xshare:auto")),
                            new Contender(
                                    "With an archive of this very job", bench -> bench.withClassArchive(TEN_ROWS)))
                    .ratio(0, "", 1)
                    .ratio(2, "", 1),
            new Comparison(
                            "scale",
                            new Contender(
                                    "A tenth of the rows",
                                    bench -> bench.scaled(new Shape(bench.rows() / 10, 1, 1, 4, 1))),
                            new Contender("All rows", bench -> bench.scaled(new Shape(bench.rows(), 1, 1, 4, 1))),
                            new Contender(
                                    "A, with ten times the columns",
                                    bench -> bench.scaled(new Shape(bench.rows() / 10, 10, 1, 4, 1))),
                            new Contender(
                                    "B, in 1,000 files", bench -> bench.scaled(new Shape(bench.rows(), 1, 1000, 4, 1))),
                            new Contender(
                                    "B, to 200 partitions",
                                    bench -> bench.scaled(new Shape(bench.rows(), 1, 1, 200, 1))),
                            new Contender(
                                    "D, on 32 channels",
                                    bench -> bench.scaled(new Shape(bench.rows(), 1, 1000, 4, 32))))
                    .ratio(1, "at most 10", 0)
                    .ratio(2, "at most 10", 0)
                    .ratio(3, "at most 1.3", 1)
                    .ratio(4, "", 1)
                    .ratio(5, "", 1),
            new Comparison(
                    "lobs",
                    new Contender(
                            "20 MB LOBs to Kafka as JSON",
                            bench -> bench.lobs().toKafka(new LocalRunner(), bench.kafka())),
                    new Contender(
                            "The same in stock DataX",
                            bench -> bench.lobs().toKafka(bench.dataX().host(), bench.kafka())),
                    new Contender(
                            "20 MB LOBs to hanawriter", bench -> bench.lobs().toHana())),
            new Comparison(
                            "link",
                            new Contender("CSV to Kafka as text, 20 ms away", bench -> bench.overLink("")),
                            new Contender(
                                    "With the client's batch.size and linger.ms",
                                    bench -> bench.overLink("'batch.size': 16384, 'linger.ms': 0")),
                            new Contender("With lz4", bench -> bench.overLink("'compression.type': 'lz4'")))
                    .ratio(1, "", 0)
                    .ratio(2, "", 0),
            new Comparison(
                            "hana-link",
                            new Contender(
                                    "hanareader, 20 ms away",
                                    bench -> bench.smallHana().readOverLink("")),
                            new Contender(
                                    "With a fetchSize of 1,024",
                                    bench -> bench.smallHana().readOverLink("fetchSize: 1024")),
                            new Contender(
                                    "hanawriter, 20 ms away",
                                    bench -> bench.smallLoad().overLink("")),
                            new Contender(
                                    "With a batchSize of 2,048",
                                    bench -> bench.smallLoad().overLink("batchSize: 2048")),
                            new Contender(
                                    "C on the baseline",
                                    bench -> bench.onBaseline(
                                            same -> same.smallLoad().overLink(""))))
                    .ratio(1, "", 0)
                    .ratio(2, "at most 0.7 beside 0.1.0", 4)
                    .ratio(3, "", 2));

    private Comparisons() {}

    private static Topic debeziumTopic(Bench bench) throws IOException {
        return bench.kafka().debeziumEventsLike("json", bench.csv().writer(JSON), bench.input());
    }
}
