package datax.connectors.jdbc.connection;

import datax.connectors.error.ErrorCode;
import java.io.File;
import java.net.URI;
import java.security.CodeSource;
import java.sql.Driver;

/** A driver in the plugin's own folder. Users may install or replace it, so its version is named when a connection fails. */
public final class JdbcDriver {
    private final String title;
    private final String className;
    private final String whenMissing;

    /** {@code whenMissing} continues "The driver is missing", and names the jar. Its {@code %s} is the folder. */
    public JdbcDriver(String title, String className, String whenMissing) {
        this.title = title;
        this.className = className;
        this.whenMissing = whenMissing;
    }

    /** DriverManager does not find a driver that a plugin's class loader holds. */
    public Driver load() {
        try {
            return Class.forName(className)
                    .asSubclass(Driver.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            CodeSource ownJar = JdbcDriver.class.getProtectionDomain().getCodeSource();
            String folder = new File(URI.create(ownJar.getLocation().toString()).getPath()).getParent();
            throw ErrorCode.INSTALLATION.error(title + " is missing" + String.format(whenMissing, folder), e);
        }
    }

    /** A sentence for the log or for an error. */
    String describeVersion() {
        Driver driver = load();
        String build = driver.getClass().getPackage().getImplementationVersion();
        String version = build == null
                ? driver.getMajorVersion() + "." + driver.getMinorVersion()
                : build.replaceFirst("-.*", "");
        return title + " has version " + version + ".";
    }
}
