package datax.connectors.mysql;

import static java.util.stream.Collectors.joining;

import datax.connectors.error.ConnectorException;
import datax.connectors.error.ErrorCode;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.options.Json;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The session variables on which complete results and exact values depend. */
final class MySqlSettings {
    private static final String SET_UP = "set the session up";
    private static final String SQL_MODE = "sql_mode";

    /** Without the first a value is cut to fit, and without the second a key of 0 gets the next number. */
    private static final List<String> REQUIRED_MODES =
            Arrays.asList("STRICT_ALL_TABLES", "NO_AUTO_VALUE_ON_ZERO", "NO_ENGINE_SUBSTITUTION");

    /** Modes that change no value that we read or write. The job's own SQL may depend on them. */
    private static final Pattern SAFE_MODES =
            Pattern.compile("ALLOW_INVALID_DATES|ANSI_QUOTES|ERROR_FOR_DIVISION_BY_ZERO"
                    + "|HIGH_NOT_PRECEDENCE|IGNORE_BAD_TABLE_OPTIONS|IGNORE_SPACE|NO_AUTO_CREATE_USER|NO_BACKSLASH_ESCAPES|NO_DIR_IN_CREATE"
                    + "|NO_UNSIGNED_SUBTRACTION|ONLY_FULL_GROUP_BY|PIPES_AS_CONCAT|REAL_AS_FLOAT|SIMULTANEOUS_ASSIGNMENT"
                    + "|STRICT_TRANS_TABLES|TIME_ROUND_FRACTIONAL|TIME_TRUNCATE_FRACTIONAL");

    /** Modes that reject zero dates or select another syntax. They stay only if the job sets sql_mode. */
    private static final Pattern OPTIONAL_MODES =
            Pattern.compile("NO_ZERO_DATE|NO_ZERO_IN_DATE|TRADITIONAL|ANSI|DB2|MSSQL|ORACLE|POSTGRESQL");

    /** The values that variables get whatever the job says. Each server has only some of these variables. */
    private static final Map<String, Object> FIXED = Json.object(
            "sql_safe_updates", "OFF",
            "sql_auto_is_null", "OFF",
            "completion_type", "NO_CHAIN",
            // The server gives up on a result that a slow writer keeps the reader from fetching, by default after a
            // minute.
            "net_write_timeout", 86400);

    /** The values that variables get unless the job sets them. Other values skip checks or show old rows. */
    private static final Map<String, Object> DEFAULTS = Json.object(
            "foreign_key_checks", "ON",
            "unique_checks", "ON",
            "check_constraint_checks", "ON",
            "system_versioning_asof", "DEFAULT",
            "tidb_skip_utf8_check", "OFF",
            "tidb_skip_ascii_check", "OFF",
            // OceanBase ends a statement after 10 seconds. These are 30 days, in microseconds.
            "ob_query_timeout", 2_592_000_000_000L,
            "ob_trx_timeout", 2_592_000_000_000L);

    private MySqlSettings() {}

    static void configureSession(Session session) {
        // The limit also applies to SHOW. Doris and StarRocks take only a signed value.
        session.run(SET_UP, "SET NAMES utf8mb4, autocommit = 0, sql_select_limit = " + Long.MAX_VALUE);
        Map<String, String> current = queryVariables(session);
        Map<String, Object> expected = new LinkedHashMap<>(DEFAULTS);
        expected.keySet().removeIf(session::isConfigured);
        expected.putAll(FIXED);

        StringJoiner assignments = new StringJoiner(", ", "SET ", "");
        assignments.add(SQL_MODE + " = '"
                + selectModes(current.getOrDefault(SQL_MODE, ""), session.isConfigured(SQL_MODE)) + "'");
        expected.forEach((name, value) -> {
            if (current.containsKey(name) && !value.toString().equalsIgnoreCase(current.get(name))) {
                assignments.add(name + " = " + value);
            }
        });
        session.run(SET_UP, assignments.toString());

        if (current.containsValue("READ-UNCOMMITTED")
                && !session.isConfigured("transaction_isolation", "tx_isolation")) {
            session.run(SET_UP, "SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ");
            // The level holds from the next transaction on.
            session.commit(SET_UP);
        }
    }

    /** MySQL 8 needs an administrator's privilege for this, but keeps 1,024 warnings by default. */
    static void raiseWarningLimit(Session session, int warningCount) {
        try {
            session.run(SET_UP, "SET max_error_count = " + warningCount);
        } catch (ConnectorException e) {
            if (e.code() != ErrorCode.DENIED) {
                throw e;
            }
        }
    }

    private static Map<String, String> queryVariables(Session session) {
        String names = Stream.of(
                        Arrays.asList(SQL_MODE, "transaction_isolation", "tx_isolation"),
                        FIXED.keySet(),
                        DEFAULTS.keySet())
                .flatMap(Collection::stream)
                .collect(joining("', '", "('", "')"));
        Map<String, String> variables = new HashMap<>();
        session.query(
                SET_UP,
                Sql.of("SHOW SESSION VARIABLES WHERE Variable_name IN " + names),
                row -> variables.put(row.getString(1), row.getString(2)));
        return variables;
    }

    /** The server lists the members of a combination such as TRADITIONAL too, so its safe members stay without it. */
    static String selectModes(String currentModes, boolean isConfigured) {
        Set<String> modes = new TreeSet<>(REQUIRED_MODES);
        for (String mode : currentModes.split(",", -1)) {
            if (SAFE_MODES.matcher(mode).matches()
                    || (isConfigured && OPTIONAL_MODES.matcher(mode).matches())) {
                modes.add(mode);
            }
        }
        return String.join(",", modes);
    }
}
