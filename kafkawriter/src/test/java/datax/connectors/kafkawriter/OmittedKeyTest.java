package datax.connectors.kafkawriter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import datax.connectors.row.value.JobZone;
import datax.connectors.spi.SourceDefinition;
import datax.connectors.spi.SourceInfo;
import datax.connectors.testing.harness.Rows;
import java.util.List;
import org.junit.jupiter.api.Test;

class OmittedKeyTest {
    private static final SourceInfo SOURCE = SourceInfo.of(Rows.schema("note string"))
            .withDefinition(new SourceDefinition(List.of(), List.of("id"), List.of("id"), null))
            .with(SourceInfo.Trait.DELTA, true);

    @Test
    void incrementalJobWithOmittedPrimaryKeyColumnNeedsKeyColumns() {
        assertThatThrownBy(() -> createLayout("")).hasMessageContainingAll("keyColumns", "[id]", "__none__");
        assertThat(createLayout(", 'keyColumns': '__none__'").keyColumns()).isEmpty();
        assertThat(createLayout(", 'keyColumns': 'note'").keyColumns()).containsExactly(0);
    }

    private static MessageLayout createLayout(String options) {
        return new MessageLayout(MessageBuilderTest.config("'format': 'json'" + options), SOURCE, JobZone.UTC);
    }
}
