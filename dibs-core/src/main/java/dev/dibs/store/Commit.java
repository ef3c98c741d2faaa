package dev.dibs.store;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Changes that land together or not at all, provided that every key's guard holds.
 *
 * @param id above 0 and unique for ever; the stamp of all that it writes
 * @param at the time of the decision, in epoch milliseconds
 * @param notAfter a store with a clock of its own fails the commit as a conflict after this time
 * @param changes in key order, each key once
 * @param events what it adds to the log
 */
public record Commit(long id, long at, long notAfter, List<Change> changes, PackedEvents events) {

  /** Sorts the changes: stores lock and compare them in that order. */
  public Commit {
    changes = new ArrayList<>(changes);
    changes.sort((a, b) -> a.key().compareTo(b.key()));
  }

  /** Returns the same commit with only some of its changes. */
  public Commit with(List<Change> some) {
    return new Commit(id, at, notAfter, some, events);
  }

  /** What a commit does to a key. */
  public enum Op {
    PUT,
    DELETE,
    /**
     * Moves the totals as far as the value is from the one before. If the key no longer has its
     * expected stamp, the {@link Shift} is the guard, and the new stamp is the commit's id negated:
     * the id itself always stands for the very value that the commit foresaw.
     */
    SHIFT,
    /** Writes nothing: the decision only read the key, or found it absent. */
    CHECK
  }

  /**
   * One key of a commit.
   *
   * @param expected the stamp that the key must still have, or {@link Entry#ABSENT}
   * @param before the value that goes with that stamp
   * @param value the value after the commit, or null for none
   * @param shift the bounds of a {@link Op#SHIFT}
   */
  public record Change(
      Op op,
      Key key,
      long expected,
      @Nullable Entity before,
      @Nullable Entity value,
      @Nullable Shift shift) {
    /** A change that needs the exact stamp. */
    public Change(Op op, Key key, long expected, @Nullable Entity before, @Nullable Entity value) {
      this(op, key, expected, before, value, null);
    }

    /** Writes a key that must not exist yet. */
    public static Change insert(Key key, Entity value) {
      return new Change(Op.PUT, key, Entry.ABSENT, null, value);
    }
  }
}
