package datax.connectors.runner.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JobFileTest {
    private static final String PAIR = "{'reader': {'name': 'r'}, 'writer': {'name': 'w'}, 'transformer': []}";

    @TempDir
    Path folder;

    private Settings read(String root, String setting, String content) throws IOException {
        String json = "{%s 'job': {'setting': {%s}, 'content': [%s]}}".formatted(root, setting, content);
        return JobFile.read(Files.writeString(folder.resolve("job.json"), json), Variables.NONE)
                .settings();
    }

    @Test
    void hasDefaults() throws IOException {
        Speed unlimited = new Speed(Speed.UNLIMITED, Speed.UNLIMITED);
        Settings settings = read("'setting': {},", "'speed': {'channel': '', 'byte': -1}", PAIR);

        assertThat(settings)
                .isEqualTo(new Settings(
                        1, unlimited, unlimited, 4096, 64 << 20, 512, settings.errorLimit(), false, Optional.empty()));
    }

    @Test
    void channelsShareAPartOfTheHeap() throws IOException {
        assertThat(read("", "'speed': {'channel': 1024}", PAIR).channelMemory() * 1024)
                .isPositive()
                .isLessThanOrEqualTo(Runtime.getRuntime().maxMemory() / 32);
        assertThat(read("'core': {'transport': {'channel': {'byteCapacity': 800}}},", "", PAIR)
                        .channelMemory())
                .isEqualTo(800);
    }

    @Test
    void readsEverySetting() throws IOException {
        Settings settings = read("""
                'common': {'column': {'timeZone': 'GMT+8', 'encoding': 'utf-8', 'dateFormat': 'yyyy-MM-dd'}},
                'core': {
                  'container': {'job': {'sleepInterval': 100}, 'taskGroup': {'channel': 5}},
                  'transport': {
                    'channel': {'capacity': 7, 'byteCapacity': '800', 'speed': {'record': 30, 'byte': 100}},
                    'exchanger': {'bufferSize': 2}}},
                """, "'dryRun': true, 'speed': {'channel': 9, 'record': '100', 'byte': 1000}", PAIR);

        assertThat(settings)
                .isEqualTo(new Settings(
                        3,
                        new Speed(100, 1000),
                        new Speed(30, 100),
                        7,
                        800,
                        2,
                        settings.errorLimit(),
                        true,
                        Optional.of(ZoneId.of("GMT+8"))));
    }

    @Test
    void reportsAllFaultsAtOnce() {
        assertThatThrownBy(() -> read(
                        "'setting': {'a': 1}, 'common': {'column': {'timeZone': 'Mars', 'dateFormat': 'yyyy'}},",
                        "'speed': {'channel': 1.5, 'record': '${n}', 'byte': 1e999999999}, 'errorLimit.record': 1,"
                                + " 'errorLimit': {'percentage': 5}, 'dryRun': 'yes', 'restore': {'on': true}",
                        "{'reader': {'name': 'r', 'parameters': {}}, 'transformer': [{}]}"))
                .hasMessageContainingAll(
                        "move it into \"job\"",
                        "timeZone is \"Mars\"",
                        "dateFormat is \"yyyy\"",
                        "channel is \"1.5\"; it must be a whole number from 1 to 1024",
                        "record is \"${n}\"; give the variable a value",
                        "speed.byte is",
                        "job.setting.\"errorLimit.record\" is not a setting",
                        "percentage is \"5\"",
                        "dryRun is \"yes\"",
                        "job.setting.restore.on is not a setting",
                        "reader.parameters is not implemented",
                        "transformer is not implemented",
                        "job.content[0].writer must be");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "1", PAIR + "," + PAIR})
    void needsExactlyOnePair(String content) {
        assertThatThrownBy(() -> read("", "", content)).hasMessageContaining("exactly one");
    }
}
