package dev.dibs.dynamodb;

import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** Bounds how much of some work is under way at once. Callers wait their turn for a share. */
final class Ration {
  private final int whole;
  private final Semaphore left;

  Ration(int whole) {
    this.whole = whole;
    this.left = new Semaphore(whole, true);
  }

  /** Does work that takes this share. A share of 0 never waits, and one too large takes all. */
  <T> T during(long share, Supplier<T> work) {
    if (share == 0) {
      return work.get();
    }
    int taken = (int) Math.min(share, whole);
    left.acquireUninterruptibly(taken);
    try {
      return work.get();
    } finally {
      left.release(taken);
    }
  }
}
