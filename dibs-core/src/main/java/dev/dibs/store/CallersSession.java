package dev.dibs.store;

import java.util.List;

/** A step inside a caller's transaction. */
public interface CallersSession extends Session {
  /**
   * Takes a share in some keys, which lasts as long as the step's writes are uncommitted, and makes
   * a commit that was decided without locks. Shares keep out only {@link Session.Locks#sole}. If
   * there are any, the step stays open, to be {@linkplain #keep kept} or closed.
   *
   * @return false, having done nothing, if the transaction can take no shares: its snapshot is
   *     fixed, or it may hold locks on such keys itself
   * @throws StoreException as {@link PreparedCommit#send} does
   */
  boolean commitSharing(Commit commit, List<Key> shared);

  /** Ends the step, and leaves its writes to the caller's transaction. */
  void keep();
}
