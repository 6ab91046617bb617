package datax.connectors.testing.benchmark;

import datax.connectors.testing.hana.HanaStandIn;
import java.io.BufferedReader;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;

/** {@code URL TABLE FILE}: the least that a program can do to load the file of {@link LoadBench} exactly. */
public final class BareBatchLoop {
    /** The default of hanawriter near its server. It also commits each batch. */
    private static final int BATCH_SIZE = 8192;

    /** About what hanawriter chooses in this heap. */
    private static final String PACKET_SIZE = "/?packetSize=4000000";

    private static final long MILLIS_PER_DAY = 86_400_000;

    private BareBatchLoop() {}

    public static void main(String[] arguments) throws IOException, SQLException {
        Calendar utc = new GregorianCalendar(TimeZone.getTimeZone("UTC"), Locale.ROOT);
        try (BufferedReader lines = Files.newBufferedReader(Path.of(arguments[2]));
                Connection connection = DriverManager.getConnection(
                        arguments[0] + PACKET_SIZE, HanaStandIn.USER, HanaStandIn.PASSWORD);
                PreparedStatement insert = connection.prepareStatement(
                        "INSERT INTO " + arguments[1] + " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")) {
            connection.setAutoCommit(false);
            long count = 0;
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                String[] fields = line.split(",", -1);
                insert.setLong(1, Long.parseLong(fields[0]));
                insert.setString(2, fields[1]);
                insert.setString(3, fields[2]);
                insert.setString(4, fields[3]);
                insert.setInt(5, Integer.parseInt(fields[4]));
                insert.setBigDecimal(6, new BigDecimal(fields[5]));
                insert.setDouble(7, Double.parseDouble(fields[6]));
                insert.setBoolean(8, Boolean.parseBoolean(fields[7]));
                insert.setDate(9, new Date(LocalDate.parse(fields[8]).toEpochDay() * MILLIS_PER_DAY), utc);
                insert.setTimestamp(
                        10, Timestamp.from(LocalDateTime.parse(fields[9]).toInstant(ZoneOffset.UTC)), utc);
                insert.addBatch();
                if (++count % BATCH_SIZE == 0) {
                    insert.executeBatch();
                    connection.commit();
                }
            }
            insert.executeBatch();
            connection.commit();
        }
    }
}
