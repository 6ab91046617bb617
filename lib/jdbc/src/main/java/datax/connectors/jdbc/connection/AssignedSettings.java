package datax.connectors.jdbc.connection;

import datax.connectors.jdbc.SqlToken;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names of the server settings that a job assigns in {@code session} or in its URL. */
final class AssignedSettings {
    private static final String ISOLATION = "transaction_isolation";

    /** An assignment in the PostgreSQL driver's {@code options}, in which a backslash escapes a space. */
    private static final Pattern COMMAND_LINE_OPTION = Pattern.compile("(?:^|(?<!\\\\)\\s)(?:-c\\s*|--)([\\w.-]+)=");

    private final Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    boolean contains(String setting) {
        return names.contains(setting);
    }

    void addUrl(JdbcUrl url) {
        for (Matcher option =
                        COMMAND_LINE_OPTION.matcher(url.property("options").orElse(""));
                option.find(); ) {
            names.add(option.group(1).replace('-', '_'));
        }
        url.property("sessionVariables")
                .ifPresent(list -> addStatements(url.dialect().syntax().tokens("SET " + list.replace(';', ','))));
        url.property("initSql")
                .ifPresent(sql -> addStatements(url.dialect().syntax().tokens(sql)));
        url.property("transactionIsolation").ifPresent(level -> names.add(ISOLATION));
    }

    /** Adds the targets of SET statements and the first arguments of set_config. */
    void addStatements(List<SqlToken> tokens) {
        boolean inSet = false;
        int depth = 0;
        for (int i = 0; i < tokens.size(); i++) {
            if (i == 0 || is(tokens, i - 1, ";")) {
                inSet = is(tokens, i, "SET");
            }
            if (is(tokens, i, "(", ")")) {
                depth += is(tokens, i, "(") ? 1 : -1;
            } else if (is(tokens, i, "set_config") && is(tokens, i + 1, "(") && i + 2 < tokens.size()) {
                names.add(tokens.get(i + 2).value());
            } else if (inSet && depth == 0 && is(tokens, i, "SET", ",")) {
                addTarget(tokens, i + 1);
            } else if (inSet && is(tokens, i, "ISOLATION") && is(tokens, i + 1, "LEVEL")) {
                names.add(ISOLATION);
            }
        }
    }

    /** Matches {@code [@@][SESSION | LOCAL][.]name} before an assignment operator. A single @ starts a user variable. */
    private void addTarget(List<SqlToken> tokens, int start) {
        int index = is(tokens, start, "@") && is(tokens, start + 1, "@") ? start + 2 : start;
        if (is(tokens, index, "SESSION", "LOCAL")) {
            index += is(tokens, index + 1, ".") ? 2 : 1;
        }
        if (is(tokens, index + 1, "=", ":", "TO")) {
            names.add(tokens.get(index).value());
        }
    }

    private static boolean is(List<SqlToken> tokens, int index, String... keywords) {
        return index < tokens.size() && tokens.get(index).is(keywords);
    }
}
