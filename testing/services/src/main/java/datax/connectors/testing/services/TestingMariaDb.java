package datax.connectors.testing.services;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A throw-away MariaDB server on loopback, from this machine's binaries. Its defaults are the lax ones of an old server. */
public final class TestingMariaDb implements DatabaseProcess {
    private static final String USER = "datax";
    private static final String PASSWORD = "Maria12345";

    private final Path program;
    private final Path folder = Scratch.folder("mariadb");
    private final int port = Loopback.freePort();
    private ChildProcess server;

    private TestingMariaDb(Path installer, Path program) throws IOException {
        this.program = program;
        launch(installer, "--skip-test-db").await().requireSuccess();
        Files.write(
                folder.resolve("init.sql"),
                List.of(
                        "CREATE DATABASE IF NOT EXISTS test;",
                        "CREATE USER IF NOT EXISTS %s@'127.0.0.1' IDENTIFIED BY '%s';".formatted(USER, PASSWORD),
                        "GRANT ALL ON *.* TO %s@'127.0.0.1' WITH GRANT OPTION;".formatted(USER)));
        server = launchServer();
    }

    /** Empty where MariaDB's server is not installed. */
    public static Optional<TestingMariaDb> start() throws IOException {
        Optional<Path> installer = find("mariadb-install-db");
        Optional<Path> program = find("mariadbd");
        return installer.isPresent() && program.isPresent()
                ? Optional.of(new TestingMariaDb(installer.get(), program.get()))
                : Optional.empty();
    }

    @Override
    public String url() {
        return "jdbc:mariadb://" + Loopback.address(port) + "/test";
    }

    @Override
    public String user() {
        return USER;
    }

    @Override
    public String password() {
        return PASSWORD;
    }

    @Override
    public void crash() {
        server.kill();
    }

    @Override
    public void restart() throws IOException {
        server = launchServer();
    }

    @Override
    public void close() {
        crash();
    }

    private static Optional<Path> find(String program) {
        return Stream.of((System.getenv("PATH") + File.pathSeparator + "/usr/sbin").split(File.pathSeparator))
                .map(bin -> Path.of(bin, program))
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** A killed process loses nothing that it has handed to the system, so commits need not wait for the disk. */
    private ChildProcess launchServer() throws IOException {
        ChildProcess started = launch(
                program,
                "--bind-address=127.0.0.1",
                "--port=" + port,
                "--socket=socket",
                "--skip-name-resolve",
                "--init-file=" + folder.resolve("init.sql"),
                "--sql-mode=",
                "--character-set-server=utf8mb4",
                "--innodb-flush-log-at-trx-commit=2");
        started.runUntil("MariaDB was ready", () -> started.output().contains("ready for connections"));
        return started;
    }

    private ChildProcess launch(Path executable, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                executable.toString(),
                "--no-defaults",
                "--datadir=" + folder.resolve("data"),
                "--user=" + System.getProperty("user.name"),
                "--innodb-log-file-size=16M"));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        // A zone with daylight saving shows where a TIMESTAMP goes through the session's clock.
        builder.environment().put("TZ", "CET-1CEST,M3.5.0,M10.5.0/3");
        return new ChildProcess(builder);
    }
}
