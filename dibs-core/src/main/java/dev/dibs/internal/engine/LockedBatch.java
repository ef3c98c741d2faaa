package dev.dibs.internal.engine;

import dev.dibs.store.Key;
import dev.dibs.store.Portion;
import dev.dibs.store.Session;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Loads under locks, in a store transaction that its commit ends. */
class LockedBatch extends FreshBatch {
  private static final Duration PATIENCE = Duration.ofMillis(200);
  private static final int MOST_PATIENCE = 4;

  /** Enough for a remedy to outlast transactions that are about to end. */
  private static final Duration BRIEFLY = Duration.ofMillis(25);

  private final Set<Key> sole = new TreeSet<>();

  LockedBatch(Shared shared, Backlog.Draw draw, Slots slots, boolean guessing) {
    super(shared, draw, slots, guessing);
    jobs.forEach(job -> sole.addAll(job.sole.keySet()));
  }

  @Override
  final Set<Key> sole() {
    return sole;
  }

  /** Locks and loads all that was discovered. Those who have waited before wait longer. */
  void lock() {
    int waits = jobs.stream().mapToInt(job -> job.waits).max().orElse(0);
    boolean remedy =
        !sole.isEmpty() && jobs.stream().allMatch(job -> job.caller == Job.Caller.SWEEPER);
    Session begun = shared.store.sessions().orElseThrow().begin();
    session = begun;
    lock(
        begun,
        remedy ? BRIEFLY : PATIENCE.multipliedBy(Math.max(1, Math.min(waits, MOST_PATIENCE))));
  }

  final void lock(Session session, Duration patience) {
    List<Slot> wanted = unguessed(session);
    List<Key> keys = Slots.keysOf(wanted);
    Collections.sort(keys);
    Session.Locks locks =
        new Session.Locks(keys, List.copyOf(sole), sole.isEmpty() ? awaited : null, patience);
    if (!slots.fillLocked(wanted, session.lock(locks, Portion.BYTES))) {
      discovery.narrow(jobs);
    }
  }

  @Override
  final void work() {
    decide();
  }
}
