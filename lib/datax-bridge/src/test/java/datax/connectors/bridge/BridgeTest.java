package datax.connectors.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.alibaba.datax.common.element.LongColumn;
import com.alibaba.datax.common.element.Record;
import com.alibaba.datax.common.element.StringColumn;
import com.alibaba.datax.common.exception.DataXException;
import datax.connectors.row.Origin;
import datax.connectors.row.Row;
import datax.connectors.row.RowKind;
import datax.connectors.row.type.Field;
import datax.connectors.row.type.FieldType.Kind;
import datax.connectors.row.type.Schema;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.JobZone;
import datax.connectors.row.value.NoValue;
import datax.connectors.row.value.NumberStyle;
import datax.connectors.row.value.WallClockText;
import datax.connectors.spi.SourceInfo;
import datax.connectors.spi.TableLabel;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BridgeTest {
    private static final Map<String, Object> OURS = null;
    private static final Map<String, Object> STOCK = Map.of("path", "/out");
    private static final Origin FILE = new Origin(0, "a.csv line ", List.of(NumberStyle.COMMA));
    private static final Instant INSTANT = Instant.parse("2024-10-27T00:30:00.123456Z");

    private final TestHost host = new TestHost();

    private static Row upsert(Object... values) {
        return new Row(FILE, 7, RowKind.UPSERT, values);
    }

    private static Row delete() {
        return new Row(FILE, 8, RowKind.DELETE, new Object[] {"key", NoValue.ABSENT});
    }

    private static Object[] everyValue() throws BadValue {
        return new Object[] {
            "12.000",
            null,
            true,
            7L,
            BigInteger.TEN.pow(20),
            new BigDecimal("1.50"),
            Double.NaN,
            new byte[] {1},
            WallClockText.parse("1500-02-29"),
            WallClockText.parse("24:00:00"),
            WallClockText.parse("2024-03-31 02:30:00.1234567"),
            INSTANT,
            NoValue.EMPTY_DATE
        };
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void rowsReachOurWriterAsTheyWereSentInAnyJvm(boolean distributed) throws BadValue {
        host.parameters.put("_host", Map.of("distributed", distributed));
        host.run(OURS, upsert(everyValue()), delete());

        assertThat(TestHost.WRITTEN)
                .usingRecursiveComparison()
                .withComparatorForType(Double::compare, Double.class)
                .isEqualTo(List.of(upsert(everyValue()), delete()));
        assertThat(host.savedTarget).isEqualTo("list");
    }

    @Test
    void valuesAndTheirStylesSurviveAMoveIntoAnotherRecord() throws BadValue {
        host.transform("dx_groovy", record -> {
            Record copy = host.createRecord();
            copy.addColumn(new StringColumn("new"));
            IntStream.range(0, record.getColumnNumber())
                    .mapToObj(record::getColumn)
                    .forEach(copy::addColumn);
            return copy;
        });
        host.run(OURS, upsert(everyValue()));

        assertThat(TestHost.WRITTEN.get(0).values()).endsWith(everyValue());
        assertThat(TestHost.WRITTEN.get(0).origin().numberStyles()).startsWith(NumberStyle.PLAIN, NumberStyle.COMMA);
    }

    @Test
    void aDeleteGetsThroughATransformerThatChangesIt() {
        host.transform("dx_groovy", record -> {
            record.setColumn(0, new StringColumn(record.getColumn(0).asString() + "!"));
            record.setColumn(1, new StringColumn("masked " + record.getColumn(1).asString()));
            return record;
        });
        host.run(OURS, delete());

        assertThat(TestHost.WRITTEN.get(0).isDelete()).isTrue();
        assertThat(TestHost.WRITTEN.get(0).values()).containsExactly("key!", NoValue.ABSENT);
    }

    @Test
    void aFilterMayDropADeleteOnlyByAValueThatItHas() {
        host.transform("dx_filter", record -> record.getColumn(0).asString().equals("key") ? null : record);
        host.run(OURS, delete());
        assertThat(TestHost.WRITTEN).isEmpty();

        host.transform("dx_filter", record -> record.getColumn(1).asString() == null ? null : record);
        assertThatThrownBy(() -> host.run(OURS))
                .hasMessageContainingAll("the delete at a.csv line 8", "a filter dropped it");
    }

    @Test
    void aScriptMayNotReplaceADelete() {
        host.transform("dx_groovy", record -> host.createRecord());

        assertThatThrownBy(() -> host.run(OURS, delete())).hasMessageContaining("a new record was made");
        assertThat(host.savedTarget).isNull();
    }

    @Test
    void whatAScriptMakesOfAnAbsentValueIsAbsentAndReplacesNoOther() {
        host.transform("dx_groovy", record -> {
            record.addColumn(new StringColumn(record.getColumn(1).asString() + "-"));
            return record;
        });
        host.run(OURS, upsert("key", NoValue.ABSENT));
        assertThat(TestHost.WRITTEN.get(0).values()).containsExactly("key", NoValue.ABSENT, NoValue.ABSENT);

        TestHost other = new TestHost();
        other.transform("dx_groovy", record -> {
            record.setColumn(
                    0,
                    new StringColumn(
                            record.getColumn(1).asString() + record.getColumn(0).asString()));
            return record;
        });
        assertThatThrownBy(() -> other.run(OURS, delete())).hasMessageContaining("had read a column outside its key");
    }

    @Test
    void aScriptMayGiveADeleteAKeyFromWhatItHas() {
        host.transform("dx_groovy", record -> {
            record.setColumn(1, record.getColumn(0));
            return record;
        });
        host.run(OURS, delete());

        assertThat(TestHost.WRITTEN.get(0).values()).containsExactly("key", "key");
    }

    @Test
    void aFilterMayNotDropADeleteByWhatOnlyItsOwnMessageHas() {
        host.tables = List.of(host.tables.get(0).withUnsharedByDeletes(Set.of(0)));
        host.transform("dx_filter", record -> record.getColumn(0).asString().equals("key") ? null : record);

        assertThatThrownBy(() -> host.run(OURS, delete())).hasMessageContaining("a filter dropped it");
    }

    @Test
    void aTransformerSeesAnInstantInTheJobsZone() {
        host.parameters.put("timeZone", "Asia/Kathmandu");
        host.transform("dx_groovy", record -> {
            record.addColumn(new StringColumn(record.getColumn(0).asString()));
            return record;
        });
        host.run(OURS, upsert(INSTANT));

        assertThat(TestHost.WRITTEN.get(0).values()).containsExactly(INSTANT, "2024-10-27 06:15:00.123456");
    }

    @Test
    void aStockReadersDateBecomesAnInstantOnlyInDataXsOwnZone() {
        SourceInfo stock = StockReader.sourceOf("mongodbreader", Map.of());
        stock.requireConvertible(0, Kind.TIMESTAMPTZ, JobZone.named(ZoneId.systemDefault()));

        assertThatThrownBy(() -> stock.requireConvertible(0, Kind.TIMESTAMPTZ, JobZone.named(ZoneOffset.of("+01:23"))))
                .hasMessageContaining("common.column.timeZone");
    }

    @Test
    void aStockWriterGetsOrdinaryColumnsAndInstantsInTheJobsZone() throws BadValue {
        host.parameters.put("timeZone", "Asia/Kathmandu");
        host.tables = List.of(host.tables.get(0).withStockKinds(List.of(Kind.STRING, Kind.INT)));
        Map<String, Object> writer = new HashMap<>(STOCK);
        writer.put("emptyAsNull", true);
        host.run(writer, upsert(everyValue()));

        assertThat(host.channel.get(0).getColumn(1)).isInstanceOf(LongColumn.class);
        assertThat(host.channel.get(0).toString().replace("\"", ""))
                .isEqualTo(
                        "[12.000,null,true,7,100000000000000000000,1.50,NaN,\\u0001,1500-02-29,24:00:00,2024-03-31 02:30:00.1234567,2024-10-27 06:15:00.123456,null]");
    }

    @Test
    void aStockWriterIsRefusedDeletes() {
        host.tables = List.of(host.tables.get(0).with(SourceInfo.Trait.DELETES, true));

        assertThatThrownBy(() -> host.run(STOCK, delete()))
                .isInstanceOfSatisfying(
                        DataXException.class,
                        failure -> assertThat(failure.getErrorCode().getCode()).isEqualTo("OPTION"));
        assertThat(host.channel).isEmpty();
    }

    @Test
    void aBadRecordFailsTheJobUnlessItHasAnErrorLimit(@TempDir Path folder) {
        assertThatThrownBy(() -> host.run(OURS, upsert("bad")))
                .hasMessage("Bad record at a.csv line 7: it is bad. To skip bad records, set job.setting.errorLimit.");

        TestHost tolerant = new TestHost();
        tolerant.job.put("setting", Map.of("errorLimit", Map.of("record", 9)));
        tolerant.parameters.put("rejectFile", folder.resolve("rejects").toString());
        tolerant.tables =
                List.of(SourceInfo.of(Schema.of(List.of(Field.of("ID", null))).withKey(List.of(0))));
        tolerant.run(
                OURS,
                upsert("x".repeat(2000)),
                new Row(Origin.ofTable(0), 1, RowKind.UPSERT, new Object[] {"bad"}),
                upsert("good"));

        assertThat(TestHost.WRITTEN).hasSize(1);
        assertThat(tolerant.dirty)
                .satisfiesExactly(
                        large -> assertThat(large)
                                .contains("byteCapacity is 1000")
                                .hasSizeLessThan(300),
                        keyed -> assertThat(keyed).startsWith("Bad record at key ID=\"bad\""));
        assertThat(folder.resolve("rejects")).content().hasLineCount(2).contains("x".repeat(2000));
    }

    @Test
    void aRecordThatAnotherPluginDropsFailsTheJob() {
        host.dirty.add("by a transformer");

        assertThatThrownBy(() -> host.run(STOCK)).hasMessageContaining("1 record(s) were dropped");
    }

    @Test
    void eachOfSeveralTablesIsCountedAndNamedInItsBadRecords() {
        TestHost tolerant = new TestHost();
        tolerant.job.put("setting", Map.of("errorLimit", Map.of("record", 5)));
        tolerant.tables = Stream.of("A", "B", "C")
                .map(name -> SourceInfo.of(
                                Schema.of(List.of(Field.of("K" + name, null))).withKey(List.of(0)))
                        .labelled(TableLabel.titled(name)))
                .toList();

        tolerant.run(null, inTable(1, "bad"), inTable(0, "x"), inTable(1, "y"));

        assertThat(TestHost.WRITTEN).map(row -> row.origin().table()).containsExactly(0, 1);
        assertThat(tolerant.dirty).singleElement().asString().startsWith("Bad record at B, key KB=\"bad\"");
        assertThat(tolerant.counters)
                .isEqualTo(Map.of("table.read:A", 1L, "table.read:B", 2L, "table.read:C", 0L, "table.bad:B", 1L));
    }

    @Test
    void severalTablesGoNeitherToAStockWriterNorThroughATransformer() {
        host.tables = Collections.nCopies(2, host.tables.get(0));

        assertThatThrownBy(() -> host.run(Map.of("table", "T"))).hasMessageContaining("would mix their rows");
        host.transform("dx_filter", record -> record);
        assertThatThrownBy(() -> host.run(null)).hasMessageContaining("the job has several tables");
    }

    private static Row inTable(int table, String key) {
        return new Row(Origin.ofTable(table), 1, RowKind.UPSERT, new Object[] {key});
    }
}
