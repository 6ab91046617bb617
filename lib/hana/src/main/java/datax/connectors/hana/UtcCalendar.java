package datax.connectors.hana;

import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.WallClock;
import java.time.LocalDate;
import java.time.Month;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;

/**
 * A calendar in UTC that is quick to turn an ordinary date and time into milliseconds. The driver asks for that with each
 * value that it reads, and the JDK's own way also works out the week and all other fields.
 */
final class UtcCalendar extends GregorianCalendar {
    private static final int FIRST_GREGORIAN_YEAR = 1583;
    private static final int LAST_YEAR = 9999;

    /** 1970-01-01, where day 1 is the first of March in the year 0. */
    private static final int DAY_NUMBER_OF_EPOCH = 719_469;

    /** These could overrule the day of the month, the hour of the day or the zone. */
    private static final int[] RIVAL_FIELDS = {
        WEEK_OF_YEAR,
        WEEK_OF_MONTH,
        DAY_OF_YEAR,
        DAY_OF_WEEK,
        DAY_OF_WEEK_IN_MONTH,
        AM_PM,
        HOUR,
        ZONE_OFFSET,
        DST_OFFSET
    };

    // The date that computeTime converted last.
    private long lastEpochDay;
    private int lastYear = 1970;
    private int lastMonth = 1;
    private int lastDay = 1;

    UtcCalendar() {
        super(TimeZone.getTimeZone("UTC"), Locale.ROOT);
    }

    /** For a day of the Gregorian calendar. It is quick for the date that {@link #computeTime} converted last. */
    WallClock dateOf(long epochDay) throws BadValue {
        return epochDay == lastEpochDay
                ? WallClock.date(lastYear, lastMonth, lastDay)
                : WallClock.of(LocalDate.ofEpochDay(epochDay));
    }

    @Override
    protected void computeTime() {
        if (!hasOrdinaryFields()) {
            super.computeTime();
            return;
        }
        lastYear = fields[YEAR];
        lastMonth = fields[MONTH] + 1;
        lastDay = fields[DAY_OF_MONTH];
        lastEpochDay = epochDayOf(lastYear, lastMonth, lastDay);
        long second = ((lastEpochDay * 24 + fields[HOUR_OF_DAY]) * 60 + fields[MINUTE]) * 60 + fields[SECOND];
        time = second * 1000 + fields[MILLISECOND];
        // The others are computed when they are needed.
        areFieldsSet = true;
    }

    /**
     * It is quicker than {@link LocalDate}, which would check the fields again. A year that starts in March has its leap day
     * last, and 153 days in every five months.
     */
    private static int epochDayOf(int year, int month, int day) {
        int years = month > 2 ? year : year - 1;
        int months = month > 2 ? month - 3 : month + 9;
        return years * 365 + years / 4 - years / 100 + years / 400 + (months * 153 + 2) / 5 + day - DAY_NUMBER_OF_EPOCH;
    }

    /** A field that is not set is zero. */
    private boolean hasOrdinaryFields() {
        for (int field : RIVAL_FIELDS) {
            if (isSet(field)) {
                return false;
            }
        }
        return (!isSet(ERA) || fields[ERA] == AD)
                && isWithin(YEAR, FIRST_GREGORIAN_YEAR, LAST_YEAR)
                && isWithin(MONTH, JANUARY, DECEMBER)
                && isWithin(DAY_OF_MONTH, 1, Month.of(fields[MONTH] + 1).minLength())
                && isWithin(HOUR_OF_DAY, 0, 23)
                && isWithin(MINUTE, 0, 59)
                && isWithin(SECOND, 0, 59)
                && isWithin(MILLISECOND, 0, 999);
    }

    private boolean isWithin(int field, int least, int most) {
        return fields[field] >= least && fields[field] <= most;
    }
}
