package datax.connectors.kafkareader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class DiscoveryMemoryTest extends ChangeJobs {
    @Test
    void samplesDoNotRetainTheirMessages() {
        TableDiscovery discovery = new TableDiscovery(Messages.config(CANAL));
        List<WeakReference<byte[]>> values = new ArrayList<>();
        for (int index = 0; index < 20; index++) {
            byte[] value = canal("t" + index, "INSERT", 1).replace('\'', '"').getBytes(UTF_8);
            values.add(new WeakReference<>(value));
            discovery.add(Messages.message(0, index, null, value));
        }

        System.gc();

        assertThat(values.stream()
                        .map(WeakReference::get)
                        .filter(Objects::nonNull)
                        .count())
                .isLessThan(3);
        assertThat(discovery.samples()).hasSize(20);
    }

    @Test
    void exampleAboveTheBudgetIsDropped() {
        MessageSample sample = new MessageSample(Messages.config("'format': 'json'"));
        sample.add(Messages.message(0, 0, null, "{\"id\":1}".getBytes(UTF_8)));

        sample.releaseBuffers(8);
        assertThat(sample.example()).isPresent();
        sample.releaseBuffers(7);
        assertThat(sample.example()).isEmpty();
    }
}
