package datax.connectors.jdbc.connection;

import datax.connectors.error.ConnectorException;
import datax.connectors.error.Excerpt;
import datax.connectors.jdbc.Dialect;
import datax.connectors.jdbc.SqlToken;
import java.io.Serializable;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A statement from a job's options. It may hold a password, so logs and errors get it only with such parts masked. */
public final class UserStatement implements Serializable {
    private static final String MASK = "***";
    private static final Pattern ANNOUNCES_SECRET =
            Pattern.compile("(?i)PASSW|PWD|PASSPHRASE|IDENTIFIED|SECRET|TOKEN|CREDENTIAL");
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+");

    /** A shorter piece of a secret is found in too many harmless words. */
    private static final int MIN_FRAGMENT = 4;

    private final Dialect dialect;
    private final String option;
    private final String sql;
    private final String masked;
    private final List<String> secrets = new ArrayList<>();

    /** Masks string literals, and all that follows a word such as PASSWORD, since a password needs no quotes. */
    public UserStatement(Dialect dialect, String option, String sql) {
        this.dialect = dialect;
        this.option = option;
        this.sql = sql;
        StringBuilder shown = new StringBuilder();
        Iterator<SqlToken> tokens = tokens().iterator();
        while (tokens.hasNext()) {
            SqlToken token = tokens.next();
            shown.append(token.followsGap() ? " " : "").append(token.isString() ? "'" + MASK + "'" : token.toString());
            if (token.isString()) {
                secrets.add(token.value());
            }
            if (ANNOUNCES_SECRET.matcher(token.value()).find() && tokens.hasNext()) {
                shown.append(" " + MASK);
                tokens.forEachRemaining(rest -> secrets.add(rest.value()));
            }
        }
        masked = shown.toString().trim();
    }

    /** Runs it, and does not commit. */
    void run(Session session) {
        try (Statement statement = session.jdbc().createStatement()) {
            statement.execute(Sql.withoutSemicolon(sql));
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    public void runAndCommit(Session session) {
        try {
            if (dialect.hasTransactionalDdl()) {
                // VACUUM, for one, refuses to run inside a transaction.
                session.jdbc().setAutoCommit(true);
                run(session);
                session.jdbc().setAutoCommit(false);
            } else {
                run(session);
                session.jdbc().commit();
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** The statement's tokens. They may hold a secret. */
    public List<SqlToken> tokens() {
        return dialect.syntax().tokens(sql);
    }

    /** The server's error quotes the statement, and DataX prints causes. So a masked copy takes the error's place. */
    private ConnectorException failure(SQLException error) {
        ServerErrors errors = dialect.errors();
        String text = masked(errors.textOf(error).replaceFirst("\\[-?\\w+]: ", ""));
        SQLException copy = new SQLException(text, error.getSQLState(), error.getErrorCode());
        return errors.explain("run the " + option + " statement " + Excerpt.of(masked), copy);
    }

    /** The server may quote a secret in upper case, or only a part of it. */
    private String masked(String serverText) {
        String text = serverText;
        Set<String> secretWords = new HashSet<>();
        for (String secret : secrets) {
            for (Matcher word = WORD.matcher(secret); word.find(); ) {
                secretWords.add(word.group().toUpperCase(Locale.ROOT));
            }
            if (secret.length() >= MIN_FRAGMENT) {
                text = text.replaceAll("(?iu)" + Pattern.quote(secret), MASK);
            }
        }
        StringBuffer result = new StringBuffer();
        Matcher word = WORD.matcher(text);
        while (word.find()) {
            word.appendReplacement(result, isPartOf(secretWords, word.group().toUpperCase(Locale.ROOT)) ? MASK : "$0");
        }
        return word.appendTail(result).toString();
    }

    private static boolean isPartOf(Set<String> secretWords, String word) {
        return secretWords.contains(word)
                || (word.length() >= MIN_FRAGMENT && secretWords.stream().anyMatch(secret -> secret.contains(word)));
    }

    @Override
    public String toString() {
        return masked;
    }
}
