package datax.connectors.testing.databases.oracle;

import datax.connectors.options.Json;
import datax.connectors.runner.job.Purpose;
import datax.connectors.testing.databases.Database;
import datax.connectors.testing.databases.oracle.InProcessRunner.Result;
import datax.connectors.testing.databases.oracle.JobOptions.WriteMode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs the rounds of one scenario, and checks each run of the job against a dump. */
final class ScenarioRun {
    private static final int ROUND_COUNT = 4;

    private final Database database;
    private final InProcessRunner runner;
    private final Scenario scenario;
    private final ScenarioSchemas schemas;
    private final DumpComparison comparison;
    private final List<String> transcript;
    private final Map<String, Object> jobFile;

    /** A result that is neither an equal copy nor a justified refusal. {@code kind} is its name in the counts. */
    static final class Violation extends Exception {
        final String kind;

        Violation(String kind, String details) {
            super(kind + "\n" + details);
            this.kind = kind;
        }
    }

    ScenarioRun(
            Database database,
            InProcessRunner runner,
            Scenario scenario,
            ScenarioSchemas schemas,
            Path stateFile,
            List<String> transcript) {
        this.database = database;
        this.runner = runner;
        this.scenario = scenario;
        this.schemas = schemas;
        this.transcript = transcript;
        comparison = new DumpComparison(scenario, schemas.source, schemas.target);
        String url = database.server().url();
        jobFile = Json.object(
                "job",
                Json.object(
                        "setting",
                                Json.object(
                                        "speed",
                                        Json.object("channel", scenario.job().channels())),
                        "content",
                                List.of(Json.object(
                                        "reader",
                                                createPluginEntry(
                                                        "jdbcreader",
                                                        scenario.getReaderParameters(url, schemas.source, stateFile)),
                                        "writer",
                                                createPluginEntry(
                                                        "jdbcwriter",
                                                        scenario.getWriterParameters(url, schemas.target))))));
    }

    String getJobWithoutPassword() {
        return Json.write(jobFile)
                .replace("\"password\":" + Json.write(database.server().password()), "\"password\":\"***\"");
    }

    /** Returns the kind of the outcome. */
    String run() throws Violation, InterruptedException {
        schemas.create(database.getVersion());
        schemas.insertInitialRows();
        boolean runsOnce = scenario.job().writeMode() == WriteMode.INSERT;
        for (int round = 0; round < (runsOnce ? 1 : ROUND_COUNT); round++) {
            if (round > 0 || runsOnce) {
                schemas.runWorkload();
            }
            Optional<RefusalCause> refusal = runJob();
            if (refusal.isPresent()) {
                return "refused: " + refusal.get();
            }
            if (round == 0) {
                schemas.insertExternalReferences();
            }
        }
        schemas.corruptTarget();
        checkVerify(createDump());
        return scenario.refusalCauses().isEmpty() ? "equal copy: ordinary schema" : "equal copy: a refusal was allowed";
    }

    private Optional<RefusalCause> runJob() throws Violation, InterruptedException {
        Dump before = createDump();
        transcript.add("-- The job runs.");
        Result result = runner.run(jobFile, Purpose.MOVE);
        Dump after = createDump();
        requireEmpty(comparison.diffOtherRows(before, after), "rows outside the job changed", result);
        Optional<RefusalCause> refusal = Optional.empty();
        if (result.isSuccess()) {
            requireEmpty(comparison.diffCopy(after), "the job succeeded, and the target differs", result);
        } else {
            refusal = Optional.of(findCause(result)
                    .orElseThrow(() -> new Violation(
                            scenario.refusalCauses().isEmpty()
                                    ? "an ordinary job was refused"
                                    : "the error does not name the cause",
                            result.message())));
            if (scenario.job().atomic()) {
                requireEmpty(
                        comparison.diffTargetRows(before, after), "a failed atomic job changed the target", result);
            }
        }
        checkVerify(after);
        return refusal;
    }

    private void checkVerify(Dump dump) throws Violation, InterruptedException {
        transcript.add("-- The job runs with --verify.");
        Result result = runner.run(jobFile, Purpose.VERIFY);
        List<String> differences = comparison.diffCopy(dump);
        if (result.isSuccess()) {
            requireEmpty(differences, "--verify missed a difference", result);
        } else if (result.errorCode().equals("DIFFERENT")) {
            if (differences.isEmpty()) {
                throw new Violation("--verify reported a false difference", result.message());
            }
        } else if (findCause(result).isEmpty()) {
            throw new Violation("--verify failed", result.message());
        }
    }

    private Optional<RefusalCause> findCause(Result failure) {
        return scenario.refusalCauses().stream()
                .filter(cause -> !failure.errorCode().equals("OTHER") && cause.isNamedIn(failure.message()))
                .findFirst();
    }

    private Dump createDump() {
        return Dump.create(database, List.of(schemas.source, schemas.target));
    }

    private Map<String, Object> createPluginEntry(String name, Map<String, Object> parameters) {
        parameters.putAll(Json.object(
                "username",
                database.server().user(),
                "password",
                database.server().password()));
        if (database == Database.POSTGRESQL) {
            // A superuser would bypass row security.
            parameters.put("session", List.of("SET ROLE " + schemas.auxiliary));
        }
        return Json.object("name", name, "parameter", parameters);
    }

    private static void requireEmpty(List<String> differences, String kind, Result result) throws Violation {
        if (!differences.isEmpty()) {
            throw new Violation(kind, String.join("\n", differences) + "\n" + result.message());
        }
    }
}
