package dev.dibs.internal;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.random.RandomGenerator;

/**
 * The pauses between tries. A ceiling doubles with each failure, from {@code firstNanos} up to
 * {@code mostNanos}. A pause is a quarter to all of it, at random, so that rivals fall out of step.
 */
public record Backoff(long firstNanos, long mostNanos) {
  private static final int MOST_DOUBLINGS = 16;

  /** Returns the backoff whose ceiling grows from {@code first} to {@code most}. */
  public static Backoff between(Duration first, Duration most) {
    return new Backoff(first.toNanos(), most.toNanos());
  }

  /** Returns the pause after the ceiling has doubled so many times. */
  public long nanos(int doublings, RandomGenerator random) {
    long first = Math.min(firstNanos, mostNanos);
    long ceiling = Math.min(mostNanos, first << Math.min(doublings, MOST_DOUBLINGS));
    return random.nextLong(ceiling / 4, ceiling + 1);
  }

  /** Pauses this thread. An interrupt ends the pause, and stays set. */
  public void pause(int doublings) {
    LockSupport.parkNanos(nanos(doublings, ThreadLocalRandom.current()));
  }
}
