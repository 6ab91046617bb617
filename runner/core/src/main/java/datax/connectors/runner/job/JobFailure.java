package datax.connectors.runner.job;

import com.alibaba.datax.common.exception.DataXException;
import org.jspecify.annotations.Nullable;

/** Ends a job. The message is complete, and is all that the user needs to see. */
public final class JobFailure extends RuntimeException {
    private final @Nullable String code;

    public JobFailure(String message) {
        this(null, message, null);
    }

    public JobFailure(String message, Throwable cause) {
        this(null, message, cause);
    }

    private JobFailure(@Nullable String code, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.code = code;
    }

    /** For a failure that the runner finds itself. The code is one of the plugins' own. */
    public static JobFailure coded(String code, String message) {
        return new JobFailure(code, message, null);
    }

    /** The error code that a plugin or the runner gave, or else {@code OTHER}. */
    public static String codeOf(Throwable failure) {
        if (failure instanceof DataXException coded) {
            return coded.getErrorCode().getCode();
        }
        if (!(failure instanceof JobFailure told)) {
            return "OTHER";
        }
        if (told.code != null) {
            return told.code;
        }
        return told.getCause() == null ? "OTHER" : codeOf(told.getCause());
    }

    /** What the user is told of any failure. */
    public static String describe(Throwable failure) {
        return failure instanceof JobFailure
                ? String.valueOf(failure.getMessage())
                : OutputText.escape(failure.toString());
    }

    public boolean hasCode(String wanted) {
        return codeOf(this).equals(wanted);
    }
}
