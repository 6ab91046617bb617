package datax.connectors.jdbc.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import datax.connectors.jdbc.Dialect;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.options.Json;
import datax.connectors.row.type.FieldType;
import datax.connectors.row.type.FieldType.Kind;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** What an extra bigint column of a staging table holds for each row. */
enum RowTag {
    /** A number that no other row has, by which a task finds its rows again. */
    ROW_NUMBER,
    /** A hash of the key's exact text, which keeps keys apart that the column's collation takes for equal. */
    KEY_HASH;

    static TableColumn createColumn(Dialect dialect) {
        return TableColumn.of("DATAX$TAG", dialect.types().holding(FieldType.of(Kind.LONG)), false);
    }

    /** For one task. It takes the converted values of a row's key. */
    ToLongFunction<List<Object>> createGenerator(List<TableColumn> key) {
        if (this == ROW_NUMBER) {
            // Tasks on other machines cannot agree on ranges, so each starts at a random number.
            AtomicLong nextNumber = new AtomicLong(ThreadLocalRandom.current().nextLong(Long.MAX_VALUE / 2));
            return values -> nextNumber.getAndIncrement();
        }
        return values -> {
            List<String> texts = IntStream.range(0, key.size())
                    .filter(i -> key.get(i).type().hasInexactEquality())
                    .mapToObj(i -> key.get(i).type().canonical(values.get(i).toString()))
                    .collect(toList());
            return UUID.nameUUIDFromBytes(Json.write(texts).getBytes(UTF_8)).getMostSignificantBits();
        };
    }
}
