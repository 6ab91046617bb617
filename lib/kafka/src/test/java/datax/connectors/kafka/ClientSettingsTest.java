package datax.connectors.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import datax.connectors.options.Options;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClientSettingsTest {
    @Test
    void aStrayLineOfThePropertiesFileNeverReachesTheClient(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("client.properties"), """
                acks=all
                ssl.endpoint.identification.algorithm=
                my.plugin.setting=1
                hunter2
                hunter.two
                hunter=2
                """);
        Options options = ClientOptions.ADDRESS_TABLE
                .and(ClientOptions.SECURITY_TABLE)
                .parse("plugin", Map.of("bootstrapServers", "127.0.0.1:1", "propertiesFile", file.toString()));

        assertThat(new ClientSettings(options).fromUser())
                .containsOnlyKeys("acks", "ssl.endpoint.identification.algorithm", "my.plugin.setting");
    }

    @Test
    void aLoginInTheAddressIsNotShown() {
        assertThatThrownBy(() -> ClientOptions.ADDRESS_TABLE.parse(
                        "plugin", Map.of("bootstrapServers", "SASL_SSL://u:hunter2@host")))
                .message()
                .contains("@host", "is not a list of host:port")
                .doesNotContain("hunter2");
    }
}
