package datax.connectors.runner.job;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class OutputTextTest {
    @Test
    void controlCharactersAreEscapedOnce() {
        String escaped = OutputText.escape("$1\033[2J\nDone:\r\t\233");

        assertThat(escaped).isEqualTo("$1\\u001B[2J\\nDone:\\r\\t\\u009B").isEqualTo(OutputText.escape(escaped));
    }
}
