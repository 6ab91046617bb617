package datax.connectors.testing.hana.catalog;

import datax.connectors.testing.hana.type.Ticks;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.List;

/** The rows of the benchmark tables. Keys count from 1; the other values repeat, so they can be encoded once. */
public final class GeneratedRows {
    public static final String COLUMNS = "(ID BIGINT PRIMARY KEY, CUSTOMER NVARCHAR(40), CITY NVARCHAR(20),"
            + " NOTE NVARCHAR(60), QUANTITY INTEGER, AMOUNT DECIMAL(15,2), WEIGHT DOUBLE, PAID BOOLEAN,"
            + " ORDERED DATE, CHANGED TIMESTAMP)";
    public static final int PERIOD = 4096;

    private static final List<String> CITIES = List.of("Walldorf", "Zürich", "杭州", "São Paulo", "Kraków", "Leeds");
    private static final long START = Ticks.of(LocalDateTime.of(2024, 1, 1, 0, 0));

    private GeneratedRows() {}

    public static List<Object> row(long key) {
        long n = key % PERIOD;
        long changed = START + n * 76_543_210_987L;
        return List.of(
                key,
                "Customer " + (100_000 + n * 37),
                CITIES.get((int) n % CITIES.size()),
                "Deliver to gate " + n % 97 + ", dock " + n % 13,
                n % 500,
                BigDecimal.valueOf(n * 7919 + 99, 2),
                n * 0.37,
                n % 3 != 0,
                Ticks.truncate(changed, Ticks.DAY),
                changed);
    }
}
