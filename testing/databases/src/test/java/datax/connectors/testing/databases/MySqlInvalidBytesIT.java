package datax.connectors.testing.databases;

import static datax.connectors.testing.databases.Database.MARIADB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import datax.connectors.options.Json;
import datax.connectors.spi.SinkInfo;
import datax.connectors.testing.harness.Jobs;
import datax.connectors.testing.harness.RecordingOutput;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The validation of a gbk column in select lists and queries. */
class MySqlInvalidBytesIT {
    private String table;

    @BeforeEach
    void createTable() {
        table = MARIADB.table("id int PRIMARY KEY, g varchar(9) CHARACTER SET gbk", "1, 'a?'", "2, x'D6D0'");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'id', 'g AS g2'",
                "'id', '%s.g'",
                "'id', 'g', 'null', 'null'",
                "'id', 'g', 'g', '1', '1'",
                "'id', 'g g2', 'NOW() - INTERVAL 1 DAY AS d', 'id, id'",
                "'id, g AS g2'",
                "'%s.*'",
                "'id', 'g', 'CONCAT(id', 'g', 'id) AS c'"
            })
    void invalidBytesInASelectListAreABadRecord(String entries) {
        assertInvalidBytesRejected("'column': [" + entries.replace("%s", table) + "]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id, g FROM %s",
                "SELECT * FROM %s ORDER BY id",
                "SELECT a.id, b.G AS g2 FROM %s a JOIN %s b USING (id)"
            })
    void invalidBytesInAQueryAreABadRecord(String query) {
        assertInvalidBytesRejected("'connection': "
                + Json.write(Map.of("jdbcUrl", MARIADB.server().url(), "querySql", query.replace("%s", table))));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id, g FROM %s ORDER BY id DESC",
                "SELECT id, g FROM %s ORDER BY id DESC LIMIT 5;",
                "SELECT id, g FROM %s ORDER BY id DESC LOCK IN SHARE MODE",
                "(SELECT id, g FROM %s ORDER BY id DESC LIMIT 5)",
                "SELECT id, g, g, 1, 1 FROM %s ORDER BY id DESC",
                "SELECT SQL_CALC_FOUND_ROWS id, g FROM %s ORDER BY id DESC"
            })
    void queryKeepsItsRowsAndOrder(String query) {
        String sql = query.replace("%s", table);

        assertThat(MARIADB.query(sql)).isEqualTo(MARIADB.server().lines(sql));
    }

    private void assertInvalidBytesRejected(String options) {
        MARIADB.insert(table, "3, x'A140'");
        assumeTrue(
                MARIADB.server().lines("SELECT HEX(g) FROM " + table).contains("A140"), "The server refuses the bytes");
        RecordingOutput output = new RecordingOutput(1);

        Jobs.read(MARIADB.source(table, options), SinkInfo.of("a test"), 1, output);

        assertThat(output.sent).map(row -> row.get(1)).containsExactlyInAnyOrder("a?", "\u4e2d");
        assertThat(output.rejections).singleElement().asString().contains("not valid gbk");
    }
}
