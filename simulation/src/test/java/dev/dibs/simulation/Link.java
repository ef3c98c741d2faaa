package dev.dibs.simulation;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.store.Commit;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.PreparedCommit;
import dev.dibs.store.Range;
import dev.dibs.store.Source;
import dev.dibs.store.StoreException;
import dev.dibs.store.StoreException.Problem;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * The way from an instance to the database, with its delays and losses. Each request is a
 * transaction of its own, unless a subclass has one that lasts.
 */
class Link implements Source {
  /** How long Dibs's own transactions wait for a lock that they were not told to wait for. */
  static final long BRIEFLY = 6 * Timeline.MILLI;

  final Node node;
  final World world;

  /** Whether a commit is still on its way, and will end its transaction when it arrives. */
  boolean commitInTransit;

  Link(Node node) {
    this.node = node;
    this.world = node.world;
  }

  /** Returns the transaction that the next request runs in. */
  Transaction transaction() {
    return new Transaction(world);
  }

  /** Hears that a read in a transaction is over. */
  void done(Transaction open) {
    open.end();
  }

  /** Returns what the loser of a deadlock is told. */
  StoreException lose(LockTable.Deadlock deadlock) {
    return new StoreException(Problem.CONFLICT, "deadlock");
  }

  @Override
  public Map<Key, Entry> load(Collection<Key> keys) {
    world.timeline.expect(
        keys.size() <= world.setup.budget().actions(), () -> "budget: too large a load of " + keys);
    return read(open -> open.load(keys));
  }

  @Override
  public Map<Key, Entry> loadEach(Collection<Key> keys) {
    Map<Boolean, List<Key>> halves =
        keys.stream()
            .collect(
                Collectors.partitioningBy(
                    key -> world.setup.tornLoads() && world.dice.percent(50)));
    Map<Key, Entry> found = new HashMap<>();
    for (List<Key> half : List.of(halves.get(true), halves.get(false))) {
      if (!half.isEmpty()) {
        found.putAll(read(open -> open.load(half)));
      }
    }
    return found;
  }

  @Override
  public Optional<Map<Key, Entry>> loadWithParts(List<Key> keys, List<Key> parents, long bytes) {
    return read(open -> open.loadWithParts(keys, parents, bytes));
  }

  @Override
  public List<Entry> scan(Range range, int limit) {
    return read(open -> open.scan(range, limit));
  }

  <T> T read(Function<Transaction, T> atTheStore) {
    return roundTrip(
        Problem.UNAVAILABLE,
        () -> {
          failIf(Weather.Fault.FAILED_READ, Problem.UNAVAILABLE);
          Transaction open = transaction();
          open.requireOpen();
          try {
            return atTheStore.apply(open);
          } catch (LockTable.Deadlock deadlock) {
            throw lose(deadlock);
          } finally {
            done(open);
          }
        });
  }

  /** Prepares a commit that ends its transaction. */
  public PreparedCommit prepare(Commit commit) {
    Transaction.Write write = new Transaction.Write(commit, node, world.timeline.moment());
    node.maybePause();
    return new PreparedCommit() {
      @Override
      public void send() {
        roundTrip(Problem.UNKNOWN, () -> deliver(write));
      }

      @Override
      public boolean settle() {
        return roundTrip(
            Problem.UNAVAILABLE,
            () -> {
              // Either the question or the answer may be lost.
              failIf(Weather.Fault.FAILED_SETTLE, Problem.UNAVAILABLE);
              boolean landed = world.data.prepare(commit).settle();
              failIf(Weather.Fault.FAILED_READ, Problem.UNAVAILABLE);
              return landed;
            });
      }
    };
  }

  private Void deliver(Transaction.Write write) {
    failIf(Weather.Fault.FAILED_COMMIT, Problem.UNAVAILABLE);
    failIf(Weather.Fault.FALSE_CONFLICT, Problem.CONFLICT);
    failIf(Weather.Fault.LOST_COMMIT, Problem.UNKNOWN);
    if (world.weather.strikes(Weather.Fault.LATE_COMMIT)) {
      commitInTransit = true;
      long delay = world.dice.between(1, world.dice.oneOf(3, 20, 700) * Timeline.MILLI);
      world.timeline.after(delay, () -> landUnheard(write));
      throw new StoreException(Problem.UNKNOWN, "no reply yet");
    }
    land(write);
    failIf(Weather.Fault.LOST_REPLY, Problem.UNKNOWN);
    return null;
  }

  private void land(Transaction.Write write) {
    Transaction open = transaction();
    try {
      if (world.setup.locks()) {
        open.lockFor(write.commit().changes(), BRIEFLY);
      }
      world.admit(write.commit());
      world.land(write, false);
    } finally {
      open.end();
    }
  }

  private void landUnheard(Transaction.Write write) {
    try {
      land(write);
      world.tally.count("late commit landed");
    } catch (StoreException refused) {
      world.tally.count("late commit refused");
    }
  }

  /**
   * A request that has left reaches the store even if its process crashes meanwhile.
   *
   * @param ifCut what the sender is told if its wait is cut short
   */
  @CanIgnoreReturnValue
  private <T> T roundTrip(Problem ifCut, Supplier<T> atTheStore) {
    return node.unlessCut(ifCut, () -> thereAndBack(atTheStore));
  }

  private <T> T thereAndBack(Supplier<T> atTheStore) {
    boolean reached = node.reachesStore();
    long trip = world.dice.between(world.setup.latency() / 10, world.setup.latency());
    if (world.weather.strikes(Weather.Fault.HUNG_STORE)) {
      trip = world.dice.between(1, Weather.LONGEST);
    } else if (world.weather.strikes(Weather.Fault.SLOW_STORE)) {
      trip *= 20;
    }
    long there = world.dice.oneOf(0L, trip, trip / 2);
    travel(there);
    try {
      if (!reached) {
        throw new StoreException(Problem.UNAVAILABLE, "out of reach");
      }
      return atTheStore.get();
    } finally {
      travel(trip - there);
    }
  }

  private void travel(long nanos) {
    if (nanos > 0) {
      world.timeline.sleep(nanos);
    }
  }

  void failIf(Weather.Fault fault, Problem problem) {
    if (world.weather.strikes(fault)) {
      throw new StoreException(problem, fault.name());
    }
  }
}
