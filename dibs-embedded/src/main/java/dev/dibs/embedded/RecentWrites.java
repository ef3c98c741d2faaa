package dev.dibs.embedded;

import dev.dibs.store.Commit;
import dev.dibs.store.Entry;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** The last few commits, for a prepared commit to catch up with since it read its keys' stamps. */
final class RecentWrites {
  private static final int KEPT = 4;

  private final Commit[] last = new Commit[KEPT];
  private final AtomicLong count = new AtomicLong();

  /** Returns the place from which to catch up with all that is written after this call. */
  long latest() {
    return count.get();
  }

  /** Adds a commit that has been written. Call it while holding the write lock. */
  void add(Commit commit) {
    last[(int) (count.get() % KEPT)] = commit;
    count.incrementAndGet();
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
