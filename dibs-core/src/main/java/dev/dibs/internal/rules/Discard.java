package dev.dibs.internal.rules;

import dev.dibs.store.Entity;
import dev.dibs.store.Key;

/** Removes an entry that is due and has nothing to give back or to announce. */
public final class Discard extends Chore {
  public Discard(Key key) {
    super(key);
  }

  @Override
  protected void perform(Txn txn) {
    Entity value = txn.get(key, Entity.class);
    if (value != null && value.due() <= txn.clock().earliest()) {
      txn.delete(key);
    }
  }
}
