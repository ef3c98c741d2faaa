package dev.dibs.internal.engine;

import dev.dibs.internal.rules.ClockReading;
import dev.dibs.store.Log;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Drops old events. A log drops them in order, so a commit that is dated in the future would keep
 * all later ones. It is dropped with the first commit after it whose date can be believed.
 */
final class Trimmer {
  private static final long LOOK_NANOS = TimeUnit.MINUTES.toNanos(1);
  private static final int EVENTS_A_READ = 1_000;

  /** Shows that the commits below a position were made by a time, whatever their dates. */
  private record Witness(long before, long at) {}

  private final Shared shared;
  private final Engine engine;
  private volatile @Nullable Witness witness;
  private volatile long lookedAt;

  Trimmer(Shared shared, Engine engine) {
    this.shared = shared;
    this.engine = engine;
    this.lookedAt = shared.scheduler.nanoTime();
  }

  /** Drops what is old. Unless told to, it looks for wrong dates only now and then. */
  void trim(boolean thoroughly) {
    ClockReading clock = shared.readClock();
    long cutoff = clock.earliest() - shared.config.eventRetention().toMillis();
    drop(cutoff, 0);
    if (!thoroughly && shared.scheduler.nanoTime() - lookedAt < LOOK_NANOS) {
      return;
    }
    lookedAt = shared.scheduler.nanoTime();
    Witness next = witness;
    if (next == null || clock.inFuture(next.at)) {
      next = firstWitness(1, clock);
    }
    while (next.at < cutoff && !engine.isClosed()) {
      drop(cutoff, next.before);
      next = firstWitness(next.before, clock);
    }
    witness = next;
  }

  private void drop(long cutoff, long oldBefore) {
    boolean more = true;
    while (more && !engine.isClosed()) {
      more = shared.store.log().trim(cutoff, oldBefore);
    }
  }

  private Witness firstWitness(long from, ClockReading clock) {
    Log log = shared.store.log();
    Log.Slice slice = log.read(from, 1);
    for (; !slice.segments().isEmpty(); slice = log.read(slice.next(), EVENTS_A_READ)) {
      for (Log.Segment segment : slice.segments()) {
        if (!clock.inFuture(segment.at())) {
          return new Witness(segment.position() + 1, segment.at());
        }
      }
    }
    return new Witness(slice.next(), clock.latest());
  }
}
