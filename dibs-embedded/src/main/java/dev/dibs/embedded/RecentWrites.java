package dev.dibs.embedded;

import dev.dibs.store.Commit;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Kind;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * What this process has written, which spares most guards a look-up: the last few commits, for a
 * prepared commit to catch up with, and the last writer of each group of keys.
 */
final class RecentWrites {
  private static final int KEPT = 4;
  private static final int GROUP_BITS = 19;

  private final Commit[] last = new Commit[KEPT];
  private final AtomicLong count = new AtomicLong();
  private final AtomicLongArray lastWriters = new AtomicLongArray(1 << GROUP_BITS);

  /** Returns the place from which to catch up with all that is written after this call. */
  long latest() {
    return count.get();
  }

  /** Adds a commit that has been written. Call it while holding the write lock. */
  void add(Commit commit) {
    for (Commit.Change change : commit.changes()) {
      if (change.op() != Commit.Op.CHECK && isTracked(change.key())) {
        lastWriters.setRelease(group(change.key()), commit.id());
      }
    }
    last[(int) (count.get() % KEPT)] = commit;
    count.incrementAndGet();
  }

  /**
   * Tells whether a guard is known to hold. It does if the commit that it expects was the last to
   * write any key of its group. A new history page is named after its item's next version, so the
   * item's guard covers it.
   */
  boolean vouchesFor(Commit.Change change) {
    Key key = change.key();
    return change.expected() == Entry.ABSENT
        ? key.kind() == Kind.HISTORY
        : isTracked(key) && lastWriters.getAcquire(group(key)) == change.expected();
  }

  /** Orders and history would soon have touched every group. */
  private static boolean isTracked(Key key) {
    return Family.of(key.kind()) == Family.STATE;
  }

  private static int group(Key key) {
    return (key.hashCode() * 0x9E3779B9) >>> (Integer.SIZE - GROUP_BITS);
  }

  /**
   * Brings the stamps of some changes' keys up to date. Call it while holding the write lock.
   *
   * @return false if too much has been written since
   */
  boolean catchUp(long from, List<Commit.Change> changes, long[] stamps) {
    if (count.get() - from > KEPT) {
      return false;
    }
    for (long next = from; next < count.get(); next++) {
      apply(last[(int) (next % KEPT)], changes, stamps);
    }
    return true;
  }

  /** Both lists are in key order. */
  private static void apply(Commit written, List<Commit.Change> changes, long[] stamps) {
    int at = 0;
    for (Commit.Change change : written.changes()) {
      int order = -1;
      while (at < stamps.length && (order = changes.get(at).key().compareTo(change.key())) < 0) {
        at++;
      }
      if (order == 0 && change.op() != Commit.Op.CHECK) {
        stamps[at] = change.op() == Commit.Op.PUT ? written.id() : Entry.ABSENT;
      }
    }
  }
}
