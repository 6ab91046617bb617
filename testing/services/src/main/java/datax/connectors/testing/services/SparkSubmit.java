package datax.connectors.testing.services;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Spark's own SparkSubmit in client mode, with the built runner and plugins archive. All of it listens on loopback. */
public final class SparkSubmit implements Host {
    private static final String LOOPBACK = "127.0.0.1";
    private static final List<String> OPENED_PACKAGES =
            List.of("sun.nio.ch", "java.nio", "java.lang.invoke", "java.util");

    private final String master;
    private final List<String> settings;

    private SparkSubmit(String master, List<String> settings) {
        this.master = master;
        this.settings = settings;
    }

    /** Each executor is a process of its own, which its worker replaces if it dies. */
    public static SparkSubmit onCluster(int executors, int coresEach) {
        return new SparkSubmit("local-cluster[%d,%d,512]".formatted(executors, coresEach), List.of());
    }

    /** Quicker, for what does not depend on where the tasks run. */
    public static SparkSubmit inOneProcess() {
        return new SparkSubmit("local[2,4]", List.of());
    }

    /** Adds a Spark setting, as {@code key=value}. */
    public SparkSubmit with(String setting) {
        return new SparkSubmit(
                master, Stream.concat(settings.stream(), Stream.of(setting)).toList());
    }

    /** The launch's folder becomes Spark's home, so the executors' logs are in its work/ and the event log in events/. */
    @Override
    public ChildProcess start(Path jobFile, Launch launch) throws IOException {
        Path home = launch.folder();
        List<String> command = new ArrayList<>(List.of(Build.jdkTool("java"), "-XX:+UseSerialGC"));
        command.addAll(launch.jvmOptions());
        OPENED_PACKAGES.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
        command.addAll(
                List.of("-cp", linkJars(home) + "/*", "org.apache.spark.deploy.SparkSubmit", "--master", master));
        command.addAll(List.of("--archives", Build.artifact("plugins.tar.gz").toString()));
        command.addAll(List.of(
                "--files",
                Build.ROOT
                        .resolve("target/datax/plugin/reader/hanareader/libs/ngdbc.jar")
                        .toString()));
        Stream.concat(standardSettings(launch), settings.stream())
                .forEach(setting -> command.addAll(List.of("--conf", setting)));
        command.add(Build.artifact("spark.jar").toString());

        ProcessBuilder builder = launch.command(command, jobFile);
        builder.environment()
                .putAll(Map.of(
                        "JAVA_HOME",
                        System.getProperty("java.home"),
                        "SPARK_HOME",
                        home.toString(),
                        "SPARK_SCALA_VERSION",
                        "2.12",
                        "SPARK_LOCAL_DIRS",
                        Scratch.folder("spark").toString(),
                        "SPARK_LOCAL_IP",
                        LOOPBACK,
                        "SPARK_LOCAL_HOSTNAME",
                        LOOPBACK));
        return new ChildProcess(builder);
    }

    @Override
    public String diagnosis(Outcome failure) {
        return failure.outputFrom("\nFailed:").strip();
    }

    @Override
    public String toString() {
        return "Spark";
    }

    private static Stream<String> standardSettings(Launch launch) throws IOException {
        return Stream.of(
                "spark.executor.memory=512m",
                "spark.executor.extraJavaOptions=-XX:+UseSerialGC " + String.join(" ", launch.jvmOptions()),
                "spark.ui.port=0",
                "spark.eventLog.enabled=true",
                "spark.eventLog.compress=false",
                "spark.eventLog.dir=" + Files.createDirectories(launch.folder().resolve("events")));
    }

    /** A worker starts its executors on the jars/ of a home that has a RELEASE file. */
    private static Path linkJars(Path home) throws IOException {
        Path jars = home.resolve("jars");
        if (Files.notExists(jars)) {
            Files.createDirectory(jars);
            Files.createFile(home.resolve("RELEASE"));
            String classPath = Files.readString(Build.ROOT.resolve("testing/spark/target/classpath.txt"));
            for (String jar : classPath.strip().split(File.pathSeparator, -1)) {
                Files.createSymbolicLink(jars.resolve(Path.of(jar).getFileName()), Path.of(jar));
            }
        }
        return jars;
    }
}
