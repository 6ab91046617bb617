package datax.connectors.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import datax.connectors.row.value.JobZone;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Paths;
import java.time.ZoneId;
import java.util.Optional;
import java.util.Properties;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells whether a job in stock DataX names its zone. DataX merges the job with conf/core.json, whose zone is GMT+8, before
 * a plugin sees either. So only the two files show where the zone came from.
 */
final class StockZone {
    private static final Pattern JOB_ARGUMENT = Pattern.compile("(?s) -job (.+?)(?= -[a-z]+ |$)");

    /** A job file need not be strict JSON, and may hold parameters outside quotes. */
    private static final Pattern SETTING = Pattern.compile(
            "column[\"']?\\s*:\\s*\\{(?:[^}$]|\\$\\{\\w*}|\\$){0,1000}?\\btimeZone[\"']?\\s*:\\s*[\"']([^\"']+)");

    private StockZone() {}

    /** {@code current} is the zone that DataX has given the JVM. */
    static JobZone find(ZoneId current, Properties system) {
        Matcher job = JOB_ARGUMENT.matcher(system.getProperty("sun.java.command", ""));
        boolean inJobFile = job.find() && zoneIn(job.group(1)).isPresent();
        // A job that comes from a URL cannot be read here. If the zone is not the host's, the job has set it.
        boolean replacesDefault = zoneIn(system.getProperty("datax.home", "") + "/conf/core.json")
                .filter(shipped -> !TimeZone.getTimeZone(shipped).toZoneId().equals(current))
                .isPresent();
        if (inJobFile || replacesDefault) {
            return JobZone.named(current);
        }
        // The JVM notes the machine's zone here when it is first asked, which DataX does before it sets its own.
        String machine = system.getProperty("user.timezone", "");
        return JobZone.byDefault(
                current,
                machine.isEmpty() ? current : TimeZone.getTimeZone(machine).toZoneId());
    }

    private static Optional<String> zoneIn(String file) {
        try {
            Matcher setting = SETTING.matcher(new String(Files.readAllBytes(Paths.get(file)), UTF_8));
            return setting.find() ? Optional.of(setting.group(1)) : Optional.empty();
        } catch (IOException | InvalidPathException e) {
            return Optional.empty();
        }
    }
}
