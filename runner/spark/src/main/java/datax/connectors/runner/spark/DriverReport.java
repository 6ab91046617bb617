package datax.connectors.runner.spark;

import datax.connectors.runner.job.OutputText;
import datax.connectors.runner.lifecycle.Report;

/** Standard error, which no logging setup of the cluster can silence. */
record DriverReport(boolean verbose) implements Report {
    @Override
    public void println(String line) {
        System.err.println(OutputText.escape(line));
    }

    /** The driver learns a task's counts only at its end, and logs them then. */
    @Override
    public void showProgress(String line, boolean rewritten) {}

    @Override
    public void printTrace(Throwable failure) {
        if (verbose) {
            failure.printStackTrace(System.err);
        }
    }
}
