package datax.connectors.runner.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * All that a job file says outside its reader and writer.
 *
 * @param capacity the records that may wait in a channel
 * @param byteCapacity the bytes that may wait in a channel, and so the size of the largest record
 * @param bufferSize the records that cross a channel together
 */
public record Settings(
        int channels,
        Speed jobSpeed,
        Speed channelSpeed,
        int capacity,
        long byteCapacity,
        int bufferSize,
        ErrorLimit errorLimit,
        boolean dryRun,
        Optional<ZoneId> timeZone) {
    private static final long MAX_CHANNELS = 1024;

    /** More than this in a channel makes no job faster. */
    private static final long MAX_CHANNEL_MEMORY = 4 << 20;

    /** Every young collection copies the rows that wait, so all channels together get a small part of the heap. */
    private static final long MEMORY_OF_ALL_CHANNELS = Runtime.getRuntime().maxMemory() / 32;

    /** These tune DataX's own scheduler and reports, and have no bearing on what a job does. */
    private static final List<String> HARMLESS = List.of(
            "core.container.job.sleepInterval",
            "core.container.job.reportInterval",
            "core.container.taskGroup",
            "core.container.trace",
            "core.dataXServer",
            "core.statistics.collector.plugin.maxDirtyNumber",
            "core.transport.channel.flowControlInterval");

    /** Jobs may repeat these defaults of DataX, but not change them. */
    private static final Map<String, String> FIXED = new TreeMap<>(Map.of(
            "common.column.dateFormat", "yyyy-MM-dd",
            "common.column.timeFormat", "HH:mm:ss",
            "common.column.datetimeFormat", "yyyy-MM-dd HH:mm:ss"));

    static Settings read(SettingValues values) {
        HARMLESS.forEach(values::ignore);
        FIXED.forEach((path, only) -> values.parsed(path, only, text -> text.equals(only) ? text : null));
        values.parsed(
                "common.column.encoding", "UTF-8", name -> Charset.forName(name).equals(UTF_8) ? name : null);

        Speed jobSpeed = Speed.read(values, "job.setting.speed");
        Speed channelSpeed = Speed.read(values, "core.transport.channel.speed");
        long channels =
                values.whole("job.setting.speed.channel", 1, MAX_CHANNELS).orElse(1L);
        return new Settings(
                (int) Math.min(MAX_CHANNELS, jobSpeed.channelsOf(channelSpeed).orElse(channels)),
                jobSpeed,
                channelSpeed,
                size(values, "core.transport.channel.capacity", 4096),
                size(values, "core.transport.channel.byteCapacity", 64 << 20),
                size(values, "core.transport.exchanger.bufferSize", 512),
                new ErrorLimit(values),
                values.flag("job.setting.dryRun").orElse(false),
                values.parsed("common.column.timeZone", "a zone such as Asia/Shanghai or GMT+8", ZoneId::of));
    }

    /** The bytes of the heap that the records waiting in one channel may take. */
    public long channelMemory() {
        return Math.min(MEMORY_OF_ALL_CHANNELS / channels, Math.min(byteCapacity, MAX_CHANNEL_MEMORY));
    }

    private static int size(SettingValues values, String path, int standard) {
        return values.whole(path, 1, Integer.MAX_VALUE).map(Long::intValue).orElse(standard);
    }
}
