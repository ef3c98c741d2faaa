package dev.dibs.internal.engine;

import dev.dibs.store.Commit;
import dev.dibs.store.Key;
import dev.dibs.store.PreparedCommit;
import dev.dibs.store.Session;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A batch's store transaction, and the changes that it has written ahead of its commit. */
final class BatchSession {
  private final Session open;
  private List<Commit.Change> ahead = List.of();

  BatchSession(Session open) {
    this.open = open;
  }

  Session open() {
    return open;
  }

  void writeAhead(long commitId, List<Commit.Change> changes) {
    if (!changes.isEmpty() && open.writeAhead(commitId, changes)) {
      ahead = changes;
    }
  }

  /** Prepares what is left of a commit. */
  PreparedCommit prepare(Commit whole) {
    if (ahead.isEmpty()) {
      return open.prepare(whole);
    }
    Set<Key> written = new HashSet<>(2 * ahead.size());
    ahead.forEach(change -> written.add(change.key()));
    List<Commit.Change> rest =
        whole.changes().stream().filter(change -> !written.contains(change.key())).toList();
    return open.prepare(whole.with(rest));
  }
}
