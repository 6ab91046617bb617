package datax.connectors.postgresql;

import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.jdbc.write.ParameterRows;
import datax.connectors.jdbc.write.RowStatement;
import datax.connectors.jdbc.write.Screening;
import datax.connectors.options.Json;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Has the server try a batch's rows one by one. A DO block takes no parameters, so the rows go in and out as settings. */
final class PostgresScreening implements Screening {
    /** The conditions are those that {@link PostgresErrors} counts as faults of the data. */
    private static final String TRY_EACH = "DO $$ DECLARE"
            + " template text := current_setting('datax.statement'); one json; place int := 0; faults json[] := '{}'; detail text;"
            + " BEGIN FOR one IN SELECT json_array_elements(current_setting('datax.rows')::json) LOOP"
            + " BEGIN EXECUTE format(template, VARIADIC ARRAY(SELECT json_array_elements_text(one)));"
            + " EXCEPTION WHEN data_exception OR integrity_constraint_violation OR with_check_option_violation"
            + " OR program_limit_exceeded OR raise_exception THEN"
            + " GET STACKED DIAGNOSTICS detail = PG_EXCEPTION_DETAIL;"
            + " faults := array_append(faults, json_build_array(place, SQLSTATE, SQLERRM, detail)); END;"
            + " place := place + 1; END LOOP;"
            + " PERFORM set_config('datax.faults', to_json(faults)::text, true); END $$";

    private static final Sql FAULTS = Sql.of("SELECT fault ->> 0, fault ->> 1, fault ->> 2, fault ->> 3"
            + " FROM json_array_elements(current_setting('datax.faults')::json) fault");

    @Override
    public Map<Integer, SQLException> tryEach(Session session, RowStatement statement, ParameterRows rows)
            throws SQLException {
        // The server's format() makes a literal of each value.
        String template = session.dialect().syntax().replaceParameters(statement.sql.replace("%", "%%"), "%L");
        Sql settings = Sql.of(
                "SELECT set_config('datax.statement', ?, true) = set_config('datax.rows', ?, true)",
                template,
                asJson(rows));
        try (PreparedStatement input = session.prepare(settings);
                Statement block = session.jdbc().createStatement();
                PreparedStatement output = session.prepare(FAULTS)) {
            input.execute();
            block.execute(TRY_EACH);
            Map<Integer, SQLException> faults = new TreeMap<>();
            for (ResultSet fault = output.executeQuery(); fault.next(); ) {
                String reason = PostgresErrors.withDetail(fault.getString(3), fault.getString(4))
                        .replaceFirst("\\.$", "");
                faults.put(fault.getInt(1), new SQLException(reason, fault.getString(2)));
            }
            return faults;
        }
    }

    private static String asJson(ParameterRows rows) {
        List<List<@Nullable String>> texts = new ArrayList<>();
        for (int row = 0; row < rows.size(); row++) {
            List<@Nullable String> values = new ArrayList<>();
            for (int parameter = 0; parameter < rows.width(); parameter++) {
                Object value = rows.get(row, parameter);
                values.add(value == null ? null : PostgresText.of(value));
            }
            texts.add(values);
        }
        return Json.write(texts);
    }
}
