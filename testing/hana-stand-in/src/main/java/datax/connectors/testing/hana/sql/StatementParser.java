package datax.connectors.testing.hana.sql;

import datax.connectors.testing.hana.catalog.Name;
import datax.connectors.testing.hana.catalog.Table;
import datax.connectors.testing.hana.type.SqlError;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Tells the kinds of statement apart, and translates queries and session statements itself. */
final class StatementParser {
    private final Translation translation;
    private final Tokens tokens;

    StatementParser(Translation translation) {
        this.translation = translation;
        tokens = translation.tokens;
    }

    Plan parse() {
        Plan plan;
        if (tokens.atQuery() || tokens.at("(")) {
            plan = select();
            skipHints();
        } else if (tokens.atAny("INSERT", "UPSERT", "REPLACE", "UPDATE", "DELETE", "MERGE INTO")) {
            plan = new WriteParser(translation).parse();
            skipHints();
        } else if (tokens.atAny("CREATE", "ALTER", "DROP", "TRUNCATE", "RENAME", "COMMENT", "MERGE DELTA")) {
            plan = new DefinitionParser(translation).parse();
        } else {
            plan = new Plan.Command(command());
        }
        if (!tokens.at(Token.Type.END)) {
            throw tokens.unexpected();
        }
        return plan;
    }

    private Plan select() {
        Query query = new QueryParser(translation, Scope.EMPTY).query();
        if (!tokens.take("FOR UPDATE")) {
            return generatedScan(query).orElseGet(() -> new Plan.Select(query.sql(), query.fields(), List.of(), false));
        }
        String wait = tokens.take("WAIT")
                ? "WAIT " + tokens.integer()
                : tokens.takeAny("NOWAIT", "IGNORE LOCKED").replace("IGNORE", "SKIP");
        return new Plan.Select(
                query.sql() + " FOR UPDATE " + wait, query.fields(), translation.tablesRead, wait.equals("NOWAIT"));
    }

    /** The fast path is for a query that translates to just what SELECT * does. */
    private Optional<Plan> generatedScan(Query query) {
        return translation.tablesRead.stream()
                .findFirst()
                .flatMap(table -> translation
                        .catalog
                        .generatedRows(table)
                        .filter(rows -> query.sql().equals(wholeTable(table)))
                        .map(rows -> new Plan.GeneratedScan(query.fields(), rows)));
    }

    private String wholeTable(Table table) {
        Translation all = new Translation("SELECT * FROM " + table.name(), translation.catalog, translation.schema);
        return new QueryParser(all, Scope.EMPTY).query().sql();
    }

    private void skipHints() {
        if (tokens.take("WITH HINT (")) {
            do {
                tokens.name();
                tokens.skipTo(",", ")");
            } while (tokens.take(","));
            tokens.expect(")");
        }
    }

    private Consumer<SessionControl> command() {
        String verb = tokens.expectAny(
                "SET SCHEMA",
                "SET TRANSACTION",
                "SET",
                "UNSET",
                "LOCK TABLE",
                "COMMIT",
                "SAVEPOINT",
                "ROLLBACK TO SAVEPOINT",
                "ROLLBACK",
                "RELEASE SAVEPOINT");
        return switch (verb) {
            case "SET SCHEMA" -> {
                String schema = translation.catalog.requireSchema(tokens.name());
                yield session -> session.setSchema(schema);
            }
            case "SET TRANSACTION" -> transactionSetting();
            case "SET", "UNSET" -> variable(verb.equals("SET"));
            case "LOCK TABLE" -> {
                Table table = translation.table();
                tokens.expect("IN EXCLUSIVE MODE");
                boolean noWait = tokens.take("NOWAIT");
                yield session -> session.lock(table, noWait);
            }
            case "COMMIT" -> SessionControl::commit;
            case "ROLLBACK" -> SessionControl::rollback;
            default -> {
                String sql = verb + " " + Name.quote(tokens.name());
                yield session -> session.pass(sql);
            }
        };
    }

    private Consumer<SessionControl> variable(boolean set) {
        tokens.take("SESSION");
        String name = tokens.expect(Token.Type.STRING);
        if (!set) {
            return session -> session.setVariable(name, null);
        }
        tokens.expect("=");
        String value = tokens.expect(Token.Type.STRING);
        return session -> session.setVariable(name, value);
    }

    private Consumer<SessionControl> transactionSetting() {
        if (tokens.take("LOCK WAIT TIMEOUT")) {
            Duration timeout = Duration.ofMillis(tokens.integer());
            return session -> session.setLockTimeout(timeout);
        }
        if (tokens.take("ISOLATION LEVEL")) {
            String level = tokens.expectAny("READ COMMITTED", "REPEATABLE READ", "SERIALIZABLE");
            return session -> session.pass("SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL "
                    + (level.equals("READ COMMITTED") ? level : "SNAPSHOT"));
        }
        if (tokens.at("AUTOCOMMIT DDL")) {
            throw SqlError.unsupported("transactional DDL in the stand-in");
        }
        boolean readOnly = tokens.expectAny("READ ONLY", "READ WRITE").equals("READ ONLY");
        return session -> session.setReadOnly(readOnly);
    }
}
