package datax.connectors.runner.job;

import java.util.Optional;

/** The most records and bytes that may pass in a second. */
public record Speed(long records, long bytes) {
    public static final long UNLIMITED = Long.MAX_VALUE;

    static Speed read(SettingValues values, String section) {
        return new Speed(limit(values, section + ".record"), limit(values, section + ".byte"));
    }

    /** DataX's own configuration writes "no limit" as -1. */
    private static long limit(SettingValues values, String path) {
        return values.whole(path, -1, UNLIMITED).filter(limit -> limit > 0).orElse(UNLIMITED);
    }

    /** How many channels of that speed make up this one, where both have a limit of the same kind. */
    Optional<Long> channelsOf(Speed channel) {
        long channels = Math.min(ratio(records, channel.records), ratio(bytes, channel.bytes));
        return channels == UNLIMITED ? Optional.empty() : Optional.of(Math.max(1, channels));
    }

    /** The limit for each of so many senders that cannot share a throttle. */
    public Speed dividedBy(int senders) {
        return new Speed(
                records == UNLIMITED ? UNLIMITED : records / senders, bytes == UNLIMITED ? UNLIMITED : bytes / senders);
    }

    private static long ratio(long whole, long part) {
        return whole == UNLIMITED || part == UNLIMITED ? UNLIMITED : whole / part;
    }
}
