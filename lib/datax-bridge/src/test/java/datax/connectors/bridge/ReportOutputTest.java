package datax.connectors.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import datax.connectors.error.ErrorCode;
import datax.connectors.row.Row;
import datax.connectors.row.type.Schema;
import datax.connectors.row.value.JobZone;
import datax.connectors.spi.SourceDefinition;
import datax.connectors.spi.SourceInfo;
import datax.connectors.spi.StoredRows;
import datax.connectors.spi.TableFaults;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

/** What the bridge writes to the log, to error messages and to the report of --verify. */
class ReportOutputTest {
    private static final String NAME = "t\033[2J\nDone: 1\r\205";
    private static final String ESCAPED_NAME = "t\\u001B[2J\\nDone: 1\\r\\u0085";

    @Test
    void logEventsAreEscaped() {
        Logger logger = (Logger) LoggerFactory.getLogger(ReportOutputTest.class);
        ListAppender<ILoggingEvent> appender = new ListAppender<>();
        appender.start();
        logger.addAppender(appender);
        HostErrors.escapeLogOutput();

        logger.warn("Table {} of {}.", NAME, "{}");
        logger.warn("Plain {}.", 1);

        assertThat(appender.list)
                .map(ILoggingEvent::getFormattedMessage)
                .containsExactly("Table " + ESCAPED_NAME + " of {}.", "Plain 1.");
    }

    @Test
    void errorsAndTheirCausesAreEscaped() {
        SQLException cause = new SQLException("outer", new SQLException(NAME));
        cause.addSuppressed(new IllegalStateException(NAME));
        Throwable error = catchThrowable(() ->
                HostErrors.run(() -> TableFaults.checkAll(List.of(NAME, "b"), name -> name, name -> {
                    throw ErrorCode.REFUSED.error(name + "\n  - x", cause);
                })));
        StringWriter trace = new StringWriter();
        error.printStackTrace(new PrintWriter(trace));

        assertThat(error.getMessage().lines()).hasSize(3);
        assertThat(trace.toString())
                .contains("java.sql.SQLException: " + ESCAPED_NAME)
                .doesNotContain("\033", "\nDone");
    }

    @Test
    void verificationListsUncomparedColumns() {
        SourceInfo source = SourceInfo.of(Schema.UNKNOWN)
                .withDefinition(new SourceDefinition(List.of(), List.of(), List.of("a", "b"), null));

        assertThat(new TableComparison(source, new EmptyTarget(), Path.of("unused")).report())
                .containsExactly(
                        "t: 0 equal, 0 missing, 0 extra, 0 different",
                        "  columns of the source that were not compared: a, b",
                        "  columns of the target that were not compared: loaded_at");
    }

    private static final class EmptyTarget implements StoredRows {
        @Override
        public String name() {
            return "t";
        }

        @Override
        public List<String> columns() {
            return List.of("id");
        }

        @Override
        public List<String> getUncomparedColumns() {
            return List.of("loaded_at");
        }

        @Override
        public List<Integer> key() {
            return List.of();
        }

        @Override
        public Converter newConverter(JobZone zone) {
            return row -> row;
        }

        @Override
        public void scan(JobZone zone, Consumer<Row> rows) {}
    }
}
