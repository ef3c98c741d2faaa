package dev.dibs.internal.engine;

import dev.dibs.Scheduler;
import dev.dibs.store.StoreException;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs the faults that the engine retries by itself, so rarely that an outage fills no log. */
final class Warnings {
  private static final Logger LOG = LoggerFactory.getLogger(Warnings.class);
  private static final long INTERVAL = TimeUnit.SECONDS.toNanos(5);

  private final Scheduler scheduler;
  private volatile long warnedAt;

  Warnings(Scheduler scheduler) {
    this.scheduler = scheduler;
    this.warnedAt = scheduler.nanoTime() - INTERVAL;
  }

  /** Adds the stack trace only where the fault is not an outage. */
  void warn(String what, Throwable fault) {
    long now = scheduler.nanoTime();
    if (now - warnedAt >= INTERVAL) {
      warnedAt = now;
      boolean outage =
          fault instanceof StoreException known
              && known.problem() != StoreException.Problem.REJECTED;
      LOG.atWarn().setCause(outage ? null : fault).log("{}: {}", what, fault.getMessage());
    }
  }
}
