package dev.dibs.internal.engine;

import dev.dibs.internal.kinds.Descriptor;
import dev.dibs.internal.kinds.Timing;
import dev.dibs.store.StoreException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The background work: keeping time, sweeping what has fallen due, and dropping old events. */
final class Upkeep {
  private static final Duration CLOCK_INTERVAL = Duration.ofMillis(250);
  private static final Duration TRIM_INTERVAL = Duration.ofSeconds(2);

  private final Shared shared;
  private final Engine engine;
  private final List<Sweeper> sweepers = new ArrayList<>();
  private final ClockKeeper clockKeeper;
  private final Trimmer trimmer;

  Upkeep(Shared shared, Engine engine) {
    this.shared = shared;
    this.engine = engine;
    for (Descriptor kind : shared.config.kinds().all()) {
      kind.duty()
          .filter(duty -> shared.joinable || duty.timing() != Timing.DEFERRED)
          .ifPresent(duty -> sweepers.add(new Sweeper(shared, engine, kind, duty)));
    }
    this.clockKeeper = new ClockKeeper(shared, new Redating(shared, engine));
    this.trimmer = new Trimmer(shared, engine);
  }

  void start() {
    repeat("Keeping track of the clock", clockKeeper::tick, CLOCK_INTERVAL);
    sweepers.forEach(Sweeper::scheduleNext);
    repeat(
        "Dropping old events", () -> trimmer.trim(false), shared.store.pollInterval(TRIM_INTERVAL));
  }

  /** Believes the clock, does all that is due by it, and tells how many entries that was. */
  long sweepNow() {
    clockKeeper.believeNow();
    Set<Sweeper> heldUp = new LinkedHashSet<>();
    long count = 0;
    for (Sweeper sweeper : sweepers) {
      count += sweeper.sweepFree(() -> heldUp.add(sweeper));
    }
    trimmer.trim(true);
    return count + heldUp.stream().mapToLong(Sweeper::sweepAll).sum();
  }

  /** Does the last work before the store closes. */
  void stop() {
    try {
      clockKeeper.beforeClose();
    } catch (StoreException e) {
      shared.warnings.warn("What is known of the clock could not be saved", e);
    }
  }

  private void repeat(String what, Runnable work, Duration interval) {
    Runnable round =
        () -> {
          try {
            if (!engine.isClosed()) {
              work.run();
            }
          } catch (RuntimeException e) {
            if (!engine.isClosed()) {
              shared.warnings.warn(what + " failed, and will be tried again", e);
            }
          }
          if (!engine.isClosed()) {
            repeat(what, work, interval);
          }
        };
    shared.scheduler.schedule(round, interval.toNanos());
  }
}
