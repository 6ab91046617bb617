package datax.connectors.testing.services;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** How to start a job: its working folder, its {@code -p} parameters, and its JVM's options and environment. */
public record Launch(
        Path folder, Map<String, String> parameters, List<String> jvmOptions, Map<String, String> environment) {
    /** For a JVM that ends before the optimising compiler would pay. */
    public static final List<String> QUICK_START = List.of("-XX:TieredStopAtLevel=1");

    public static Launch in(Path folder) {
        return new Launch(folder, Map.of(), List.of(), Map.of());
    }

    public Launch withParameters(Map<String, String> replacement) {
        return new Launch(folder, replacement, jvmOptions, environment);
    }

    public Launch withJvmOptions(List<String> replacement) {
        return new Launch(folder, parameters, replacement, environment);
    }

    public Launch withEnvironment(Map<String, String> replacement) {
        return new Launch(folder, parameters, jvmOptions, replacement);
    }

    /** Completes a launcher's command with the arguments that datax-run and datax.py share. */
    ProcessBuilder command(List<String> launcher, Path jobFile) {
        List<String> command = new ArrayList<>(launcher);
        if (!parameters.isEmpty()) {
            command.add("-p");
            command.add(parameters.entrySet().stream()
                    .map(parameter -> "-D" + parameter.getKey() + "=" + parameter.getValue())
                    .collect(joining(" ")));
        }
        command.add(jobFile.toString());
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().putAll(environment);
        return builder;
    }
}
