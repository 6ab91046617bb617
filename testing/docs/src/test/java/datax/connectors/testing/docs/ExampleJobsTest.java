package datax.connectors.testing.docs;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.runner.job.JsonFile;
import datax.connectors.runner.job.Variables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class ExampleJobsTest {
    private static final Map<String, String> ADDRESSES = Map.of(
            "brokers",
            "kafka:9092",
            "hana",
            "jdbc:sap://hana:30015",
            "postgres",
            "jdbc:postgresql://postgres/db",
            "mysql",
            "jdbc:mysql://mysql/db");
    private static final Variables VARIABLES = new Variables(name -> ADDRESSES.getOrDefault(name, name));

    static List<Path> jobs() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("job"))) {
            return files.filter(file -> file.toString().endsWith(".json") && !file.startsWith("job/data"))
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("jobs")
    void ourPluginsFindNothingToRefuseOrWarnOf(Path file) {
        Map<?, ?> job = (Map<?, ?>) JsonFile.read(file, VARIABLES).get("job");
        Map<?, ?> pair = (Map<?, ?>) ((List<?>) job.get("content")).get(0);
        List<Plugin> checked = new ArrayList<>();
        for (String side : List.of("reader", "writer")) {
            Map<?, ?> entry = (Map<?, ?>) pair.get(side);
            for (Plugin plugin : Plugin.values()) {
                if (entry.get("name")
                        .toString()
                        .replace("txtfilereader", "csvreader")
                        .equals(plugin.toString())) {
                    assertThat(plugin.table.objections((Map<?, ?>) entry.get("parameter")))
                            .as(side)
                            .isEmpty();
                    checked.add(plugin);
                }
            }
        }
        assertThat(checked).isNotEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void anUnknownKeyWouldBeNoticed(Plugin plugin) {
        assertThat(plugin.table.objections(Map.of("noSuchKey", 1)))
                .anyMatch(objection -> objection.startsWith("noSuchKey: is not an option"));
    }
}
