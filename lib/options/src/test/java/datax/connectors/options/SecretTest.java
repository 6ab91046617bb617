package datax.connectors.options;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretTest {
    @ParameterizedTest
    @ValueSource(strings = {"UNSET_DB_PASSWORD", "UNSETPASS", "unset_password", "$UNSET_VARIABLE"})
    void namesAnUnsetVariableOfConventionalForm(String name) {
        assertThatThrownBy(new Secret("password", Secret.Place.ENVIRONMENT, name)::reveal)
                .hasMessageContaining("variable " + name + " is not set");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Password1", "PASSWORD123", "correct_horse", "QWERTY"})
    void hidesWhatMayBeAPassword(String text) {
        assertThatThrownBy(new Secret("password", Secret.Place.ENVIRONMENT, text)::reveal)
                .hasMessageNotContaining(text);
    }

    @Test
    void namesAMissingFileInAnExistingDirectory(@TempDir Path directory) {
        String file = directory.resolve("missing").toString();

        assertThatThrownBy(new Secret("password", Secret.Place.FILE, file)::reveal)
                .hasMessageContaining(file);
    }
}
