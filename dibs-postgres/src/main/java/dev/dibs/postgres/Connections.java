package dev.dibs.postgres;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.store.StoreException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The connections that the store has reserved from the user's {@link DataSource}. */
final class Connections {
  private static final Logger LOG = LoggerFactory.getLogger(Connections.class);

  /** The driver would otherwise wait for ever on a server that has vanished. */
  static final int TIMEOUT_MILLIS = 15_000;

  /** Tells whether a session cannot write and has been waiting in a pool. */
  private static final String IS_LEFT_OVER =
      """
      SELECT current_setting('transaction_read_only')::boolean
             AND EXISTS (SELECT FROM pg_stat_activity WHERE pid = pg_backend_pid()
                         AND backend_start < clock_timestamp() - interval '1s')""";

  /** Behind a pooler every session looks old, so the search for a new one has to end. */
  private static final int MOST_LEFT_OVER = 16;

  /** Work that does not commit anything whose outcome matters. */
  interface Work<T> {
    T on(Connection connection) throws SQLException;
  }

  private final DataSource dataSource;
  private final int size;
  private final Semaphore free;

  /** The most recently used first. Fewer than there are permits once some were lost. */
  private final Deque<Connection> idle = new ConcurrentLinkedDeque<>();

  private final Set<Loan> lent = ConcurrentHashMap.newKeySet();

  private volatile boolean closed;

  Connections(DataSource dataSource, int size) {
    this.dataSource = dataSource;
    this.size = size;
    this.free = new Semaphore(size, true);
  }

  void open() {
    while (idle.size() < size) {
      try {
        idle.add(connect());
      } catch (SQLException e) {
        String what =
            idle.isEmpty()
                ? "cannot connect to PostgreSQL: "
                : "Dibs keeps " + size + " connections and got only " + idle.size() + ": ";
        throw new StoreException(StoreException.Problem.UNAVAILABLE, what + Faults.summary(e), e);
      }
    }
  }

  /** Takes a connection from the source, but none that still leads to a former primary. */
  Connection connect() throws SQLException {
    for (int leftOver = 0; ; leftOver++) {
      Connection connection = dataSource.getConnection();
      try {
        connection.setAutoCommit(true);
        connection.setNetworkTimeout(Runnable::run, TIMEOUT_MILLIS);
        if (connection.getTransactionIsolation() != Connection.TRANSACTION_READ_COMMITTED) {
          connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
        }
        if (leftOver == MOST_LEFT_OVER || !ask(connection, IS_LEFT_OVER)) {
          return connection;
        }
      } catch (SQLException e) {
        destroy(connection);
        throw e;
      }
      destroy(connection);
    }
  }

  private static boolean ask(Connection connection, String question) throws SQLException {
    return Sql.one(connection, question, row -> row.getBoolean(1));
  }

  @CanIgnoreReturnValue
  <T> T use(Work<T> work) {
    try (Loan loan = borrow()) {
      return loan.use(work);
    }
  }

  Loan borrow() {
    boolean interrupted = Thread.interrupted();
    try {
      if (closed || !free.tryAcquire(TIMEOUT_MILLIS, TimeUnit.MILLISECONDS)) {
        throw new StoreException(
            StoreException.Problem.UNAVAILABLE,
            closed ? "the store is closed" : "no connection to PostgreSQL came free");
      }
    } catch (InterruptedException e) {
      interrupted = true;
      throw new StoreException(StoreException.Problem.UNAVAILABLE, "interrupted", e);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
    Loan loan = null;
    try {
      Connection connection = idle.pollFirst();
      loan = new Loan(connection != null ? connection : connect());
      return loan;
    } catch (SQLException e) {
      throw Faults.translate(e, false);
    } finally {
      if (loan == null) {
        free.release();
      }
    }
  }

  /** Tells whether {@link #borrow} would return at once. */
  boolean hasIdle() {
    return !idle.isEmpty();
  }

  /** Closes the sockets that a thread has borrowed, which ends its wait for the server. */
  void abort(Thread thread) {
    for (Loan loan : lent) {
      if (loan.borrower.equals(thread)) {
        loan.abort();
      }
    }
  }

  void close() {
    closed = true;
    for (Connection connection; (connection = idle.pollFirst()) != null; ) {
      discard(connection);
    }
  }

  /** Whatever broke one connection has usually broken the others. */
  private void dropBroken() {
    for (Connection connection : List.copyOf(idle)) {
      if (free.tryAcquire()) {
        if (idle.remove(connection)) {
          try (Loan loan = new Loan(connection)) {
            loan.broken = !canWrite(connection);
          }
        } else {
          free.release();
        }
      }
    }
  }

  private static boolean canWrite(Connection connection) {
    try {
      return connection.isValid(1)
          && !ask(connection, "SELECT current_setting('transaction_read_only')::boolean");
    } catch (SQLException e) {
      return false;
    }
  }

  /** Closing alone would return it to its pool, which finds it sound and hands it out again. */
  private static void destroy(Connection connection) {
    cut(connection);
    discard(connection);
  }

  private static void cut(Connection connection) {
    try {
      connection.abort(Runnable::run);
    } catch (SQLException e) {
      LOG.debug("A connection could not be aborted", e);
    }
  }

  static void discard(Connection connection) {
    try {
      connection.close();
    } catch (SQLException e) {
      LOG.debug("A connection did not close", e);
    }
  }

  /** A connection in use. */
  final class Loan implements AutoCloseable {
    private final Connection connection;
    private final Thread borrower = Thread.currentThread();
    private volatile boolean broken;

    private Loan(Connection connection) {
      this.connection = connection;
      lent.add(this);
    }

    private void abort() {
      broken = true;
      cut(connection);
    }

    Connection connection() {
      return connection;
    }

    @CanIgnoreReturnValue
    <T> T use(Work<T> work) {
      try {
        return work.on(connection);
      } catch (SQLException e) {
        throw failed(e, false);
      }
    }

    StoreException failed(SQLException e, boolean committing) {
      if (Faults.endsConnection(e) && !broken) {
        broken = true;
        dropBroken();
      }
      return Faults.translate(e, committing);
    }

    /** Ends a transaction, if one is open, without committing it. */
    void rollBack() {
      try {
        if (!broken && !connection.getAutoCommit()) {
          connection.rollback();
          connection.setAutoCommit(true);
        }
      } catch (SQLException e) {
        broken = true;
      }
    }

    @Override
    public void close() {
      rollBack();
      lent.remove(this);
      if (broken) {
        destroy(connection);
      } else {
        idle.addFirst(connection);
      }
      free.release();
      if (closed) {
        Connections.this.close();
      }
    }
  }
}
