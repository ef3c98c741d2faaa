package dev.dibs.internal.notes;

import dev.dibs.internal.rules.Txn;
import dev.dibs.store.Key;
import dev.dibs.store.Shiftable;

/** The stored totals of something that orders take from, to which notes may be owed. */
public interface Noted extends Shiftable {
  /** The gauge of the units that are promised to nobody, as far as the totals show. */
  int LEVEL = 0;

  /** The gauge of the least that the level can be, however open transactions end. */
  int SURE_LEVEL = 1;

  /** Returns the highest level at which nothing is available. */
  long soldOutLevel();

  /** Returns at least as many units as notes, committed or not, have taken. */
  long reserved();

  /** Returns the same version with another figure for {@link #reserved}. */
  Noted withReserved(long units);

  /** Tells whether the totals leave room for any note to exist. */
  boolean mayHaveNotes();

  /** Returns the totals as they will be once a note is settled. */
  Noted after(String orderId, Note note);

  /** Writes the totals as they are after a note, with whatever history and events that makes. */
  default void settle(Txn txn, Key key, String orderId, Note note) {
    txn.put(key, after(orderId, note));
  }
}
