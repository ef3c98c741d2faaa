package dev.dibs.simulation;

import dev.dibs.store.Commit;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.PreparedCommit;
import dev.dibs.store.Session;
import dev.dibs.store.StoreException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A transaction of Dibs's own. It waits briefly for a lock, and as long as told for one key. */
final class SimulatedSession extends Link implements Session {
  private final Transaction transaction;
  private List<Commit.Change> ahead = List.of();

  SimulatedSession(Node node) {
    super(node);
    this.transaction = new Transaction(world);
  }

  @Override
  Transaction transaction() {
    return transaction;
  }

  @Override
  public Map<Key, Entry> lock(Locks locks) {
    return read(open -> open.lock(locks, BRIEFLY));
  }

  @Override
  public boolean writeAhead(long commitId, List<Commit.Change> changes) {
    world.tally.count("written ahead");
    return read(
        open -> {
          open.lockFor(changes, BRIEFLY);
          ahead = changes;
          return true;
        });
  }

  /** Checks the guards of what was written ahead with the rest, its keys being locked since. */
  @Override
  public PreparedCommit prepare(Commit rest) {
    return super.prepare(
        rest.with(Stream.concat(ahead.stream(), rest.changes().stream()).toList()));
  }

  @Override
  void done(Transaction open) {}

  @Override
  public void close() {
    if (!commitInTransit) {
      transaction.end();
    }
    failIf(Weather.Fault.FAILED_CLOSE, StoreException.Problem.UNAVAILABLE);
  }
}
