package datax.connectors.row.value;

import datax.connectors.error.ErrorCode;
import java.io.Serializable;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The job's one time zone, which matters only where a wall-clock time meets an instant. A zone that the job names is
 * taken as it is. A default is used only where it can neither change the result from host to host, nor merge two times.
 */
public final class JobZone implements Serializable {
    /** For times that do not depend on the job. It is never logged. */
    public static final JobZone UTC = new JobZone(ZoneOffset.UTC, null, true);

    private static final Logger LOG = LoggerFactory.getLogger(JobZone.class);
    private static final String ADVICE = "Give the reader or the writer a zone, as in \"timeZone\": \"UTC\"";

    private final ZoneId zone;

    /** Null where the job names its zone. */
    private final @Nullable ZoneId machine;

    private boolean checked;

    private JobZone(ZoneId zone, @Nullable ZoneId machine, boolean checked) {
        this.zone = zone;
        this.machine = machine;
        this.checked = checked;
    }

    public static JobZone named(ZoneId zone) {
        return new JobZone(zone, null, false);
    }

    /** For a job that names no zone. Stock DataX has a default of its own, whatever the machine's zone is. */
    public static JobZone byDefault(ZoneId host, ZoneId machine) {
        return new JobZone(host, machine, false);
    }

    public boolean isNamed() {
        return machine == null;
    }

    /** The offset of a zone that the job names, if it is the same on every date. */
    public Optional<ZoneOffset> getFixedOffset() {
        ZoneId normalized = zone.normalized();
        return isNamed() && normalized instanceof ZoneOffset ? Optional.of((ZoneOffset) normalized) : Optional.empty();
    }

    public boolean isZoneOfJvm() {
        return zone.normalized().equals(ZoneId.systemDefault().normalized());
    }

    /** For a job that needs its zone: fails where the host's clock and the machine's differ in this summer or winter. */
    public void requireUsable() {
        if (checked) {
            return;
        }
        Year year = Year.now(ZoneOffset.UTC);
        for (Month month : Arrays.asList(Month.JANUARY, Month.JULY)) {
            if (differsOnMachine(year.atMonth(month).atDay(1).atStartOfDay().toInstant(ZoneOffset.UTC))) {
                throw ErrorCode.OPTION.error(
                        "timeZone: the job converts between instants and wall-clock times, and names no zone. The default of this DataX is "
                                + zone + ", and this machine's zone is " + machine
                                + ", so the result would depend on where the job runs. " + ADVICE + ".");
            }
        }
        checked = true;
        LOG.info(
                "Wall-clock times are taken to be in time zone {} ({}).",
                zone,
                isNamed() ? "named by the job" : "the default; set timeZone to change it");
    }

    public WallClock wallClock(Instant instant) throws BadValue {
        requireUsable();
        LocalDateTime time = LocalDateTime.ofInstant(instant, zone);
        if (!isNamed()) {
            requireOneMeaning(time, instant, instant);
        }
        return WallClock.of(time);
    }

    /** In a named zone, the hour that daylight saving repeats gives the earlier instant, and the one it skips an hour later. */
    public Instant instant(WallClock value) throws BadValue {
        LocalDateTime time = value.toLocalDateTime();
        requireUsable();
        Instant instant = time.atZone(zone).toInstant();
        if (!isNamed()) {
            requireOneMeaning(time, instant, value);
        }
        return instant;
    }

    private void requireOneMeaning(LocalDateTime time, Instant instant, Object given) throws BadValue {
        if (differsOnMachine(instant)) {
            throw new BadValue(
                            Values.text(given),
                            "means different times in DataX's zone " + zone + " and in this machine's zone " + machine
                                    + ". " + ADVICE)
                    .needingOption();
        }
        ZoneOffsetTransition change = zone.getRules().getTransition(time);
        if (change != null) {
            throw new BadValue(
                            Values.text(given),
                            "lies in the hour that the default time zone " + zone
                                    + (change.isGap() ? " skips" : " repeats")
                                    + ", so two different times would become one. " + ADVICE
                                    + ". To accept that, set timeZone to "
                                    + zone)
                    .needingOption();
        }
    }

    private boolean differsOnMachine(Instant instant) {
        return machine != null
                && !machine.getRules().getOffset(instant).equals(zone.getRules().getOffset(instant));
    }
}
