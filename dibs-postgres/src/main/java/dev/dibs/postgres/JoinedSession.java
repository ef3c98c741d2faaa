package dev.dibs.postgres;

import dev.dibs.UncheckedSqlException;
import dev.dibs.store.CallersSession;
import dev.dibs.store.Commit;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Portion;
import dev.dibs.store.PortionedSource;
import dev.dibs.store.PreparedCommit;
import dev.dibs.store.Range;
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
final class JoinedSession implements CallersSession, PortionedSource {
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
    try {
      return statements.lock(connection, begin(), Strategy.ROW_LOCK, locks, bytes, true);
    } catch (SQLException e) {
      throw explain(e, Statements.suspects(locks));
    }
  }

  /** Returns what a call needs around it to be part of the step. */
  private Statements.Wrapping begin() {
    boolean begun = inStep;
    inStep = true;
    return begun ? Statements.Wrapping.NONE : Statements.Wrapping.BEGIN_STEP;
  }

  /** Returns what a call needs around it to be the last of the step. */
  private Statements.Wrapping last() {
    return begin() == Statements.Wrapping.NONE
        ? Statements.Wrapping.END_STEP
        : Statements.Wrapping.WHOLE_STEP;
  }

  @Override
  public boolean commitSharing(Commit commit, List<Key> shared) {
    CommitRows rows = new CommitRows(commit);
    try {
      if (!shared.isEmpty()) {
        return statements.commitSharing(connection, begin(), rows, shared, patienceMillis);
      }
      statements.commit(connection, last(), rows, patienceMillis);
      inStep = false;
      return true;
    } catch (SQLException e) {
      // A guess may have been wrong, so even a fixed snapshot is worth another look.
      throw Faults.isStale(e) ? Faults.translate(e, false) : explain(e, rows.keys());
    }
  }

  @Override
  public void keep() {
    inStep = false;
    run(Statements.END_STEP);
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
  public Optional<Map<Key, Entry>> loadWithParts(List<Key> keys, List<Key> parents, long bytes) {
    return use(open -> statements.loadWithParts(open, keys, parents, bytes));
  }

  @Override
  public Portion scan(Range range, int limit, long bytes) {
    if (range instanceof Range.Tagged tagged && tagged.skipLocked() && !inStep) {
      run(Statements.BEGIN_STEP);
      inStep = true;
    }
    return use(open -> statements.scan(open, range, limit, bytes));
  }

  @Override
  public PreparedCommit prepare(Commit commit) {
    CommitRows rows = new CommitRows(commit);
    return new PreparedCommit() {
      @Override
      public void send() {
        try {
          statements.commit(connection, last(), rows, patienceMillis);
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
    run(Statements.UNDO_STEP);
  }

  private void run(String sql) {
    try {
      Sql.run(connection, sql);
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
