package dev.dibs.internal.rules;

import dev.dibs.store.Key;

/** Starts the life of an entry anew that was dated by a clock which ran ahead. */
public class Redate extends Chore {
  public Redate(Key key) {
    super(key);
  }

  @Override
  protected final void perform(Txn txn) {
    Dated entry = txn.get(key, Dated.class);
    long ahead = entry == null ? 0 : entry.aheadOf(txn.clock());
    if (entry != null && ahead > 0) {
      write(txn, entry.earlierBy(ahead));
    }
  }

  /** Writes the entry with its new dates. */
  protected void write(Txn txn, Dated redated) {
    txn.put(key, redated);
  }
}
