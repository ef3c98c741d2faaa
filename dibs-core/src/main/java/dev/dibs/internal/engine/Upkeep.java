package dev.dibs.internal.engine;

import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The background work: sweeping what has fallen due, and dropping old events. */
final class Upkeep {
  private static final Duration TRIM_INTERVAL = Duration.ofSeconds(2);

  private final Shared shared;
  private final Engine engine;
  private final List<Sweeper> sweepers;

  Upkeep(Shared shared, Engine engine) {
    this.shared = shared;
    this.engine = engine;
    this.sweepers =
        Duty.all(shared.joinable).stream().map(duty -> new Sweeper(shared, engine, duty)).toList();
  }

  void start() {
    sweepers.forEach(Sweeper::scheduleNext);
    scheduleTrim();
  }

  /** Does all that is due before it returns, and tells how many entries that was. */
  long sweepNow() {
    Set<Sweeper> heldUp = new LinkedHashSet<>();
    long count = 0;
    for (Sweeper sweeper : sweepers) {
      count += sweeper.sweepFree(() -> heldUp.add(sweeper));
    }
    trim();
    return count + heldUp.stream().mapToLong(Sweeper::sweepAll).sum();
  }

  private void trim() {
    long cutoff = shared.store.now() - shared.config.eventRetention().toMillis();
    boolean more = true;
    while (more && !engine.isClosed()) {
      more = shared.store.log().trim(cutoff);
    }
  }

  private void trimInBackground() {
    try {
      trim();
    } catch (RuntimeException e) {
      if (!engine.isClosed()) {
        shared.warnings.warn("Dropping old events failed, and will be tried again", e);
      }
    }
    if (!engine.isClosed()) {
      scheduleTrim();
    }
  }

  private void scheduleTrim() {
    shared.scheduler.schedule(
        this::trimInBackground, shared.store.pollInterval(TRIM_INTERVAL).toNanos());
  }
}
