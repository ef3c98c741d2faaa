package dev.dibs.simulation;

import dev.dibs.internal.orders.OrderState;
import dev.dibs.store.Budget;
import dev.dibs.store.Commit;
import dev.dibs.store.Key;
import dev.dibs.store.StoreException;
import dev.dibs.testkit.MemoryStore;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** What the instances of one run share: time, chance, and the database with its locks and clock. */
final class World {
  private static final long EPOCH = Instant.parse("2030-01-01T00:00:00Z").toEpochMilli();

  /** A commit that took effect, with the moments at which it was made and at which it landed. */
  record Landed(Commit commit, Node node, long preparedAt, long landedAt) {}

  final Timeline timeline = new Timeline();
  final Dice dice;
  final Setup setup;
  final Tally tally;
  final Weather weather;
  final MemoryStore data = new MemoryStore();

  /** What range reads see: the data, or a copy that gets each commit late. */
  final MemoryStore index;

  final List<Landed> commits = new ArrayList<>();

  /** The orders that the store will never accept. */
  final Set<String> rejectedOrders = new HashSet<>();

  private final Map<Key, Object> lockHolders = new HashMap<>();
  private long indexedAt;
  private long clockOffset;

  World(Dice dice, Setup setup, Tally tally) {
    this.dice = dice;
    this.setup = setup;
    this.tally = tally;
    this.weather = new Weather(dice, tally);
    this.index = setup.indexLag() > 0 ? new MemoryStore() : data;
  }

  long millis() {
    return EPOCH + timeline.now() / Timeline.MILLI + clockOffset;
  }

  void moveClock(long millis) {
    clockOffset += millis;
  }

  /** Returns those of the keys that somebody other than {@code holder} has locked. */
  Set<Key> busy(Collection<Key> keys, Object holder) {
    Set<Key> busy = new TreeSet<>(keys);
    busy.removeIf(key -> lockHolders.getOrDefault(key, holder) == holder);
    return busy;
  }

  void lock(Collection<Key> keys, Object holder) {
    keys.forEach(key -> lockHolders.putIfAbsent(key, holder));
  }

  void unlock(Object holder) {
    lockHolders.values().removeIf(holder::equals);
  }

  /** Applies a commit now, or throws what a real store would. */
  void land(Commit commit, Node node, long preparedAt, Object holder) {
    List<Key> keys = commit.changes().stream().map(Commit.Change::key).toList();
    Set<Key> busy = busy(keys, holder);
    if (!busy.isEmpty()) {
      throw StoreException.busy(dice.percent(90) ? busy : Set.of());
    }
    if (setup.storeHasClock() && millis() > commit.notAfter()) {
      throw new StoreException(StoreException.Problem.CONFLICT, "too late");
    }
    long bytes = commit.events().lines().length;
    for (Commit.Change change : commit.changes()) {
      if (change.op() == Commit.Op.PUT) {
        if (change.key().kind() == OrderState.KIND
            && rejectedOrders.contains(change.key().name())) {
          throw new StoreException(StoreException.Problem.REJECTED, "not " + change.key());
        }
        bytes += setup.budget().equals(Budget.AMPLE) ? 0 : change.value().encode().length;
      }
    }
    timeline.expect(
        setup.budget().fits(keys.size(), bytes), () -> "budget: too large a commit of " + keys);
    data.prepare(commit).send();
    commits.add(new Landed(commit, node, preparedAt, timeline.moment()));
    if (index != data) {
      indexedAt = Math.max(indexedAt, timeline.now() + dice.between(0, setup.indexLag()));
      timeline.after(indexedAt - timeline.now(), index.prepare(commit)::send);
    }
  }
}
