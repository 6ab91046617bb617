package datax.connectors.postgresql;

import datax.connectors.jdbc.SqlToken;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The SET statements of one session, in their transaction-local form. */
final class LocalSettings {
    private static final Pattern SESSION_SET =
            Pattern.compile("(?is)SET\\b ?+(?!(?:LOCAL|TRANSACTION|CONSTRAINTS) )(?:SESSION (?!AUTHORIZATION ))?+(.+)");
    private static final Pattern TRANSACTION_DEFAULT =
            Pattern.compile("(?i)(?:CHARACTERISTICS AS |default_)(?=transaction)");
    private static final Pattern NAME_RESOLUTION =
            Pattern.compile("(?i)SET LOCAL \"?(?:search_path|schema|role|session.authorization)\\b");

    private final Set<String> statements = new LinkedHashSet<>();

    /** Whether {@code tokens} are only SET statements. */
    static boolean isOnlySet(List<SqlToken> tokens) {
        return splitStatements(tokens).stream().allMatch(statement -> statement.matches("(?is)SET\\b.*"));
    }

    /** Records the session-level SET statements in {@code sql}, and returns it with SET LOCAL in their place. */
    String localize(String sql) {
        List<String> parts = splitStatements(PostgresDialect.INSTANCE.syntax().tokens(sql));
        if (parts.stream().noneMatch(part -> SESSION_SET.matcher(part).matches())) {
            return sql;
        }
        StringJoiner localized = new StringJoiner("; ");
        for (String part : parts) {
            Matcher set = SESSION_SET.matcher(part);
            if (!set.matches()) {
                localized.add(part);
                continue;
            }
            Matcher transactionDefault = TRANSACTION_DEFAULT.matcher(set.group(1));
            if (transactionDefault.lookingAt()) {
                // Such a default applies from the next transaction on.
                add("SET LOCAL " + set.group(1).substring(transactionDefault.end()));
            } else {
                add("SET LOCAL " + set.group(1));
                localized.add("SET LOCAL " + set.group(1));
            }
        }
        return localized.toString();
    }

    /** Whether the settings decide which table a name refers to, or who owns a new object. */
    boolean affectsNameResolution() {
        return statements.stream()
                .anyMatch(statement -> NAME_RESOLUTION.matcher(statement).lookingAt());
    }

    /** The statements that start each transaction. None takes a snapshot, so SET TRANSACTION may follow. */
    String toSql() {
        return String.join("; ", statements);
    }

    private void add(String statement) {
        statements.remove(statement);
        statements.add(statement);
    }

    private static List<String> splitStatements(List<SqlToken> tokens) {
        List<String> parts = new ArrayList<>();
        StringBuilder part = new StringBuilder();
        for (SqlToken token : tokens) {
            if (token.is(";")) {
                parts.add(part.toString().trim());
                part.setLength(0);
            } else {
                part.append(token.followsGap() ? " " : "").append(token);
            }
        }
        parts.add(part.toString().trim());
        parts.removeIf(String::isEmpty);
        return parts;
    }
}
