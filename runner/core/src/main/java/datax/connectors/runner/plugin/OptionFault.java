package datax.connectors.runner.plugin;

import com.alibaba.datax.common.spi.ErrorCode;
import datax.connectors.runner.job.JobFailure;

/** The error code with which a plugin refuses its parameters. */
public final class OptionFault implements ErrorCode {
    private static final String CODE = "OPTION";

    public static boolean caused(JobFailure failure) {
        return failure.hasCode(CODE);
    }

    @Override
    public String getCode() {
        return CODE;
    }

    @Override
    public String getDescription() {
        return "A parameter is missing or wrong";
    }
}
