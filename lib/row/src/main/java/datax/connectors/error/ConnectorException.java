package datax.connectors.error;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A failure that ends the job. Its message names the cause and the fix. */
public final class ConnectorException extends RuntimeException {
    private final ErrorCode code;
    private final List<String> lines;

    ConnectorException(ErrorCode code, List<String> lines, @Nullable Throwable cause) {
        super(String.join("\n", lines), cause);
        this.code = code;
        this.lines = lines;
    }

    /** The error for a wait that was interrupted. Restores the thread's flag. */
    public static ConnectorException interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return ErrorCode.STOPPED.error("The job was stopped before it had finished.", cause);
    }

    public ErrorCode code() {
        return code;
    }

    /** The lines of the message. A line break within one comes from a name or a server, and is escaped on output. */
    public List<String> getLines() {
        return lines;
    }
}
