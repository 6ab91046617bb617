package datax.connectors.testing.databases.oracle;

import datax.connectors.testing.databases.Database;
import datax.connectors.testing.services.Build;
import datax.connectors.testing.services.ServerVersion;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs seeded jobs between generated schemas. The server's dump tool is the test oracle. See doc/testing.md. */
class DumpOracleIT {
    private static final long FIRST_SEED = Long.getLong("oracle.seed", 1);
    private static final int SEED_COUNT =
            Integer.getInteger("oracle.seeds", System.getProperty("oracle.seed") == null ? 10 : 1);
    private static final InProcessRunner RUNNER = new InProcessRunner(Path.of(System.getProperty(
            "oracle.standalone", Build.ROOT.resolve("target/standalone").toString())));
    private static final Map<String, Integer> OUTCOME_COUNTS = new TreeMap<>();

    @TempDir
    Path stateDirectory;

    static Stream<Arguments> listSeeds() {
        return Stream.of(Database.POSTGRESQL, Database.MARIADB)
                .flatMap(database -> LongStream.range(FIRST_SEED, FIRST_SEED + SEED_COUNT)
                        .mapToObj(seed -> Arguments.of(database, seed)));
    }

    @ParameterizedTest(name = "{0}, seed {1}")
    @MethodSource("listSeeds")
    void jobProducesEqualCopyOrJustifiedRefusal(Database database, long seed)
            throws SQLException, InterruptedException {
        ServerVersion server = database.getVersion();
        RandomSource random = new RandomSource(seed);
        Scenario scenario = new SchemaGenerator(random, server).generate();
        if (scenario.hasCaseInsensitiveKey()) {
            database.assumeCaseInsensitiveCollations();
        }
        List<String> transcript = new ArrayList<>();
        try (SqlSession session =
                        new SqlSession(database.server().connect(), database == Database.POSTGRESQL, transcript);
                ScenarioSchemas schemas = new ScenarioSchemas(scenario, session, random)) {
            ScenarioRun run = new ScenarioRun(
                    database, RUNNER, scenario, schemas, stateDirectory.resolve("state.json"), transcript);
            try {
                OUTCOME_COUNTS.merge(server + ": " + run.run(), 1, Integer::sum);
            } catch (ScenarioRun.Violation | RuntimeException e) {
                OUTCOME_COUNTS.merge(
                        server + ": FAILED: "
                                + (e instanceof ScenarioRun.Violation violation
                                        ? violation.kind
                                        : "an error in the test"),
                        1,
                        Integer::sum);
                String report = String.join(
                        "\n",
                        "Seed " + seed + " on " + server + ": " + e.getMessage(),
                        "Allowed refusals: " + scenario.refusalCauses(),
                        "Job: " + run.getJobWithoutPassword(),
                        "Replay: mvn -Dquick verify -pl testing/databases -am -Dtest=None -Dit.test=DumpOracleIT -Ddatabases.only="
                                + database + " -Doracle.seed=" + seed,
                        String.join("\n", transcript));
                throw new AssertionError(
                        report.replace(schemas.source + ".", "src.").replace(schemas.target + ".", "dst."), e);
            }
        }
    }

    @AfterAll
    @SuppressWarnings("SystemOut") // The counts are the report of this test.
    static void printOutcomeCounts() {
        OUTCOME_COUNTS.forEach((outcome, count) -> System.out.printf("%5d %s%n", count, outcome));
    }
}
