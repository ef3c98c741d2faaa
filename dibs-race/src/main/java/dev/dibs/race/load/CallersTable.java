package dev.dibs.race.load;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;

/** A table of the application's own, to which a checkout in its transaction adds a row. */
public final class CallersTable {
  private final String insert;

  public CallersTable(Database database, Cleanup cleanup) throws SQLException {
    String table = database.scratchSchema(cleanup) + ".callers_rows";
    database.execute(
        "CREATE TABLE "
            + table
            + " (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, at timestamptz DEFAULT now())");
    this.insert = "INSERT INTO " + table + " DEFAULT VALUES";
  }

  public void addRow(Connection connection) throws SQLException {
    // The driver keeps the statement prepared on the server.
    try (PreparedStatement statement = connection.prepareStatement(insert)) {
      statement.executeUpdate();
    }
  }
}
