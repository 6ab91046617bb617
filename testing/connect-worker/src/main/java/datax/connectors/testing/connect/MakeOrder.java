package datax.connectors.testing.connect;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Date;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.data.Time;
import org.apache.kafka.connect.data.Timestamp;
import org.apache.kafka.connect.source.SourceRecord;

/** Gives the file source something typed to write: a line of id, amount and instant becomes a keyed order. */
public final class MakeOrder extends PlainTransformation<SourceRecord> {
    private static final Schema KEY =
            SchemaBuilder.struct().field("id", Schema.INT64_SCHEMA).build();
    private static final Schema CUSTOMER = SchemaBuilder.struct()
            .field("name", Schema.STRING_SCHEMA)
            .field("level", Schema.INT8_SCHEMA)
            .build();
    private static final Schema ORDER = SchemaBuilder.struct()
            .field("id", Schema.INT64_SCHEMA)
            .field("amount", Decimal.schema(2))
            .field("at", Timestamp.SCHEMA)
            .field("day", org.apache.kafka.connect.data.Date.SCHEMA)
            .field("time", Time.SCHEMA)
            .field("customer", CUSTOMER)
            .field("rates", SchemaBuilder.array(Decimal.schema(2)).build())
            .field(
                    "notes",
                    SchemaBuilder.map(Schema.INT32_SCHEMA, Schema.FLOAT64_SCHEMA)
                            .build())
            .field("remark", Schema.OPTIONAL_STRING_SCHEMA)
            .build();

    @Override
    public SourceRecord apply(SourceRecord record) {
        String[] cells = record.value().toString().split(",", -1);
        long id = Long.parseLong(cells[0]);
        BigDecimal amount = new BigDecimal(cells[1]);
        Instant at = Instant.parse(cells[2]);
        Instant midnight = at.truncatedTo(ChronoUnit.DAYS);
        Struct order = new Struct(ORDER)
                .put("id", id)
                .put("amount", amount)
                .put("at", Date.from(at))
                .put("day", Date.from(midnight))
                .put("time", Date.from(Instant.EPOCH.plus(Duration.between(midnight, at))))
                .put("customer", new Struct(CUSTOMER).put("name", "杭州").put("level", (byte) -3))
                .put("rates", List.of(amount))
                .put("notes", Map.of(1, 0.5));
        return record.newRecord(record.topic(), null, KEY, new Struct(KEY).put("id", id), ORDER, order, null);
    }
}
