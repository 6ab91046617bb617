package datax.connectors.runner.local;

import static java.util.stream.Collectors.joining;

import datax.connectors.runner.probe.ProbeReader;
import datax.connectors.runner.probe.ProbeWriter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/** The real launcher and the probe plugins, in a folder with a space in its name and behind a symbolic link. */
final class Installation {
    private final Path folder;
    private final Path link;

    Installation(Path folder) throws Exception {
        this.folder = folder;
        Path home = folder.resolve("data x");
        Path launcher = Files.createDirectories(home.resolve("bin")).resolve("datax-run");
        Files.copy(Path.of("src/main/bin/datax-run"), launcher, StandardCopyOption.COPY_ATTRIBUTES);
        link = Files.createSymbolicLink(folder.resolve("run"), folder.relativize(launcher));
        writeClassPathJar(Files.createDirectories(home.resolve("lib")).resolve("runner.jar"));
        for (String file : List.of("lib/jvm.options", "lib/class-archive.sh")) {
            Files.copy(Path.of("src/main", file), home.resolve(file));
        }
        install(home.resolve("plugin/reader/csvreader"), ProbeReader.class);
        install(home.resolve("plugin/writer/probewriter"), ProbeWriter.class);
    }

    /** The runner's jars are not built yet when tests run, so this one points at their classes. */
    private static void writeClassPathJar(Path jar) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        String classPath = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !entry.endsWith("test-classes"))
                .map(entry -> Path.of(entry).toUri().toString())
                .collect(joining(" "));
        manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, classPath);
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    }

    private static void install(Path plugin, Class<?> entry) throws Exception {
        Path jar = Files.createDirectories(plugin.resolve("libs")).resolve("probe.jar");
        Path classes = Path.of(
                        entry.getResource(entry.getSimpleName() + ".class").toURI())
                .getParent();
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar));
                Stream<Path> files = Files.list(classes)) {
            for (Path file : files.toList()) {
                out.putNextEntry(new JarEntry(entry.getPackageName().replace('.', '/') + "/" + file.getFileName()));
                Files.copy(file, out);
            }
        }
        Files.writeString(plugin.resolve("plugin.json"), "{\"class\": \"" + entry.getName() + "\"}");
        Files.writeString(
                plugin.resolve("plugin_job_template.json"),
                "{\n  \"name\": \"" + plugin.getFileName() + "\",\n  \"parameter\": {}\n}\n");
    }

    String file(String content) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "job", ".json"), content)
                .toString();
    }

    Run start(String... arguments) throws IOException {
        Path out = Files.createTempFile(folder, "out", ".txt");
        Path err = Files.createTempFile(folder, "err", ".txt");
        ProcessBuilder builder =
                new ProcessBuilder(link.toString()).redirectOutput(out.toFile()).redirectError(err.toFile());
        builder.command().addAll(List.of(arguments));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("JAVA_OPTS", "-Xmx32m -XX:+UseSerialGC -XX:TieredStopAtLevel=1");
        return new Run(builder.start(), out, err);
    }
}
