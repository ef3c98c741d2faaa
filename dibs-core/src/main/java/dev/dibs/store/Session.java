package dev.dibs.store;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A database transaction that locks before it reads. Closing it undoes what was not committed. */
public interface Session extends Source, AutoCloseable {

  /**
   * What to lock.
   *
   * @param keys in key order
   * @param sole keys in which no caller's transaction may have a share: the session waits for those
   *     that have one before it locks anything, and keeps new ones out
   * @param awaited a key that was found busy: it is locked first, with nothing else held
   * @param patience how long to wait for {@code sole} and {@code awaited}
   */
  record Locks(List<Key> keys, List<Key> sole, @Nullable Key awaited, Duration patience) {}

  /** Locks the keys and returns those that exist, as {@link #load} would. */
  Map<Key, Entry> lock(Locks locks);

  /**
   * As {@link #lock(Locks)}, but the store may cut an answer that weighs more than {@code bytes}.
   * All keys are locked even then, and any entry that a load would return as well may be left out.
   */
  default Portion lock(Locks locks, long bytes) {
    return new Portion(List.copyOf(lock(locks).values()), false);
  }

  /** Prepares the commit that ends the session. */
  PreparedCommit prepare(Commit commit);

  @Override
  void close();
}
