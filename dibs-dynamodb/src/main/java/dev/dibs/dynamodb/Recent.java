package dev.dibs.dynamodb;

import java.time.Duration;
import java.time.InstantSource;

/** A billed check, whose success stands for a while. */
final class Recent {
  private final InstantSource clock;
  private final long lifeMillis;
  private volatile long passedAt = Long.MAX_VALUE;

  Recent(InstantSource clock, Duration life) {
    this.clock = clock;
    this.lifeMillis = life.toMillis();
  }

  /** Runs the check unless one that passed was begun recently. */
  void ensure(Runnable check) {
    long now = clock.millis();
    long passed = passedAt;
    // A clock that was set back says nothing of the last check's age.
    if (now < passed || now - passed >= lifeMillis) {
      check.run();
      passedAt = now;
    }
  }
}
