package datax.connectors.hana;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.WallClock;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.TimeZone;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class UtcCalendarTest {
    private static final long MILLIS_PER_DAY = 86_400_000;

    @Test
    void countsAsTheJdkDoesWhateverFieldsAreSet() throws BadValue {
        Random random = new Random(1582);
        UtcCalendar quick = new UtcCalendar();
        Calendar plain = new GregorianCalendar(TimeZone.getTimeZone("UTC"), Locale.ROOT);
        for (int round = 0; round < 50_000; round++) {
            List<Consumer<Calendar>> steps = new ArrayList<>();
            if (random.nextInt(8) > 0) {
                steps.add(Calendar::clear);
            }
            int year = random.nextBoolean() ? random.nextInt(1580, 1586) : random.nextInt(1, 10_002);
            int month = random.nextInt(-1, 13);
            int day = random.nextInt(0, 33);
            steps.add(calendar -> calendar.set(year, month, day));
            for (int more = random.nextInt(5); more > 0; more--) {
                int field = random.nextInt(4) > 0
                        ? random.nextInt(Calendar.HOUR_OF_DAY, Calendar.ZONE_OFFSET)
                        : random.nextInt(Calendar.FIELD_COUNT);
                int value = field == Calendar.ERA ? random.nextInt(2) : random.nextInt(61);
                steps.add(calendar -> calendar.set(field, value));
            }
            steps.forEach(step -> List.of(quick, plain).forEach(step));

            assertThat(quick.getTimeInMillis()).as("round %d", round).isEqualTo(plain.getTimeInMillis());
            long epochDay = Math.floorDiv(plain.getTimeInMillis(), MILLIS_PER_DAY);
            LocalDate date = LocalDate.ofEpochDay(epochDay);
            if (date.getYear() >= 1 && date.getYear() <= 9999) {
                assertThat(quick.dateOf(epochDay)).isEqualTo(WallClock.of(date));
            }
            if (random.nextInt(4) == 0) {
                assertThat(quick.get(Calendar.DAY_OF_MONTH)).isEqualTo(plain.get(Calendar.DAY_OF_MONTH));
            }
        }
    }
}
