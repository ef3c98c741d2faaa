package dev.dibs.client;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** The client's threads. All are daemons, and made as they are needed. */
final class Threads {
  private static final int CALLBACK_THREADS = 16;

  private final ExecutorService workers = Executors.newCachedThreadPool(named("dibs-client-"));
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(
          1, named("dibs-client-timer-"), new ThreadPoolExecutor.DiscardPolicy());

  /** It wakes few threads for many short callbacks, and adds one for a callback that joins. */
  private final ForkJoinPool callbacks =
      new ForkJoinPool(
          CALLBACK_THREADS, ForkJoinPool.defaultForkJoinWorkerThreadFactory, null, true);

  Threads() {
    timer.setRemoveOnCancelPolicy(true);
  }

  static ThreadFactory named(String prefix) {
    AtomicInteger count = new AtomicInteger();
    return task -> {
      Thread thread = new Thread(task, prefix + count.incrementAndGet());
      thread.setDaemon(true);
      return thread;
    };
  }

  /** Runs work that may block. */
  void work(Runnable task) {
    runOn(workers, task);
  }

  /** Runs what completes a caller's future. */
  void callBack(Runnable task) {
    runOn(callbacks, task);
  }

  /** Runs a quick task after a delay. */
  @CanIgnoreReturnValue
  Future<?> after(long nanos, Runnable task) {
    return timer.schedule(task, nanos, TimeUnit.NANOSECONDS);
  }

  private static void runOn(Executor pool, Runnable task) {
    try {
      pool.execute(task);
    } catch (RejectedExecutionException closed) {
      // The last answers of a closing client must still reach their callers.
      task.run();
    }
  }

  void close() {
    timer.shutdownNow();
    workers.shutdown();
    callbacks.shutdown();
  }
}
