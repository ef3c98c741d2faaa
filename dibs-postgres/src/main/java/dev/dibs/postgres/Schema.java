package dev.dibs.postgres;

import dev.dibs.store.StoreException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;

/** The schema that holds the store: its name in SQL, its creation and its format version. */
final class Schema {
  static final int FORMAT = 2;
  private static final List<String> UPGRADE =
      List.of(
          "002-upgrade.sql",
          "002-upgrade-items.sql",
          "functions/0-format.sql",
          "functions/1-read.sql",
          "functions/2-commit.sql",
          "functions/3-feed.sql",
          "functions/4-trim.sql");
  private static final List<String> FILES =
      java.util.stream.Stream.concat(java.util.stream.Stream.of("001-tables.sql"), UPGRADE.stream())
          .toList();
  private static final int LONGEST_NAME = 63;

  private final String name;
  private final String quoted;

  Schema(String name) {
    if (name.isEmpty()
        || name.getBytes(StandardCharsets.UTF_8).length > LONGEST_NAME
        || name.chars().anyMatch(Character::isISOControl)) {
      throw new IllegalArgumentException("a schema's name must be 1 to 63 bytes of printable text");
    }
    this.name = name;
    this.quoted = '"' + name.replace("\"", "\"\"") + '"';
  }

  /** Returns SQL with this schema in place of each {@code @}. */
  String sql(String template) {
    return template.replace("@", quoted);
  }

  /** Creates the tables unless they exist. Instances that start at once take turns. */
  int createOrCheck(Connection connection) throws SQLException {
    connection.setAutoCommit(false);
    try (Statement statement = connection.createStatement()) {
      statement.execute("SELECT pg_advisory_xact_lock(1684628083, 0)");
      State state = state(connection);
      if (!state.encoding().equals("UTF8")) {
        throw rejected("the database's encoding must be UTF8, not " + state.encoding());
      }
      if (!state.hasFormat()) {
        create(statement, state.exists());
      }
      try (ResultSet format = statement.executeQuery(sql("SELECT max(version) FROM @.format"))) {
        format.next();
        if (format.getInt(1) > FORMAT) {
          throw StoreException.newerFormat("the schema " + quoted, format.getInt(1), FORMAT);
        }
      }
      connection.commit();
      return FORMAT;
    } finally {
      if (!connection.isClosed()) {
        connection.rollback();
        connection.setAutoCommit(true);
      }
    }
  }

  private record State(String encoding, boolean exists, boolean hasFormat) {}

  private State state(Connection connection) throws SQLException {
    String query =
        """
        SELECT current_setting('server_encoding'),
               EXISTS (SELECT FROM pg_namespace WHERE nspname = ?),
               EXISTS (SELECT FROM pg_tables WHERE schemaname = ? AND tablename = 'format')""";
    return Sql.one(
        connection,
        query,
        row -> new State(row.getString(1), row.getBoolean(2), row.getBoolean(3)),
        name,
        name);
  }

  private void create(Statement statement, boolean schemaExists) {
    try {
      if (!schemaExists) {
        statement.execute(sql("CREATE SCHEMA @"));
      }
      statement.execute(sql("SET LOCAL search_path = @"));
      for (String file : FILES) {
        try (InputStream in = Objects.requireNonNull(Schema.class.getResourceAsStream(file))) {
          statement.execute(new String(in.readAllBytes(), StandardCharsets.UTF_8));
        }
      }
    } catch (SQLException e) {
      throw new StoreException(
          StoreException.Problem.REJECTED,
          "cannot create the tables of Dibs in the schema " + quoted + ": " + Faults.summary(e),
          e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static StoreException rejected(String message) {
    return new StoreException(StoreException.Problem.REJECTED, message);
  }
}
