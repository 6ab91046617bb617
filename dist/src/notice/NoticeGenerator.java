import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/**
 * Writes the third-party notice from the jars that the build has collected. Arguments: the project's root, and the output file.
 *
 * <p>jars/NAME.txt describes NAME.jar, and each line "@license ID" in it adds licenses/ID.txt. The licence files within the jar are
 * added too. A third-party jar without a description or without a licence text fails the build.
 */
public final class NoticeGenerator {
    private static final String LICENSE_DIRECTIVE = "@license ";
    private static final String LICENSE_ENTRY_PATTERN = "(.*/)?[\\w-]*(LICENSE|NOTICE)(\\.txt|\\.md)?";

    private final Path sourceDirectory;
    private final StringBuilder notice = new StringBuilder("""
            Third-party software in datax-connectors

            SAP's JDBC driver (ngdbc.jar) is not distributed. The jars that are not listed here contain only this project's code.
            """);
    private final Map<String, String> titlesByText = new HashMap<>();

    private NoticeGenerator(Path sourceDirectory) {
        this.sourceDirectory = sourceDirectory;
    }

    public static void main(String[] arguments) throws IOException {
        Path root = Path.of(arguments[0]);
        NoticeGenerator generator = new NoticeGenerator(root.resolve("dist/src/notice"));
        for (Map.Entry<String, Path> entry : findJars(root).entrySet()) {
            try (JarFile jar = new JarFile(entry.getValue().toFile())) {
                generator.appendJar(entry.getKey(), jar);
            }
        }
        Path outputFile = Path.of(arguments[1]);
        Files.createDirectories(outputFile.getParent());
        Files.writeString(outputFile, generator.notice);
    }

    /** Returns the jars of all plugins and of datax-run, by file name. */
    private static Map<String, Path> findJars(Path root) throws IOException {
        List<Path> directories = new ArrayList<>(List.of(root.resolve("runner/local/target/standalone")));
        try (Stream<Path> modules = Files.list(root)) {
            modules.map(module -> module.resolve("target/datax"))
                    .filter(Files::isDirectory)
                    .sorted()
                    .forEach(directories::add);
        }
        Map<String, Path> jars = new TreeMap<>();
        for (Path directory : directories) {
            try (Stream<Path> files = Files.walk(directory)) {
                files.filter(file -> file.toString().endsWith(".jar"))
                        .forEach(file -> jars.put(file.getFileName().toString(), file));
            }
        }
        jars.remove("ngdbc.jar");
        return jars;
    }

    private void appendJar(String fileName, JarFile jar) throws IOException {
        Path description = sourceDirectory.resolve("jars").resolve(fileName.replaceFirst("jar$", "txt"));
        if (!Files.exists(description)) {
            if (isProjectJar(jar)) {
                return;
            }
            throw new IOException(fileName + " is missing from the third-party notice. Describe it in " + description);
        }
        notice.append("\n").append("=".repeat(80)).append("\n");
        notice.append((fileName + " " + readVersion(jar)).strip()).append("\n\n");
        Map<String, String> textsByTitle = new TreeMap<>();
        for (String line : Files.readAllLines(description)) {
            if (line.startsWith(LICENSE_DIRECTIVE)) {
                String id = line.substring(LICENSE_DIRECTIVE.length());
                textsByTitle.put(id, Files.readString(sourceDirectory.resolve("licenses/" + id + ".txt")));
            } else {
                notice.append(line).append("\n");
            }
        }
        for (JarEntry entry : jar.stream().toList()) {
            if (entry.getName().matches(LICENSE_ENTRY_PATTERN)) {
                textsByTitle.put(entry.getName(), new String(jar.getInputStream(entry).readAllBytes(), UTF_8));
            }
        }
        if (textsByTitle.isEmpty()) {
            throw new IOException(fileName + " contains no licence text. Add a line \"@license ID\" to " + description);
        }
        textsByTitle.forEach((title, text) -> appendText(fileName + ": " + title, text));
    }

    private void appendText(String title, String text) {
        String previousTitle = titlesByText.putIfAbsent(text.strip(), title);
        notice.append("\n--- ").append(title).append(" ---\n\n");
        notice.append(previousTitle == null ? text.stripTrailing() : "The same text as " + previousTitle + ", above.");
        notice.append("\n");
    }

    private static boolean isProjectJar(JarFile jar) {
        return jar.stream().anyMatch(entry -> entry.getName().startsWith("META-INF/maven/datax.connectors/"));
    }

    /** Returns empty text if the jar states no version. */
    private static String readVersion(JarFile jar) throws IOException {
        JarEntry kafkaVersion = jar.getJarEntry("kafka/kafka-version.properties");
        if (kafkaVersion != null) {
            Properties properties = new Properties();
            properties.load(jar.getInputStream(kafkaVersion));
            return properties.getProperty("version", "");
        }
        Attributes manifest = jar.getManifest() == null ? new Attributes() : jar.getManifest().getMainAttributes();
        return Stream.of("Implementation-Version", "Bundle-Version")
                .map(manifest::getValue)
                .filter(version -> version != null)
                .findFirst()
                .orElse("");
    }
}
