package datax.connectors.options;

import static java.nio.charset.StandardCharsets.UTF_8;

import datax.connectors.error.ErrorCode;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** A password, or the place to find one. It is looked up where it is used, and never prints. */
public final class Secret implements Serializable {
    private static final SecretOptions PASSWORD =
            new SecretOptions(Option.of("password", OptionTypes.TEXT.secret()).template(""), "password", "password");

    /** The three ways to give a password. */
    public static final OptionTable OPTIONS = PASSWORD.table();

    /** Conventional variable names such as DB_PASSWORD. Any other text may be a password in the wrong option. */
    private static final Pattern VARIABLE_NAME = Pattern.compile(
            "\\$?(?:[A-Z][A-Z0-9]*_[A-Z][A-Z0-9_]*|[A-Z]*(?:PASS|PW)[A-Z]*|[a-z][a-z0-9_]*_(?:password|pass|pwd?))");

    enum Place {
        JOB,
        ENVIRONMENT,
        FILE
    }

    private final String option;
    private final Place place;
    private final String text;

    Secret(String option, Place place, String text) {
        this.option = option;
        this.place = place;
        this.text = text;
    }

    /** The password of a table that includes {@link #OPTIONS}. */
    public static Optional<Secret> from(Options options) {
        return PASSWORD.find(options);
    }

    /** A failure shows the variable or the missing file only if that text cannot be a password in the wrong option. */
    public String reveal() {
        if (place == Place.JOB) {
            return text;
        }
        if (place == Place.ENVIRONMENT) {
            String value = System.getenv(text);
            if (value == null) {
                throw ErrorCode.OPTION.error(option
                        + "Env: the environment variable "
                        + (VARIABLE_NAME.matcher(text).matches() ? text + " " : "")
                        + "is not set. Export it before you run the job, and give its name without a $."
                        + slipAdvice());
            }
            return value;
        }
        try {
            return new String(Files.readAllBytes(Paths.get(text)), UTF_8)
                    .replaceFirst("^\uFEFF", "")
                    .replaceFirst("[\r\n]+$", "");
        } catch (IOException e) {
            if (Files.exists(Paths.get(text))) {
                throw ErrorCode.FILE.error(option + "File: cannot read " + text + " (" + e + ").", e);
            }
            Path directory = Paths.get(text).getParent();
            // A password would have been resolved against the working directory.
            Path workingDirectory = Paths.get("").toAbsolutePath();
            boolean isPath = directory != null
                    && directory.getNameCount() > 0
                    && !directory.equals(workingDirectory)
                    && Files.isDirectory(directory);
            throw ErrorCode.FILE.error(option + "File: the file " + (isPath ? text : "that it names")
                    + " does not exist, or this user may not open its directory. A relative path starts at "
                    + workingDirectory
                    + "." + slipAdvice());
        }
    }

    private String slipAdvice() {
        return mayStandInJob(option) ? " To give the password directly, use the option " + option + "." : "";
    }

    static boolean mayStandInJob(String option) {
        return option.toLowerCase(Locale.ROOT).endsWith("password");
    }

    @Override
    public String toString() {
        return "[hidden]";
    }
}
