package dev.dibs.simulation;

import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Session;
import dev.dibs.store.StoreException;
import java.util.Map;

/** A transaction of Dibs's own. It waits briefly for a lock, and as long as told for one key. */
final class SimulatedSession extends Link implements Session {
  private final Transaction transaction;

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
  void done(Transaction open) {}

  @Override
  public void close() {
    if (!commitInTransit) {
      transaction.end();
    }
    failIf(Weather.Fault.FAILED_CLOSE, StoreException.Problem.UNAVAILABLE);
  }
}
