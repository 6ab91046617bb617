package datax.connectors.jdbc.write;

import static java.util.stream.Collectors.toList;

import datax.connectors.jdbc.catalog.Identifier;
import datax.connectors.jdbc.catalog.TableIdentifier;
import datax.connectors.jdbc.connection.Server;
import datax.connectors.options.Options;
import datax.connectors.row.type.Field;
import java.util.List;
import java.util.Optional;

/** What a job asks of a writer of databases. */
public final class WriterConfig {
    final List<Database> databases;
    /** Present where each of the reader's tables gets a target of its own. The job then has one database. */
    final Optional<TableTemplate> template;

    final List<Field> columns;
    final WriteMode mode;
    final Optional<List<String>> keyColumns;

    /** Whether rows go to a staging table first. */
    final boolean staged;

    final Optional<Identifier> stagingSchema;
    final boolean allowEmpty;
    final boolean createTable;
    final boolean alterTable;
    final UserStatements preSql;
    final UserStatements postSql;
    final Optional<Integer> batchRows;
    final int batchBytes;
    final boolean emptyAsNull;

    /** Whether an empty date from a database may become NULL. Unlike {@link #emptyAsNull}, it is off by default. */
    final boolean emptyDateAsNull;

    final Optional<String> overwriteWhere;
    final boolean allowCascade;
    final boolean allowTriggerChanges;
    final boolean allowKeyCollisions;
    final boolean allowJsonChanges;
    final Optional<BinaryText> binaryText;

    public WriterConfig(WriterOptions table, Options options) {
        databases = options.get(table.connection).stream()
                .map(entry -> new Database(new Server(entry.get(table.jdbcUrl), options), entry, options))
                .collect(toList());
        template = TableTemplate.of(databases.get(0).tables.get(0));
        columns = table.columns(options);
        mode = WriterOptions.mode(options);
        keyColumns = WriterOptions.keyColumns(options);
        staged = WriterOptions.isStaged(options);
        stagingSchema = options.find(WriterOptions.STAGING_SCHEMA);
        allowEmpty = options.get(WriterOptions.ALLOW_EMPTY);
        createTable = options.get(WriterOptions.CREATE_TABLE);
        alterTable = options.get(WriterOptions.ALTER_TABLE);
        preSql = new UserStatements("preSql", options.all(WriterOptions.PRE_SQL));
        postSql = new UserStatements("postSql", options.all(WriterOptions.POST_SQL));
        batchRows = options.find(WriterOptions.BATCH_SIZE);
        batchBytes = options.get(WriterOptions.BATCH_BYTE_SIZE);
        emptyAsNull = options.find(WriterOptions.EMPTY_AS_NULL).orElse(true);
        emptyDateAsNull = options.find(WriterOptions.EMPTY_AS_NULL).orElse(false);
        overwriteWhere = options.find(WriterOptions.OVERWRITE_WHERE);
        allowCascade = options.get(WriterOptions.ALLOW_CASCADE);
        allowTriggerChanges = options.get(WriterOptions.ALLOW_TRIGGER_CHANGES);
        allowKeyCollisions = options.get(WriterOptions.ALLOW_KEY_COLLISIONS);
        allowJsonChanges = options.get(WriterOptions.ALLOW_JSON_CHANGES);
        binaryText = options.find(WriterOptions.BINARY_TEXT);
    }

    /** One entry of {@code connection}. */
    static final class Database {
        final ConnectionFactory connections;
        final List<TableIdentifier> tables;

        private Database(Server server, Options entry, Options options) {
            connections = new ConnectionFactory(
                    server, options.get(WriterOptions.LOCK_TIMEOUT), WriterOptions.mode(options) == WriteMode.INSERT);
            tables = entry.get(WriterOptions.TABLE_NAMES);
        }
    }
}
