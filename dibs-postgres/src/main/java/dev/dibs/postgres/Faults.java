package dev.dibs.postgres;

import dev.dibs.store.StoreException;
import dev.dibs.store.StoreException.Problem;
import java.sql.SQLException;
import java.util.Objects;

/** Says what a database error means for the engine. */
final class Faults {
  static final String SERIALIZATION_FAILURE = "40001";
  private static final String UPGRADED = "DB002";
  private static final String TRANSACTION_TIMEOUT = "25P04";

  private Faults() {}

  /** Tells whether a guard failed: one of the commit's own, or the unique key of a new entry. */
  static boolean isStale(SQLException e) {
    return state(e).equals("DB001") || state(e).equals("23505");
  }

  static boolean isBusy(SQLException e) {
    return state(e).equals("55P03");
  }

  static boolean isForbidden(SQLException e) {
    return state(e).equals("42501");
  }

  /** Tells whether the connection is gone, or leads to a standby. */
  static boolean endsConnection(SQLException e) {
    String state = state(e);
    return state.isEmpty()
        || state.startsWith("08")
        || state.startsWith("57P")
        || state.equals("25P03")
        || state.equals(TRANSACTION_TIMEOUT)
        || state.equals("25006");
  }

  /** Translates an error; {@code committing} says whether the statement would have committed. */
  static StoreException translate(SQLException e, boolean committing) {
    String state = state(e);
    Problem problem;
    if (isStale(e) || state.equals(SERIALIZATION_FAILURE) || state.equals("40P01")) {
      problem = Problem.CONFLICT;
    } else if (state.startsWith("22") || state.startsWith("23") || state.startsWith("54")) {
      problem = Problem.REJECTED;
    } else if (!committing
        || isBusy(e)
        || state.equals(UPGRADED)
        || state.startsWith("42")
        || (state.startsWith("25") && !state.equals(TRANSACTION_TIMEOUT))) {
      problem = Problem.UNAVAILABLE;
    } else {
      problem = Problem.UNKNOWN;
    }
    return new StoreException(problem, "PostgreSQL: " + summary(e), e);
  }

  /** Returns the first line of the message; the rest may quote stored data. */
  static String summary(SQLException e) {
    return String.valueOf(e.getMessage()).lines().findFirst().orElse("");
  }

  private static String state(SQLException e) {
    return Objects.requireNonNullElse(e.getSQLState(), "");
  }
}
