package datax.connectors.bridge;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.turbo.TurboFilter;
import ch.qos.logback.core.spi.FilterReply;
import datax.connectors.error.ControlCharacters;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.slf4j.Marker;
import org.slf4j.helpers.FormattingTuple;
import org.slf4j.helpers.MessageFormatter;

/**
 * Escapes control characters in what the plugins and MariaDB's driver log in DataX, which uses Logback. datax-run escapes its own
 * output, and never loads this class.
 */
final class LogEscapeFilter extends TurboFilter {
    private static final String NAME = "datax-connectors-escape";

    /** The reader and the writer have separate class loaders, so the filter is identified by name. */
    static void install() {
        LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
        if (context.getTurboFilterList().stream().noneMatch(filter -> NAME.equals(filter.getName()))) {
            TurboFilter filter = new LogEscapeFilter();
            filter.setName(NAME);
            filter.start();
            context.addTurboFilter(filter);
        }
    }

    /** Replaces an event that has control characters by an escaped one. {@code format} is null in a call such as isDebugEnabled. */
    @Override
    @SuppressWarnings("ReferenceEquality") // An exception that needs no escaping is not copied.
    public FilterReply decide(
            @Nullable Marker marker,
            Logger logger,
            Level level,
            @Nullable String format,
            Object @Nullable [] arguments,
            @Nullable Throwable exception) {
        if (format == null
                || !level.isGreaterOrEqual(logger.getEffectiveLevel())
                || !(logger.getName().startsWith("datax.connectors.")
                        || logger.getName().startsWith("org.mariadb."))) {
            return FilterReply.NEUTRAL;
        }
        FormattingTuple event = MessageFormatter.arrayFormat(format, arguments);
        String message = ControlCharacters.escape(event.getMessage());
        Throwable original = exception == null ? event.getThrowable() : exception;
        Throwable escaped = original == null ? null : EscapedException.escape(original);
        if (message.equals(event.getMessage()) && escaped == original) {
            return FilterReply.NEUTRAL;
        }
        logger.log(marker, Logger.FQCN, Level.toLocationAwareLoggerInteger(level), message, null, escaped);
        return FilterReply.DENY;
    }
}
