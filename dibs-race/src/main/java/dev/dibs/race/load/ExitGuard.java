package dev.dibs.race.load;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;

/** Turns Ctrl-C into an interrupt, so that a run removes its scratch data on the way out. */
public final class ExitGuard {
  private static final long PATIENCE_SECONDS = 30;

  private ExitGuard() {}

  /** Calls {@code work} on this thread. A JVM that is told to exit interrupts it and waits. */
  public static <T> T call(Callable<T> work) throws Exception {
    Thread worker = Thread.currentThread();
    CountDownLatch unwound = new CountDownLatch(1);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> interrupt(worker, unwound)));
    try {
      return work.call();
    } finally {
      unwound.countDown();
    }
  }

  private static void interrupt(Thread worker, CountDownLatch unwound) {
    if (unwound.getCount() == 0) {
      return;
    }
    worker.interrupt();
    try {
      unwound.await(PATIENCE_SECONDS, SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
