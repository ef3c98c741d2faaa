package dev.dibs.testkit.contract;

import dev.dibs.Scheduler;
import dev.dibs.internal.engine.ThreadScheduler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Real threads, with a monotonic clock that a test moves and upkeep that runs when it says. */
final class SteppedScheduler implements Scheduler {
  /** The engine's ticks and pauses are shorter, and the intervals of its upkeep longer. */
  private static final Duration UPKEEP = Duration.ofMillis(200);

  private final ThreadScheduler real = new ThreadScheduler();
  private final AtomicLong skipped = new AtomicLong();
  private final List<Runnable> timers = new ArrayList<>();

  void skip(Duration time) {
    skipped.addAndGet(time.toNanos());
  }

  /** Starts one round of each kind of upkeep. */
  void fireTimers() {
    List<Runnable> due;
    synchronized (timers) {
      due = List.copyOf(timers);
      timers.clear();
    }
    due.forEach(Runnable::run);
  }

  @Override
  public long nanoTime() {
    return real.nanoTime() + skipped.get();
  }

  @Override
  public void execute(Runnable task) {
    real.execute(task);
  }

  @Override
  public void schedule(Runnable task, long delayNanos) {
    if (delayNanos < UPKEEP.toNanos()) {
      real.schedule(task, delayNanos);
      return;
    }
    synchronized (timers) {
      timers.add(task);
    }
  }

  @Override
  public void shutdown() {
    real.shutdown();
  }
}
