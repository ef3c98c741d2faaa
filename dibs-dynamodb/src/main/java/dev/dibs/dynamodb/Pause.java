package dev.dibs.dynamodb;

import dev.dibs.internal.Backoff;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** Waits for a random time, so that rivals fall out of step. */
final class Pause {
  private static final Backoff BACKOFF =
      Backoff.between(Duration.ofMillis(5), Duration.ofMillis(300));

  private Pause() {}

  static void afterFailures(int failures) {
    BACKOFF.pause(failures);
  }

  /** Waits for this long, or up to twice that. */
  static void atLeast(long millis) {
    try {
      Thread.sleep(ThreadLocalRandom.current().nextLong(millis, 2 * millis + 1));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
