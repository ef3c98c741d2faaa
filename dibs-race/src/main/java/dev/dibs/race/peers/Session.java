package dev.dibs.race.peers;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.race.load.CallersTable;
import dev.dibs.race.load.Sale;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * One connection, which prepares each statement once. In its SQL, {@code $.} stands for the scratch
 * schema: every table is named in full, so no search path can lead to a table of the user's. {@code
 * ?*} stands for a parameter for each line of a cart, and takes a list. An array in its place would
 * be planned anew on every call.
 */
public final class Session {
  private static final String UNIQUE_VIOLATION = "23505";
  private static final String CHECK_VIOLATION = "23514";

  private final Connection connection;
  private final String schema;
  private final String eachLine;
  private final LongAdder retries;
  private final @Nullable CallersTable callersTable;
  private final Map<String, PreparedStatement> statements = new HashMap<>();

  Session(
      Connection connection,
      String schema,
      Sale sale,
      LongAdder retries,
      @Nullable CallersTable callersTable) {
    this.connection = connection;
    this.schema = schema;
    this.eachLine = String.join(", ", Collections.nCopies(sale.lines(), "?"));
    this.retries = retries;
    this.callersTable = callersTable;
  }

  /** Returns the number of rows changed. */
  @CanIgnoreReturnValue
  public int update(String sql, Object... parameters) throws SQLException {
    return bind(sql, parameters).executeUpdate();
  }

  /** Returns every number in the result, row by row. */
  @CanIgnoreReturnValue
  public List<Long> numbers(String sql, Object... parameters) throws SQLException {
    try (ResultSet rows = bind(sql, parameters).executeQuery()) {
      List<Long> numbers = new ArrayList<>();
      int columns = rows.getMetaData().getColumnCount();
      while (rows.next()) {
        for (int column = 1; column <= columns; column++) {
          numbers.add(rows.getLong(column));
        }
      }
      return numbers;
    }
  }

  /** Returns the second column of the result by the first. */
  public Map<String, Long> numbersByName(String sql, Object... parameters) throws SQLException {
    try (ResultSet rows = bind(sql, parameters).executeQuery()) {
      Map<String, Long> numbers = new HashMap<>();
      while (rows.next()) {
        numbers.put(rows.getString(1), rows.getLong(2));
      }
      return numbers;
    }
  }

  /**
   * Ends the transaction, if one is open. It commits, with the caller's own row if there is one,
   * when the buyer got the units, and rolls back when not. Returns its argument.
   */
  @CanIgnoreReturnValue
  public boolean commitIf(boolean bought) throws SQLException {
    if (connection.getAutoCommit()) {
      return bought;
    }
    if (bought) {
      if (callersTable != null) {
        callersTable.addRow(connection);
      }
      connection.commit();
    } else {
      connection.rollback();
    }
    return bought;
  }

  /** Answers a checkout that broke a constraint: the orders' key is a repeat, a check a refusal. */
  public boolean answerTo(SQLException failure) throws SQLException {
    boolean repeat = UNIQUE_VIOLATION.equals(failure.getSQLState());
    if (!repeat && !CHECK_VIOLATION.equals(failure.getSQLState())) {
      throw failure;
    }
    commitIf(false);
    return repeat;
  }

  /** Throws away an attempt that lost to a rival. */
  void retry() throws SQLException {
    connection.rollback();
    retries.increment();
  }

  private PreparedStatement bind(String sql, Object[] parameters) throws SQLException {
    PreparedStatement statement = statements.get(sql);
    if (statement == null) {
      statement =
          connection.prepareStatement(sql.replace("$.", schema + ".").replace("?*", eachLine));
      statements.put(sql, statement);
    }
    int position = 1;
    for (Object parameter : parameters) {
      if (parameter instanceof List<?> values) {
        for (Object value : values) {
          statement.setObject(position++, value);
        }
      } else {
        statement.setObject(position++, parameter);
      }
    }
    return statement;
  }
}
