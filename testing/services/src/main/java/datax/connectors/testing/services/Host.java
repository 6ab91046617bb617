package datax.connectors.testing.services;

import java.io.IOException;
import java.nio.file.Path;

/** Something that runs a job file with the built plugins, as a separate process. */
public interface Host {
    ChildProcess start(Path jobFile, Launch launch) throws IOException;

    /** The part of a failed job's output that says why, without the log, which repeats the words of the job. */
    String diagnosis(Outcome failure);

    default Outcome run(Path jobFile, Launch launch) throws IOException {
        return start(jobFile, launch).await();
    }
}
