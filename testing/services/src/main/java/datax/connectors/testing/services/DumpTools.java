package datax.connectors.testing.services;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs the servers' own dump tools, from the directory in POSTGRESQL_BIN or MYSQL_BIN, or else from the PATH. */
public final class DumpTools {
    private DumpTools() {}

    /** The rows of the schemas as COPY statements. Those of a partition are listed under its root table. */
    public static String runPgDump(TestingDatabase server, List<String> schemas) {
        List<String> arguments = new ArrayList<>(List.of(
                "--data-only",
                "--load-via-partition-root",
                "--encoding=UTF8",
                "--username=" + server.user(),
                "--dbname=" + parseUrl(server).getPath().substring(1)));
        schemas.forEach(schema -> arguments.add("--schema=" + schema));
        return runTool(server, resolveTool("POSTGRESQL_BIN", "pg_dump"), arguments, "--file=", "PGPASSWORD");
    }

    /** The rows of the databases as one INSERT statement per line, with column names. */
    public static String runMySqlDump(TestingDatabase server, List<String> databases) {
        List<String> arguments = new ArrayList<>(List.of(
                "--no-defaults",
                "--protocol=tcp",
                "--user=" + server.user(),
                "--default-character-set=utf8mb4",
                "--no-create-db",
                "--no-create-info",
                "--no-tablespaces",
                "--skip-triggers",
                "--skip-lock-tables",
                "--skip-extended-insert",
                "--complete-insert",
                "--hex-blob",
                "--databases"));
        arguments.addAll(databases);
        return runTool(server, resolveTool("MYSQL_BIN", "mysqldump"), arguments, "--result-file=", "MYSQL_PWD");
    }

    private static String runTool(
            TestingDatabase server, String tool, List<String> arguments, String outputOption, String passwordVariable) {
        URI url = parseUrl(server);
        List<String> command = new ArrayList<>(List.of(tool));
        command.addAll(arguments);
        command.add("--host=" + url.getHost());
        if (url.getPort() >= 0) {
            command.add("--port=" + url.getPort());
        }
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().put(passwordVariable, server.password());
        try {
            Path dump = Scratch.file("dump", ".sql");
            // Warnings on the standard error would otherwise be interleaved with the rows.
            builder.command().add(outputOption + dump);
            new ChildProcess(builder).await().requireSuccess();
            return Files.readString(dump);
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "Cannot run " + tool
                            + ". Install postgresql-client and mariadb-client, or set POSTGRESQL_BIN and MYSQL_BIN",
                    e);
        }
    }

    private static String resolveTool(String directoryVariable, String tool) {
        return Path.of(System.getenv().getOrDefault(directoryVariable, ""), tool)
                .toString();
    }

    private static URI parseUrl(TestingDatabase server) {
        return URI.create(server.url().substring("jdbc:".length()));
    }
}
