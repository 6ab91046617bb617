package datax.connectors.jdbc.write;

import datax.connectors.error.ErrorCode;
import datax.connectors.jdbc.SqlToken;
import datax.connectors.jdbc.Syntax;
import datax.connectors.jdbc.catalog.TableName;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.UserStatement;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A job's {@code preSql} or {@code postSql}. Each statement is committed by itself, as in DataX's JDBC writers. */
final class UserStatements {
    private static final Logger LOG = LoggerFactory.getLogger(UserStatements.class);
    private static final String VARIABLE = "@table";
    /** Jobs also build other names from {@code @table}, and put it in quotes. A quoted name would not fit there. */
    private static final Pattern TABLE_VARIABLE =
            Pattern.compile("(?<whole>(?<![\\w$#.\"'`])@table(?![\\w$#\"'`]))|@table");
    /** A name that can end neither a string, nor a quoted name, nor a comment. */
    private static final Pattern HARMLESS = Pattern.compile("[\\p{L}\\p{N}_]+");

    private final String option;
    private final List<String> statements;

    UserStatements(String option, List<String> statements) {
        this.option = option;
        this.statements = statements;
    }

    boolean isEmpty() {
        return statements.isEmpty();
    }

    /** Whether they might change a table's columns, and not only its rows. */
    boolean mayDefineTables(Syntax syntax) {
        return mayCreateTables(syntax) || hasKeyword(syntax, "ALTER", "DROP");
    }

    boolean mayCreateTables(Syntax syntax) {
        return hasKeyword(syntax, "CREATE", "RENAME", "CALL", "DO");
    }

    private boolean hasKeyword(Syntax syntax, String... keywords) {
        return statements.stream()
                .flatMap(statement -> syntax.tokens(statement).stream())
                .anyMatch(token -> token.is(keywords));
    }

    /** For the shards of one table, each of which gets all statements. */
    void runOn(TargetTable shard) {
        if (!isEmpty()) {
            try (Session session = shard.connections.connectForUser()) {
                statements.forEach(statement -> run(session, withTable(statement, shard)));
            }
        }
    }

    /** For the targets of a template. A statement with {@code @table} runs for each, and any other once. */
    void runOnAll(ConnectionFactory connections, List<TargetTable> targets) {
        if (isEmpty()) {
            return;
        }
        try (Session session = connections.connectForUser()) {
            for (String statement : statements) {
                if (statement.contains(VARIABLE)) {
                    targets.forEach(target -> run(session, withTable(statement, target)));
                } else {
                    run(session, statement);
                }
            }
        }
    }

    /** For a name that comes from the source. Fails where it could be taken for SQL. */
    void requireStaysText(TableName table) {
        if (HARMLESS.matcher(table.schema() + table.name()).matches()) {
            return;
        }
        for (String statement : statements) {
            if (statement.contains(VARIABLE)
                    && !hasOnlyBareVariables(statement, table.dialect().syntax())) {
                throw ErrorCode.OPTION.error(option + ": the name " + table
                        + " has characters other than letters, digits and underscores, so @table must stand by itself."
                        + " Do not use it inside quotes, a comment or another name.");
            }
        }
    }

    private static boolean hasOnlyBareVariables(String statement, Syntax syntax) {
        int uses = 0;
        for (Matcher variable = TABLE_VARIABLE.matcher(statement); variable.find(); uses++) {
            if (variable.group("whole") == null) {
                return false;
            }
        }
        List<SqlToken> tokens = syntax.tokens(statement);
        return uses
                == IntStream.range(1, tokens.size())
                        .filter(i -> tokens.get(i - 1).is("@")
                                && tokens.get(i).toString().equals("table"))
                        .count();
    }

    private void run(Session session, String statement) {
        UserStatement sql = new UserStatement(session.dialect(), option, statement);
        LOG.info("Running {}: {}", option, sql);
        sql.runAndCommit(session);
    }

    /** In one pass, since the table's name may itself hold {@code @table}. */
    private static String withTable(String statement, TargetTable target) {
        StringBuffer sql = new StringBuffer();
        Matcher variable = TABLE_VARIABLE.matcher(statement);
        while (variable.find()) {
            String name = variable.group("whole") == null
                    ? target.bareName()
                    : target.name().toString();
            variable.appendReplacement(sql, Matcher.quoteReplacement(name));
        }
        return variable.appendTail(sql).toString();
    }
}
