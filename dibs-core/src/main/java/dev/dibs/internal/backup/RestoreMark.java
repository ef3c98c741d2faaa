package dev.dibs.internal.backup;

import dev.dibs.internal.kinds.Descriptor;
import dev.dibs.store.Commit;
import dev.dibs.store.Entity;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.PackedEvents;
import dev.dibs.store.Source;
import dev.dibs.store.Store;
import dev.dibs.store.StoreException;
import java.security.SecureRandom;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Says that a store was restored, and how far. Every commit of a restore rewrites it.
 *
 * @param backup the id of the backup
 * @param epoch tells this store's event cursors from those of the store that was backed up
 * @param written how many events and entries have been written
 */
public record RestoreMark(long backup, long epoch, long written, boolean finished)
    implements Entity {
  public static final Descriptor KIND =
      Descriptor.of('z', "restore", RestoreMark.class).notBackedUp().build();

  static final Key KEY = Key.of(KIND, "restore");

  static @Nullable Entry load(Source store) {
    return store.load(List.of(KEY)).get(KEY);
  }

  /**
   * Returns the epoch of a store's cursors, which is 0 unless it was restored.
   *
   * @throws StoreException if it holds only a part of a backup
   */
  public static long epochOfWhole(Source store) {
    Entry entry = load(store);
    if (entry == null) {
      return 0;
    }
    RestoreMark mark = (RestoreMark) entry.value();
    if (!mark.finished) {
      throw new StoreException(
          StoreException.Problem.REJECTED,
          "the store holds a restore that has not finished: restore the same backup again");
    }
    return mark.epoch;
  }

  /** Returns the commit that ends all cursors of a store which has been put back in time. */
  public static Commit newEpoch(Store store) {
    SecureRandom random = new SecureRandom();
    Entry stored = load(store);
    Commit.Change change;
    if (stored != null && stored.value() instanceof RestoreMark old) {
      RestoreMark mark = new RestoreMark(old.backup, randomEpoch(), old.written, old.finished);
      change = new Commit.Change(Commit.Op.PUT, KEY, stored.stamp(), old, mark);
    } else {
      change = Commit.Change.insert(KEY, new RestoreMark(0, randomEpoch(), 0, true));
    }
    return new Commit(
        random.nextLong(1, Long.MAX_VALUE),
        store.now(),
        Long.MAX_VALUE,
        List.of(change),
        PackedEvents.NONE);
  }

  static long randomEpoch() {
    return new SecureRandom().nextLong(1, 1L << 48);
  }

  @Override
  public int weight() {
    return 140;
  }
}
