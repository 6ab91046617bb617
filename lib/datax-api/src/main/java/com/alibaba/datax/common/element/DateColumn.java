package com.alibaba.datax.common.element;

import java.text.SimpleDateFormat;
import java.util.Date;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A wall-clock value. The raw data is its epoch milliseconds in the JVM's default zone. */
public class DateColumn extends Column {
    public enum DateType {
        DATE,
        TIME,
        DATETIME
    }

    private DateType subType = DateType.DATETIME;

    public DateColumn(@Nullable Long epochMillis) {
        super(epochMillis, Type.DATE, epochMillis == null ? 0 : Long.BYTES);
    }

    public DateType getSubType() {
        return subType;
    }

    public void setSubType(DateType subType) {
        this.subType = subType;
    }

    public @Nullable Long asLong() {
        return (Long) getRawData();
    }

    @SuppressWarnings("JavaUtilDate")
    public @Nullable Date asDate() {
        Long epochMillis = (Long) getRawData();
        return epochMillis == null ? null : new Date(epochMillis);
    }

    @Override
    public @Nullable String asString() {
        Object epochMillis = getRawData();
        return epochMillis == null ? null : new SimpleDateFormat(pattern(), Locale.ROOT).format(epochMillis);
    }

    private String pattern() {
        if (subType == DateType.DATETIME) {
            return "yyyy-MM-dd HH:mm:ss";
        }
        return subType == DateType.DATE ? "yyyy-MM-dd" : "HH:mm:ss";
    }
}
