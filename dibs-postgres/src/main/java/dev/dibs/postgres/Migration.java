package dev.dibs.postgres;

import dev.dibs.store.StoreException;
import dev.dibs.store.StoreException.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Brings a schema to the current format, from none (0) or an older one. All steps share one
 * transaction, so a migration that is cut off leaves nothing behind and the next start repeats it.
 */
final class Migration {
  private static final Logger LOG = LoggerFactory.getLogger(Migration.class);

  /** Each step's name starts with the format that it leads to. */
  private static final List<String> STEPS = List.of("001-tables.sql", "002-upgrade.sql");

  private static final List<String> FUNCTIONS =
      List.of(
          "functions/0-drop.sql",
          "functions/0-format.sql",
          "functions/1-read.sql",
          "functions/2-commit.sql",
          "functions/2-lock.sql",
          "functions/2-shift.sql",
          "functions/3-feed.sql",
          "functions/4-trim.sql",
          "functions/5-health.sql",
          "functions/6-availability.sql",
          "functions/9-grant.sql");

  /** A step may rewrite a large table. */
  private static final int TIMEOUT_MILLIS = (int) TimeUnit.MINUTES.toMillis(30);

  private static final String TAKE_TURN =
      """
      SET LOCAL idle_in_transaction_session_timeout = '10s';
      SET LOCAL statement_timeout = 0;
      SET LOCAL lock_timeout = '1min';
      SET LOCAL search_path = @;
      SELECT pg_advisory_xact_lock(1684628083, 0)""";

  private record State(String encoding, boolean exists, boolean hasFormat) {}

  private final Schema schema;
  private final Connection connection;

  Migration(Schema schema, Connection connection) {
    this.schema = schema;
    this.connection = connection;
  }

  /** Returns the format that it found. A schema that is up to date costs no lock and no write. */
  int run() throws SQLException {
    int timeout = connection.getNetworkTimeout();
    try {
      int found = format();
      if (found < Schema.FORMAT) {
        connection.setNetworkTimeout(Runnable::run, TIMEOUT_MILLIS);
        migrate(found);
      }
      return found;
    } finally {
      if (!connection.isClosed()) {
        connection.setNetworkTimeout(Runnable::run, timeout);
      }
    }
  }

  private void migrate(int found) throws SQLException {
    connection.setAutoCommit(false);
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      statement.execute(schema.sql(TAKE_TURN));
      int from = format();
      if (from == Schema.FORMAT) {
        return;
      }
      if (!state().exists()) {
        statement.execute(schema.sql("CREATE SCHEMA @"));
      }
      // One statement that travels with its commit, so the tables never wait for this instance.
      statement.execute(
          "DO $all$ BEGIN EXECUTE $files$" + script(from) + "$files$; END $all$; COMMIT");
      if (from > 0) {
        LOG.info("Upgraded {} from format {} to {}", schema, from, Schema.FORMAT);
      }
    } catch (SQLException e) {
      throw explain(e, found);
    }
  }

  private int format() throws SQLException {
    State state = state();
    if (!state.encoding().equals("UTF8")) {
      throw new StoreException(
          Problem.REJECTED, "the database's encoding must be UTF8, not " + state.encoding());
    }
    if (!state.hasFormat()) {
      return 0;
    }
    int found =
        Sql.one(connection, schema.sql("SELECT max(version) FROM @.format"), row -> row.getInt(1));
    if (found > Schema.FORMAT) {
      throw StoreException.newerFormat(schema.toString(), found, Schema.FORMAT);
    }
    return found;
  }

  private State state() throws SQLException {
    String query =
        """
        SELECT current_setting('server_encoding'),
               EXISTS (SELECT FROM pg_namespace WHERE nspname = ?),
               EXISTS (SELECT FROM pg_tables WHERE schemaname = ? AND tablename = 'format')""";
    return Sql.one(
        connection,
        query,
        row -> new State(row.getString(1), row.getBoolean(2), row.getBoolean(3)),
        schema.name(),
        schema.name());
  }

  private static List<String> steps(int from) {
    List<String> files = new ArrayList<>(from > 0 ? List.of("begin-upgrade.sql") : List.of());
    STEPS.stream().filter(step -> Integer.parseInt(step, 0, 3, 10) > from).forEach(files::add);
    return files;
  }

  /** Returns the SQL that leads from a format to the current one. */
  static String script(int from) {
    List<String> files = steps(from);
    files.addAll(FUNCTIONS);
    return files.stream().map(Migration::read).collect(Collectors.joining("\n"));
  }

  private static String read(String file) {
    try (InputStream in = Objects.requireNonNull(Migration.class.getResourceAsStream(file))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private StoreException explain(SQLException e, int from) {
    String message =
        (from == 0
                ? "cannot create the tables of Dibs in " + schema
                : "cannot upgrade %s from format %d to %d".formatted(schema, from, Schema.FORMAT))
            + ": "
            + Faults.summary(e);
    if (Faults.isForbidden(e)) {
      message +=
          ". Dibs's database user may not do this, so have one who may apply %s and functions/*.sql by hand, as docs/upgrading.md shows"
              .formatted(String.join(", ", steps(from)));
    }
    boolean passing = Faults.isBusy(e) || Faults.endsConnection(e);
    return new StoreException(passing ? Problem.UNAVAILABLE : Problem.REJECTED, message, e);
  }
}
