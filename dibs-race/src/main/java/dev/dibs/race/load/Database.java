package dev.dibs.race.load;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.postgresql.Driver;
import org.postgresql.ds.PGSimpleDataSource;

/** A PostgreSQL database to race in, at the same distance from every contender. */
public final class Database {
  private final PGSimpleDataSource source = new PGSimpleDataSource();

  /** Connects to {@code jdbcUrl} with {@code delay} added to each round trip. */
  public Database(String jdbcUrl, Duration delay) {
    if (!parses(jdbcUrl)) {
      throw new IllegalArgumentException(
          "The store is not a valid URL of the form jdbc:postgresql://HOST:PORT/DATABASE");
    }
    source.setUrl(jdbcUrl);
    if (!delay.isZero()) {
      if (source.getSocketFactory() != null) {
        throw new IllegalArgumentException(
            "A delay cannot be added to a URL that sets its own socketFactory");
      }
      source.setSocketFactory(DelayedSockets.class.getName());
      source.setSocketFactoryArg(Long.toString(delay.toNanos()));
    }
  }

  /** The driver logs and quotes a URL that it cannot parse, password and all, so ask it quietly. */
  private static boolean parses(String jdbcUrl) {
    Logger log = Logger.getLogger("org.postgresql");
    Level level = log.getLevel();
    log.setLevel(Level.OFF);
    try {
      return Driver.parseURL(jdbcUrl, null) != null;
    } finally {
      log.setLevel(level);
    }
  }

  /** Returns a URL with the delay in it, for a process that has these classes too. */
  public static String delayed(String jdbcUrl, Duration delay) {
    return "%s%ssocketFactory=%s&socketFactoryArg=%d"
        .formatted(
            jdbcUrl,
            jdbcUrl.contains("?") ? "&" : "?",
            DelayedSockets.class.getName(),
            delay.toNanos());
  }

  /** Unpooled connections. */
  public DataSource dataSource() {
    return source;
  }

  /** Creates a schema under a new name, which {@code cleanup} drops with all that is in it. */
  public String scratchSchema(Cleanup cleanup) throws SQLException {
    String schema = "dibs_race_" + Checkout.freshId().replace("-", "");
    execute("CREATE SCHEMA " + schema);
    cleanup.add(() -> execute("DROP SCHEMA " + schema + " CASCADE"));
    return schema;
  }

  public void execute(String sql) throws SQLException {
    try (Connection connection = source.getConnection();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
