package datax.connectors.testing.services;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Where {@code mvn package} has left what the tests, the demo and the benchmark start. */
public final class Build {
    public static final Path ROOT =
            Path.of(requireNonNull(System.getProperty("root.directory"), "Set -Droot.directory to the project's root"));

    private Build() {}

    /** The command that runs a class of a module under testing/, on that module's own class path. */
    public static List<String> java(String module, List<String> jvmOptions, String mainClass) throws IOException {
        Path target = ROOT.resolve("testing").resolve(module).resolve("target");
        String libraries = Files.readString(target.resolve("classpath.txt")).strip();
        List<String> command = new ArrayList<>();
        command.add(jdkTool("java"));
        command.addAll(jvmOptions);
        command.addAll(List.of("-cp", target.resolve("classes") + File.pathSeparator + libraries, mainClass));
        return command;
    }

    static String jdkTool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    /** The file of the release whose name ends so, such as {@code plugins.tar.gz}. */
    public static Path artifact(String ending) throws IOException {
        try (Stream<Path> files = Files.list(ROOT.resolve("target"))) {
            List<Path> archives =
                    files.filter(file -> file.toString().endsWith("-" + ending)).toList();
            if (archives.size() != 1) {
                throw new IOException("Expected one " + ending + " but found " + archives + "; run mvn clean package");
            }
            return archives.get(0);
        }
    }
}
