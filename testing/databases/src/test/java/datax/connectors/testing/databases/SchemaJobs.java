package datax.connectors.testing.databases;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.error.ConnectorException;
import datax.connectors.jdbc.write.JdbcSink;
import datax.connectors.testing.harness.Transfer;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractStringAssert;
import org.assertj.core.api.Assertions;
import org.assertj.core.api.ThrowableAssert;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Jobs from one schema of a database into another, which each test has for itself. */
@ParameterizedClass
@EnumSource
abstract class SchemaJobs {
    @Parameter
    Database database;

    String from;
    String to;

    @BeforeEach
    void createSchemas() {
        from = database.schema();
        to = database.schema();
    }

    /** In SQL and in options, {@code FROM_} and {@code TO_} stand for the two schemas. */
    String inSchemas(String text) {
        return text.replace("FROM_", from + ".").replace("TO_", to + ".");
    }

    void execute(String... statements) {
        database.execute(Stream.of(statements).map(this::inSchemas).toArray(String[]::new));
    }

    /** Runs a statement in both schemas, for which {@code S_} stands. */
    void createInBoth(String statement) {
        execute(statement.replace("S_", "FROM_"), statement.replace("S_", "TO_"));
    }

    /** Writes rows that {@code Rows.parse} reads to the table t of the second schema. Gives the bad records, or else the job's failure. */
    List<String> write(String options, String... rows) {
        try {
            return database.write(to + ".t", options, rows);
        } catch (ConnectorException e) {
            return List.of(e.getMessage());
        }
    }

    List<String> rows(String table) {
        return database.rows(inSchemas(table).replace('`', database == Database.MARIADB ? '`' : '"'));
    }

    /** Copies all of the first schema into the second. */
    List<String> copy(String writer) {
        return copy("'tables': 'FROM_*'", "TO_{table}", writer, 1);
    }

    List<String> copy(String reader, String table, String writer, int channels) {
        return Transfer.run(
                job -> database.tables(inSchemas(reader), job),
                (tables, job) -> JdbcSink.open(database.writerConfig(inSchemas(table), inSchemas(writer)), tables, job),
                channels);
    }

    /** The failure's message in lower case and without quotes, so that it is the same for all databases. */
    static AbstractStringAssert<?> assertRefused(ThrowableAssert.ThrowingCallable job) {
        Throwable failure = Assertions.catchThrowable(job);
        assertThat(failure).isInstanceOf(ConnectorException.class);
        return assertThat(plain(failure.getMessage()));
    }

    static String plain(String message) {
        return message.toLowerCase(Locale.ROOT).replaceAll("[\"`]", "");
    }
}
