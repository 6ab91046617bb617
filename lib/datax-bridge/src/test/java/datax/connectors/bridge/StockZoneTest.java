package datax.connectors.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import datax.connectors.row.value.JobZone;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StockZoneTest {
    private static final String CORE =
            "{\"common\": {\"column\": {\"extraFormats\": [\"yyyyMMdd\"], \"timeZone\": \"GMT+8\"}}}";

    @TempDir
    Path home;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"job": {"column": [{"name": "timeZone"}]}}                         | GMT+8 | false
            {"common": {"column": {"timeZone": "GMT+8"}}, "job": {"n": ${n}}}   | GMT+8 | true
            {"common": {"column": {"dateFormat": "${f}", "timeZone": "GMT+8"}}} | GMT+8 | true
            {}                                                                  | UTC   | true
            """)
    void onlyTheJobsOwnZoneCountsAsNamed(String job, ZoneId current, boolean named) throws IOException {
        assertThat(find(job, current, "UTC").isNamed()).isEqualTo(named);
    }

    @Test
    void theDefaultIsComparedWithTheMachinesZone() throws IOException {
        find("{}", ZoneId.of("GMT+8"), "Asia/Singapore").requireUsable();

        assertThatThrownBy(find("{}", ZoneId.of("GMT+8"), "Etc/UTC")::requireUsable)
                .hasMessageContaining("this machine's zone is Etc/UTC");
    }

    private JobZone find(String job, ZoneId current, String machine) throws IOException {
        Files.writeString(Files.createDirectories(home.resolve("conf")).resolve("core.json"), CORE);
        Path file = Files.writeString(home.resolve("my job.json"), job);
        Properties system = new Properties();
        system.putAll(Map.of(
                "datax.home",
                home.toString(),
                "user.timezone",
                machine,
                "sun.java.command",
                "Engine -mode standalone -jobid -1 -job " + file));
        return StockZone.find(current, system);
    }
}
