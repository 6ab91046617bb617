package datax.connectors.bridge;

import static java.util.stream.Collectors.joining;

import com.alibaba.datax.common.exception.DataXException;
import datax.connectors.error.ConnectorException;
import datax.connectors.error.ControlCharacters;
import datax.connectors.error.ErrorCode;
import datax.connectors.options.OptionTable;
import datax.connectors.options.Options;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/** Gives the host our failures as its own. */
final class HostErrors {
    private HostErrors() {}

    /** Call it before the plugin logs anything. */
    static void escapeLogOutput() {
        if (LoggerFactory.getILoggerFactory().getClass().getName().equals("ch.qos.logback.classic.LoggerContext")) {
            LogEscapeFilter.install();
        }
    }

    static void run(Runnable phase) {
        call(() -> {
            phase.run();
            return true;
        });
    }

    static <T> T call(Supplier<T> phase) {
        try {
            return phase.get();
        } catch (ConnectorException e) {
            RuntimeException failure = new DataXException(
                    new Code(e.code()),
                    e.getLines().stream().map(ControlCharacters::escape).collect(joining("\n")));
            failure.initCause(e.getCause() == null ? null : EscapedException.escape(e.getCause()));
            failure.setStackTrace(e.getStackTrace());
            throw failure;
        } catch (DataXException e) {
            // The host or a nested call has created it, and its error code must reach the host.
            throw e;
        } catch (RuntimeException e) {
            throw (RuntimeException) EscapedException.escape(e);
        }
    }

    /** Parses a plugin's parameters. The error has one line for each invalid option. */
    static Options parseOptions(OptionTable table, String pluginName, Map<?, ?> parameters) {
        return call(() -> {
            try {
                return table.parse(pluginName, parameters);
            } catch (ConnectorException e) {
                throw e.code()
                        .createMultilineError(
                                Arrays.asList(String.valueOf(e.getMessage()).split("\n(?=  - )", -1)), e.getCause());
            }
        });
    }

    private static final class Code implements com.alibaba.datax.common.spi.ErrorCode {
        private final ErrorCode code;

        Code(ErrorCode code) {
            this.code = code;
        }

        @Override
        public String getCode() {
            return code.name();
        }

        @Override
        public String getDescription() {
            return code.description();
        }

        /** DataX puts this in front of the message. */
        @Override
        public String toString() {
            return "Code:[" + getCode() + "], Description:[" + getDescription() + "].";
        }
    }
}
