package datax.connectors.bridge;

import static java.util.stream.Collectors.toList;

import datax.connectors.error.ErrorCode;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * The host loads every jar in a plugin's folder, in no set order, and unpacking an upgrade removes none. So a jar that
 * an older release left, or a second version of a driver, could be the one in use.
 */
final class PluginJars {
    private static final int SAMPLE_STEP = 16;

    private PluginJars() {}

    static void requireEachClassOnce(ClassLoader pluginLoader, boolean hostSharesJars) {
        if (!(pluginLoader instanceof URLClassLoader)) {
            return;
        }
        Map<String, File> jarsByClass = new HashMap<>();
        for (URL location : ((URLClassLoader) pluginLoader).getURLs()) {
            File jar = new File(URI.create(location.toString()));
            try (ZipFile zip = new ZipFile(jar)) {
                List<String> classes = zip.stream()
                        .map(ZipEntry::getName)
                        .filter(PluginJars::isClass)
                        .collect(toList());
                if (hostSharesJars) {
                    requireNoMixture(jar, classes, pluginLoader.getParent());
                }
                for (String name : classes) {
                    File other = jarsByClass.put(name, jar);
                    if (other != null && !other.equals(jar)) {
                        throw ErrorCode.INSTALLATION.error(other + " and " + jar + " both hold " + name
                                + ", and either might be used. Delete the older one.");
                    }
                }
            } catch (IOException e) {
                throw ErrorCode.INSTALLATION.error("Cannot read " + jar + " (" + e + "). Replace or delete it.", e);
            }
        }
    }

    /** DataX prefers the classes in its own lib folder. A copy of a library there is harmless only if it has all the classes of ours. */
    private static void requireNoMixture(File jar, List<String> classes, ClassLoader host) {
        Optional<URL> shadow = IntStream.range(0, classes.size())
                .filter(i -> i % SAMPLE_STEP == 0)
                .mapToObj(i -> host.getResource(classes.get(i)))
                .filter(Objects::nonNull)
                .findFirst();
        if (shadow.isPresent() && classes.stream().anyMatch(name -> host.getResource(name) == null)) {
            throw ErrorCode.INSTALLATION.error(
                    "DataX loads " + shadow.get().getPath().replaceAll("^file:|!/.*", "")
                            + " for all plugins, and that is another version of " + jar
                            + ". The classes of the two would be mixed. Move the first jar into the libs folder of the plugin that needs it.");
        }
    }

    private static boolean isClass(String entry) {
        return entry.endsWith(".class") && !entry.startsWith("META-INF/") && !entry.endsWith("-info.class");
    }
}
