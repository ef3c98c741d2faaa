package dev.dibs.embedded;

import dev.dibs.store.Commit;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLongArray;

/** What is known in memory of the stored stamps, which spares most guards a look-up. */
final class Guards {
  private static final int GROUP_BITS = 19;

  /** For each group of keys in {@link Family#STATE}, the last commit that wrote any of them. */
  private final AtomicLongArray lastWriters = new AtomicLongArray(1 << GROUP_BITS);

  private final KnownIds ids = new KnownIds();
  private final AtomicBoolean learning = new AtomicBoolean();

  /** Begins to read the stored ids, unless that has begun. A store that is only read never does. */
  void learnOnce(Database db) {
    if (!learning.getAndSet(true)) {
      Thread thread = new Thread(() -> ids.learn(db), "dibs-ids");
      thread.setDaemon(true);
      thread.start();
    }
  }

  /** Takes in a commit that has been written. */
  void add(Commit commit) {
    for (Commit.Change change : commit.changes()) {
      Family family = Family.of(change.key().kind());
      if (family == Family.STATE && change.op() != Commit.Op.CHECK) {
        lastWriters.setRelease(group(change.key()), commit.id());
      } else if (family == Family.ORDERS && change.op() == Commit.Op.PUT) {
        ids.add(change.key());
      }
    }
  }

  /** Tells whether a change's guard held after all the commits that were added before this call. */
  boolean vouchFor(Commit.Change change) {
    Key key = change.key();
    boolean isNew = change.expected() == Entry.ABSENT;
    return switch (Family.of(key.kind())) {
      case STATE -> !isNew && lastWriters.getAcquire(group(key)) == change.expected();
      case ORDERS -> isNew && ids.lacks(key);
      // A page is named after its item's next version, so the item's guard covers it.
      default -> isNew;
    };
  }

  private static int group(Key key) {
    return (key.hashCode() * 0x9E3779B9) >>> (Integer.SIZE - GROUP_BITS);
  }
}
