package dev.dibs.simulation;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.UncheckedSqlException;
import dev.dibs.store.CallersSession;
import dev.dibs.store.Commit;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.PreparedCommit;
import dev.dibs.store.StoreException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A step inside a caller's transaction, under a savepoint. Any fault ends that transaction. */
final class CallersStep extends Link implements CallersSession {
  private final Transaction transaction;
  private final long patience;
  private Transaction.Savepoint kept;
  private boolean sharing;

  CallersStep(Node node, Transaction transaction, Duration patience) {
    super(node);
    this.transaction = transaction;
    this.patience = Math.max(Timeline.MILLI, patience.toNanos());
    this.kept = transaction.savepoint();
  }

  @Override
  Transaction transaction() {
    return transaction;
  }

  @Override
  void done(Transaction open) {}

  @Override
  @CanIgnoreReturnValue
  <T> T read(Function<Transaction, T> atTheStore) {
    try {
      return super.read(atTheStore);
    } catch (StoreException e) {
      if (e.problem() == StoreException.Problem.CONFLICT
          || e.problem() == StoreException.Problem.BUSY) {
        close();
        throw e;
      }
      transaction.end();
      transaction.aborted = true;
      throw new UncheckedSqlException(new SQLException(e.getMessage()));
    }
  }

  @Override
  StoreException lose(LockTable.Deadlock deadlock) {
    world.tally.count("deadlock of callers");
    world.timeline.expect(
        deadlock.cycle.stream().anyMatch(member -> member.calls > 1),
        () -> "deadlock: among transactions of one call each; " + deadlock.getMessage());
    return new StoreException(StoreException.Problem.UNAVAILABLE, "deadlock");
  }

  @Override
  public Map<Key, Entry> lock(Locks locks) {
    return read(open -> open.lock(locks, patience));
  }

  @Override
  public boolean commitSharing(Commit commit, List<Key> shared) {
    if (shared.isEmpty()) {
      prepare(commit).send();
      return true;
    }
    Transaction.Write write = new Transaction.Write(commit, node, world.timeline.moment());
    List<Key> keys = commit.changes().stream().map(Commit.Change::key).toList();
    return read(
        open -> {
          if (open.lockedTotals) {
            return false;
          }
          shared.forEach(key -> open.take(key, LockTable.Mode.SHARE, patience, keys));
          open.write(write, patience);
          sharing = true;
          return true;
        });
  }

  @Override
  public void keep() {
    sharing = false;
    world.tally.count("share kept");
    read(open -> kept = open.savepoint());
  }

  @Override
  public PreparedCommit prepare(Commit commit) {
    Transaction.Write write = new Transaction.Write(commit, node, world.timeline.moment());
    return new PreparedCommit() {
      @Override
      public void send() {
        read(
            open -> {
              open.write(write, patience);
              kept = open.savepoint();
              return kept;
            });
      }

      @Override
      public boolean settle() {
        throw new IllegalStateException("only the caller can learn how their commit ended");
      }
    };
  }

  @Override
  public void close() {
    if (sharing) {
      world.tally.count("share given up");
    }
    transaction.rollBackTo(kept);
  }
}
