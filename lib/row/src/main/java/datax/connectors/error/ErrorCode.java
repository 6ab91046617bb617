package datax.connectors.error;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The kinds of failure that a job can end in. Each failure's own message names the cause and the fix. */
public enum ErrorCode {
    OPTION("The job's options are not valid"),
    BAD_RECORD("A record cannot be moved exactly"),
    DROPPED("DataX or another plugin dropped records"),
    FILE("A file cannot be used"),
    CONNECTION("A server cannot be reached, or was lost"),
    LOGIN("A server refused the login"),
    DENIED("The user lacks a permission"),
    MISSING("Something that the job names does not exist"),
    REFUSED("A server refused a request"),
    CONFLICT("The job conflicts with another run or client"),
    TIMEOUT("The job exceeded a time limit"),
    IN_DOUBT("It is not known whether a commit succeeded"),
    DIFFERENT("The target differs from the source"),
    STOPPED("The job was stopped"),
    INSTALLATION("The plugins are not installed correctly");

    private final String description;

    ErrorCode(String description) {
        this.description = description;
    }

    public ConnectorException error(String message) {
        return new ConnectorException(this, Collections.singletonList(message), null);
    }

    public ConnectorException error(String message, Throwable cause) {
        return new ConnectorException(this, Collections.singletonList(message), cause);
    }

    public ConnectorException createMultilineError(List<String> lines, @Nullable Throwable cause) {
        return new ConnectorException(this, lines, cause);
    }

    public String description() {
        return description;
    }
}
