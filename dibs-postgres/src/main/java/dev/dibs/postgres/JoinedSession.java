package dev.dibs.postgres;

import dev.dibs.UncheckedSqlException;
import dev.dibs.store.Commit;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Kind;
import dev.dibs.store.Portion;
import dev.dibs.store.PortionedSource;
import dev.dibs.store.PreparedCommit;
import dev.dibs.store.Range;
import dev.dibs.store.Session;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A step inside a caller's transaction, under a savepoint: one that does not commit leaves no lock
 * and no aborted transaction behind. It always uses row locks, which every strategy's commit
 * respects.
 */
final class JoinedSession implements Session, PortionedSource {
  private static final String FAIL_TO_SERIALIZE =
      "DO $$ BEGIN RAISE serialization_failure USING MESSAGE ="
          + " 'could not serialize access due to a concurrent change'; END $$";

  private final Statements statements;
  private final Connection connection;
  private final int patienceMillis;
  private boolean inStep;

  JoinedSession(Statements statements, Connection connection, Duration patience) {
    this.statements = statements;
    this.connection = connection;
    this.patienceMillis = (int) Math.max(1, patience.toMillis());
    if (use(Connection::getAutoCommit)) {
      throw new IllegalStateException(
          "the connection is in auto-commit mode, so there is no transaction for Dibs to join");
    }
  }

  @Override
  public Map<Key, Entry> lock(Locks locks) {
    return lock(locks, Portion.UNLIMITED).byKey();
  }

  @Override
  public Portion lock(Locks locks, long bytes) {
    inStep = true;
    try {
      return statements.lock(
          connection, Statements.Wrapping.BEGIN_STEP, Strategy.ROW_LOCK, locks, bytes);
    } catch (SQLException e) {
      throw explain(e, locks.keys());
    }
  }

  /** Takes a caller's own lock, and tells whether it came free in time. */
  boolean lockName(String name) {
    try {
      statements.lockName(connection, name, patienceMillis);
      return true;
    } catch (SQLException e) {
      if (!Faults.isBusy(e)) {
        throw fatal(e);
      }
      undoStep();
      return false;
    }
  }

  @Override
  public Portion load(List<Key> keys, long bytes) {
    return use(open -> statements.load(open, keys, bytes));
  }

  @Override
  public Optional<Map<Key, Entry>> loadWithAll(List<Key> keys, Kind kind, long bytes) {
    return use(open -> statements.loadWithAll(open, keys, kind, bytes));
  }

  @Override
  public Portion scan(Range range, int limit, long bytes) {
    return use(open -> statements.scan(open, range, limit, bytes));
  }

  @Override
  public PreparedCommit prepare(Commit commit) {
    CommitRows rows = new CommitRows(commit);
    return new PreparedCommit() {
      @Override
      public void send() {
        Statements.Wrapping wrapping =
            inStep ? Statements.Wrapping.END_STEP : Statements.Wrapping.WHOLE_STEP;
        inStep = true;
        try {
          statements.commit(connection, wrapping, rows, patienceMillis);
          inStep = false;
        } catch (SQLException e) {
          throw explain(e, rows.keys());
        }
      }

      @Override
      public boolean settle() {
        throw new IllegalStateException(
            "the outcome of the caller's commit is the caller's to learn");
      }
    };
  }

  private <T> T use(Connections.Work<T> work) {
    try {
      return work.on(connection);
    } catch (SQLException e) {
      throw fatal(e);
    }
  }

  /** The transaction stays aborted, so that a caller who swallows this cannot commit half of it. */
  private UncheckedSqlException fatal(SQLException e) {
    inStep = false;
    return new UncheckedSqlException(e);
  }

  private RuntimeException explain(SQLException e, List<Key> keys) {
    if (Faults.isBusy(e)) {
      undoStep();
      // The search takes locks, so it is a step of its own, which closing undoes.
      inStep = true;
      return use(open -> statements.busy(open, Statements.Wrapping.BEGIN_STEP, keys));
    }
    if (!Faults.isStale(e)) {
      return fatal(e);
    }
    undoStep();
    if (use(Connection::getTransactionIsolation) <= Connection.TRANSACTION_READ_COMMITTED) {
      return Faults.translate(e, false);
    }
    // Another look would see the same snapshot, so it ends as the database's own conflicts do.
    try {
      Sql.run(connection, FAIL_TO_SERIALIZE);
      throw new AssertionError("the statement raises an error");
    } catch (SQLException failure) {
      failure.addSuppressed(e);
      return fatal(failure);
    }
  }

  private void undoStep() {
    inStep = false;
    try {
      Sql.run(connection, Statements.UNDO_STEP);
    } catch (SQLException e) {
      throw fatal(e);
    }
  }

  @Override
  public void close() {
    if (inStep) {
      undoStep();
    }
  }
}
