package dev.dibs;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The threads and timers of the engine, which uses no others. Tasks may block on the store. */
public interface Scheduler extends Executor {

  /** Returns a monotonic time, as {@link System#nanoTime()} does. */
  long nanoTime();

  /** Runs a task after a delay. */
  void schedule(Runnable task, long delayNanos);

  /** Blocks a caller until the engine completes a future, or this much time has passed. */
  default void await(CompletableFuture<?> future, long nanos) throws InterruptedException {
    try {
      if (nanos == Long.MAX_VALUE) {
        future.get();
      } else {
        future.get(nanos, TimeUnit.NANOSECONDS);
      }
    } catch (ExecutionException | TimeoutException e) {
      // The caller looks at the future.
    }
  }

  /** Drops the timers. The engine calls it last when it closes. */
  void shutdown();
}
