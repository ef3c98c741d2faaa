package dev.dibs.simulation;

import dev.dibs.store.Key;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The database's locks. As on PostgreSQL, waiters queue fairly and look for a deadlock once. */
final class LockTable {
  private static final long DEADLOCK_TIMEOUT = 1_000 * Timeline.MILLI;

  /** A key has two locks, its row's and its shares', and each can be held in two ways. */
  enum Mode {
    READ,
    WRITE,
    SHARE,
    SOLE;

    boolean excludes(Mode other) {
      return switch (this) {
        case READ -> other == WRITE;
        case WRITE -> other == READ || other == WRITE;
        case SHARE -> other == SOLE;
        case SOLE -> other == SHARE || other == SOLE;
      };
    }
  }

  /** The transactions that waited for each other, of which the thrower is to give way. */
  static final class Deadlock extends RuntimeException {
    private static final long serialVersionUID = 1;

    final transient List<Transaction> cycle;

    Deadlock(List<Transaction> cycle, String locks) {
      super(locks);
      this.cycle = cycle;
    }
  }

  private record Claim(Transaction holder, Key key, Mode mode) {
    boolean excludes(Claim other) {
      return key.equals(other.key) && mode.excludes(other.mode);
    }

    @Override
    public String toString() {
      return "%s on %s by %s".formatted(mode, key, holder);
    }
  }

  private record Wait(Claim claim, CompletableFuture<Boolean> granted) {}

  private final Timeline timeline;
  private final Tally tally;
  private final List<Claim> held = new ArrayList<>();
  private final List<Wait> queue = new ArrayList<>();

  LockTable(Timeline timeline, Tally tally) {
    this.timeline = timeline;
    this.tally = tally;
  }

  /** Takes a lock, or returns false if patience runs out or the holder ends first. */
  boolean take(Transaction holder, Key key, Mode mode, long patience) {
    Claim claim = new Claim(holder, key, mode);
    if (held.contains(claim)) {
      return true;
    }
    if (inTheWayOf(claim, true).isEmpty()) {
      return held.add(claim);
    }
    tally.count("waited for a lock: " + mode);
    Wait wait = new Wait(claim, new CompletableFuture<>());
    queue.add(wait);
    try {
      timeline.await(wait.granted, Math.min(patience, DEADLOCK_TIMEOUT));
      if (!wait.granted.isDone() && patience > DEADLOCK_TIMEOUT) {
        checkForDeadlock(holder);
        timeline.await(wait.granted, patience - DEADLOCK_TIMEOUT);
      }
      return wait.granted.getNow(false);
    } finally {
      queue.remove(wait);
      grant(true);
    }
  }

  /** Tells whether anybody else has a lock on a key's row. */
  boolean busy(Key key, Transaction asker) {
    return held.stream()
        .anyMatch(
            claim -> claim.holder != asker && claim.excludes(new Claim(asker, key, Mode.WRITE)));
  }

  int countOf(Transaction holder) {
    return (int) held.stream().filter(claim -> claim.holder == holder).count();
  }

  /** Ends a holder's wait, and gives up all its locks but the first {@code kept}. */
  void release(Transaction holder, int kept) {
    held.removeAll(
        new HashSet<>(held.stream().filter(claim -> claim.holder == holder).skip(kept).toList()));
    for (Wait wait : List.copyOf(queue)) {
      if (wait.claim.holder == holder) {
        queue.remove(wait);
        wait.granted.complete(false);
      }
    }
    grant(true);
  }

  private void grant(boolean inOrder) {
    for (Wait wait : List.copyOf(queue)) {
      if (inTheWayOf(wait.claim, inOrder).isEmpty()) {
        queue.remove(wait);
        held.add(wait.claim);
        wait.granted.complete(true);
      }
    }
  }

  /** Nobody queues behind a waiter that waits for one of their own locks. */
  private List<Transaction> inTheWayOf(Claim claim, boolean inOrder) {
    Stream<Claim> ahead =
        queue.stream()
            .map(Wait::claim)
            .takeWhile(other -> inOrder && !other.equals(claim) && !blocks(claim.holder, other));
    return Stream.concat(held.stream(), ahead)
        .filter(other -> other.holder != claim.holder && other.excludes(claim))
        .map(Claim::holder)
        .toList();
  }

  private boolean blocks(Transaction holder, Claim wanted) {
    return held.stream().anyMatch(claim -> claim.holder == holder && claim.excludes(wanted));
  }

  /** A cycle that only the order of the queue makes is undone by leaving that order. */
  private void checkForDeadlock(Transaction waiter) {
    List<Transaction> path = new ArrayList<>();
    if (leadsTo(waiter, waiter, false, new HashSet<>(), path)) {
      throw new Deadlock(path, describe(path::contains));
    }
    if (leadsTo(waiter, waiter, true, new HashSet<>(), path)) {
      grant(false);
    }
  }

  private boolean leadsTo(
      Transaction goal,
      Transaction from,
      boolean inOrder,
      Set<Transaction> seen,
      List<Transaction> path) {
    boolean leads =
        queue.stream()
            .filter(wait -> wait.claim.holder == from)
            .flatMap(wait -> inTheWayOf(wait.claim, inOrder).stream())
            .anyMatch(
                next ->
                    next == goal || (seen.add(next) && leadsTo(goal, next, inOrder, seen, path)));
    return leads && path.add(from);
  }

  @Override
  public String toString() {
    return describe(holder -> true);
  }

  private String describe(Predicate<Transaction> whose) {
    Predicate<Claim> shown = claim -> whose.test(claim.holder);
    return "held: %s, wanted: %s"
        .formatted(
            held.stream().filter(shown).toList(),
            queue.stream().map(Wait::claim).filter(shown).toList());
  }
}
