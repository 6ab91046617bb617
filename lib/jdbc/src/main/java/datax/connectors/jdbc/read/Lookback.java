package datax.connectors.jdbc.read;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Goes back from a watermark by real time. On a local clock that may be an hour more than its digits show. */
final class Lookback {
    private Lookback() {}

    /**
     * The lowest stamp that a row can have if it was written no more than {@code lookback} before the watermark.
     *
     * @param zone that of the stamps' clock. The server does not tell its own, so null allows for every zone, which
     *     costs an extra hour of rows on a few nights of the year
     */
    static LocalDateTime from(LocalDateTime watermark, Duration lookback, @Nullable ZoneId zone) {
        Stream<ZoneId> zones = zone != null
                ? Stream.of(zone)
                : ZoneId.getAvailableZoneIds().stream().map(ZoneId::of);
        return zones.map(candidate -> inZone(watermark, lookback, candidate))
                .reduce(watermark.minus(lookback), Lookback::earlier);
    }

    private static LocalDateTime inZone(LocalDateTime watermark, Duration lookback, ZoneId zone) {
        // In the hour that the clock repeats, this is the first of the two times.
        Instant start = watermark.atZone(zone).toInstant().minus(lookback);
        LocalDateTime shown = LocalDateTime.ofInstant(start, zone);
        ZoneOffsetTransition next = zone.getRules().nextTransition(start);
        return next == null ? shown : earlier(shown, next.getDateTimeAfter());
    }

    private static LocalDateTime earlier(LocalDateTime first, LocalDateTime second) {
        return first.isAfter(second) ? second : first;
    }
}
