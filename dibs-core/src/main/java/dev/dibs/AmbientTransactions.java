package dev.dibs;

import java.sql.Connection;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;

/**
 * A framework's view of the transaction on the calling thread. With {@link
 * Dibs.Builder#transactions}, calls join that transaction without being handed a connection.
 */
public interface AmbientTransactions {

  /** What the calling thread is in. */
  enum State {
    /** No transaction. */
    NONE,
    /** A transaction on the store's database. */
    JOINABLE,
    /** A transaction on something else. */
    FOREIGN
  }

  /** Returns what the calling thread is in. */
  State state();

  /**
   * Runs work on the connection of a {@link State#JOINABLE} transaction. It may translate an {@link
   * UncheckedSqlException} into the framework's own.
   */
  <T> T onConnection(Function<Connection, T> work);

  /**
   * Returns how long a {@link State#JOINABLE} transaction has until its deadline, if it has one. A
   * call that joins it waits no longer than that.
   */
  default Optional<Duration> timeLeft() {
    return Optional.empty();
  }

  /** Runs a task once the calling thread's transaction has ended, or now if there is none. */
  void afterEnd(Runnable task);
}
