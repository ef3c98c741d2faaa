package dev.dibs.simulation;

import dev.dibs.internal.notes.Note;
import dev.dibs.internal.pools.PoolState;
import dev.dibs.internal.stock.ItemState;
import dev.dibs.simulation.LockTable.Mode;
import dev.dibs.store.Commit;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Range;
import dev.dibs.store.Session;
import dev.dibs.store.Source;
import dev.dibs.store.StoreException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * A transaction as the database sees it, at {@code READ COMMITTED}: its locks, and the writes that
 * only it can read until it commits.
 */
final class Transaction implements Source {
  /** PostgreSQL's store locks the rows of items after all others. */
  private static final Comparator<Key> LOCK_ORDER =
      Comparator.<Key, Boolean>comparing(key -> key.kind() == ItemState.KIND)
          .thenComparing(key -> key);

  /** One of Dibs's commits, with who made it and at which moment. */
  record Write(Commit commit, Node node, long preparedAt) {}

  /** How far a transaction had come. */
  record Savepoint(int locks, int writes, boolean lockedTotals) {}

  final List<Write> writes = new ArrayList<>();

  /** Whether it has locked an item or a pool, after which it takes no share. */
  boolean lockedTotals;

  /** Whether Dibs was told of an error, which it has to pass on to the caller. */
  boolean aborted;

  /** How many calls its caller has begun in it. */
  int calls;

  private final World world;
  private final long begunAt;
  private boolean ended;

  Transaction(World world) {
    this.world = world;
    this.begunAt = world.timeline.moment();
  }

  boolean ended() {
    return ended;
  }

  @Override
  public Map<Key, Entry> load(Collection<Key> keys) {
    Map<Key, Entry> found = world.data.load(keys);
    Map<Key, Entry> own = uncommitted();
    keys.stream().filter(own::containsKey).forEach(key -> found.compute(key, (k, e) -> own.get(k)));
    return found;
  }

  @Override
  public List<Entry> scan(Range range, int limit) {
    Map<Key, Entry> own = uncommitted();
    boolean skipLocked = range instanceof Range.Tagged tagged && tagged.skipLocked();
    if (own.isEmpty() && !skipLocked) {
      return world.index.scan(range, limit);
    }
    Comparator<Entry> byKey = Comparator.comparing(Entry::key);
    List<Entry> found =
        Stream.concat(
                world.data.scan(range, Integer.MAX_VALUE).stream()
                    .filter(entry -> !own.containsKey(entry.key())),
                own.values().stream()
                    .filter(entry -> entry != null && range.contains(entry.key(), entry.value())))
            .sorted(range instanceof Range.Prefixed p && p.descending() ? byKey.reversed() : byKey)
            .filter(entry -> !skipLocked || isFree(entry.key()))
            .limit(limit)
            .toList();
    if (skipLocked) {
      found.forEach(entry -> take(entry.key(), Mode.WRITE, 0, List.of()));
    }
    return found;
  }

  private boolean isFree(Key key) {
    boolean busy = world.locks.busy(key, this);
    if (busy) {
      world.tally.count("passed over a locked unit");
    }
    return !busy;
  }

  /** Returns the entries that it has written, with null for those that it has deleted. */
  private Map<Key, Entry> uncommitted() {
    Map<Key, Entry> own = new HashMap<>();
    for (Write write : writes) {
      for (Commit.Change change : write.commit.changes()) {
        if (change.op() == Commit.Op.PUT) {
          own.put(change.key(), new Entry(change.key(), write.commit.id(), change.value()));
        } else if (change.op() == Commit.Op.DELETE) {
          own.put(change.key(), null);
        }
      }
    }
    return own;
  }

  /** Locks and reads. An absent key has no row to lock, and notes go with their item or pool. */
  Map<Key, Entry> lock(Session.Locks locks, long patienceForKeys) {
    long patience = locks.patience().toNanos();
    List<Key> suspects =
        locks.sole().isEmpty()
            ? Stream.concat(locks.keys().stream(), Stream.ofNullable(locks.awaited())).toList()
            : List.of();
    locks.sole().forEach(key -> take(key, Mode.SOLE, patience, suspects));
    if (locks.awaited() != null) {
      take(locks.awaited(), Mode.WRITE, patience, suspects);
    }
    lockedTotals |=
        locks.keys().stream()
            .anyMatch(key -> key.kind() == ItemState.KIND || key.kind() == PoolState.KIND);
    load(locks.keys()).keySet().stream()
        .filter(key -> key.kind() != Note.KIND)
        .sorted(LOCK_ORDER)
        .forEachOrdered(key -> take(key, Mode.WRITE, patienceForKeys, suspects));
    return load(locks.keys());
  }

  /** Locks the keys of changes: first those that are written, then those that were only read. */
  void lockFor(List<Commit.Change> changes, long patience) {
    List<Key> keys = changes.stream().map(Commit.Change::key).toList();
    changes.stream()
        .sorted(
            Comparator.comparing((Commit.Change change) -> change.op() == Commit.Op.CHECK)
                .thenComparing(Commit.Change::key, LOCK_ORDER))
        .forEachOrdered(
            change -> {
              boolean read = change.op() == Commit.Op.CHECK && change.expected() != Entry.ABSENT;
              take(change.key(), read ? Mode.READ : Mode.WRITE, patience, keys);
            });
  }

  /** Takes a lock, or throws with those of the suspects that others sit on. */
  void take(Key key, Mode mode, long patience, List<Key> suspects) {
    requireOpen();
    boolean taken = world.locks.take(this, key, mode, patience);
    requireOpen();
    if (!taken) {
      Set<Key> busy = new TreeSet<>(suspects);
      busy.removeIf(suspect -> !world.locks.busy(suspect, this));
      throw StoreException.busy(world.dice.percent(95) ? busy : Set.of());
    }
  }

  void requireOpen() {
    if (ended) {
      throw new StoreException(StoreException.Problem.UNAVAILABLE, "the connection is closed");
    }
  }

  /** Writes under the commit's guards, which its locks then keep true. */
  void write(Write write, long patience) {
    lockFor(write.commit.changes(), patience);
    Map<Key, Entry> found = load(write.commit.changes().stream().map(Commit.Change::key).toList());
    for (Commit.Change change : write.commit.changes()) {
      Entry entry = found.get(change.key());
      if ((entry == null ? Entry.ABSENT : entry.stamp()) != change.expected()) {
        throw StoreException.conflict(change.key());
      }
    }
    world.admit(write.commit);
    writes.add(write);
  }

  Savepoint savepoint() {
    return new Savepoint(world.locks.countOf(this), writes.size(), lockedTotals);
  }

  void rollBackTo(Savepoint savepoint) {
    if (!ended) {
      world.locks.release(this, savepoint.locks);
      writes.subList(savepoint.writes, writes.size()).clear();
      lockedTotals = savepoint.lockedTotals;
    }
  }

  void commit() {
    writes.forEach(write -> world.land(write, true));
    end();
  }

  /** Undoes what is not committed. */
  void end() {
    rollBackTo(new Savepoint(0, 0, false));
    ended = true;
  }

  @Override
  public String toString() {
    return "transaction " + begunAt;
  }
}
