package dev.dibs.store;

import java.sql.Connection;
import java.time.Duration;

/** What a store with locks and transactions adds. */
public interface Sessions {

  /** Begins a transaction on one of the store's own connections. */
  Session begin();

  /**
   * Begins a step inside a caller's transaction. Its commit leaves that transaction open, and
   * closing it without one gives up the step's locks.
   *
   * @param patience the longest that it may wait for any lock but those of {@link Session.Locks}
   */
  CallersSession join(Connection connection, Duration patience);

  /** Locks a name until a caller's transaction ends. Returns false if patience ran out first. */
  boolean lockName(Connection connection, String name, Duration patience);
}
