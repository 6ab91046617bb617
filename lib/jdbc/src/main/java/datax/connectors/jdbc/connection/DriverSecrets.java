package datax.connectors.jdbc.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import datax.connectors.error.ErrorCode;
import datax.connectors.options.Option;
import datax.connectors.options.OptionTypes;
import datax.connectors.options.Options;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Properties;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The driver's secret properties, such as a key store password. They come from a file, since DataX prints a jdbcUrl. */
final class DriverSecrets {
    private static final Logger LOG = LoggerFactory.getLogger(DriverSecrets.class);

    static final Option<String> PROPERTIES_FILE = Option.of("propertiesFile", OptionTypes.PATH)
            .means(
                    "A UTF-8 properties file with the driver's secret properties, such as `keyStorePassword` or `sslpassword`."
                            + " DataX prints `jdbcUrl` in its log, so a secret is refused there.");

    private DriverSecrets() {}

    static void rejectIfPrinted(JdbcUrl url, Options options) {
        url.findSecretProperty().ifPresent(name -> {
            String problem =
                    "jdbcUrl holds a secret in its property " + name + ", which DataX prints into its log. Move it to "
                            + (name.equalsIgnoreCase("password")
                                    ? "passwordEnv or passwordFile."
                                    : "propertiesFile. For the user's password, use passwordEnv.");
            if (options.isPrintedByHost()) {
                throw ErrorCode.OPTION.error(problem);
            }
            LOG.warn(problem);
        });
    }

    static Properties load(String file) {
        Properties secrets = new Properties();
        try (Reader reader = Files.newBufferedReader(Paths.get(file), UTF_8)) {
            secrets.load(reader);
        } catch (IOException | IllegalArgumentException e) {
            throw ErrorCode.FILE.error("propertiesFile: cannot read " + file + " (" + e + ").", e);
        }
        // The key is not shown, since a line that holds only a password would be one.
        if (!secrets.stringPropertyNames().stream().allMatch(JdbcUrl::isSecret)) {
            throw ErrorCode.OPTION.error(
                    "propertiesFile: " + file + " has a property that is not a password, secret, token or X.509 key."
                            + " Move that property to jdbcUrl.");
        }
        return secrets;
    }
}
