package dev.dibs.internal.counters;

import dev.dibs.Event;
import dev.dibs.internal.rules.Chore;
import dev.dibs.internal.rules.Txn;
import dev.dibs.store.Key;

/** Removes a counter whose window has ended. */
final class ExpireCounter extends Chore {
  ExpireCounter(Key key) {
    super(key);
  }

  @Override
  protected void perform(Txn txn) {
    CounterState counter = txn.get(key, CounterState.class);
    if (counter != null && txn.clock().surelyDue(counter)) {
      ifDue(txn, key);
    }
  }

  static void ifDue(Txn txn, Key key) {
    CounterState counter = txn.get(key, CounterState.class);
    if (counter != null && counter.due() <= txn.now()) {
      counter.end(txn, key, Event.Cause.EXPIRY);
    }
  }
}
