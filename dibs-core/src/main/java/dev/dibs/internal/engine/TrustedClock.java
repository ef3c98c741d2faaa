package dev.dibs.internal.engine;

import static dev.dibs.internal.rules.ClockReading.TOLERANCE;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.internal.rules.ClockReading;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Follows the store's time against the monotonic clock. It believes a jump, either way, once that
 * has lasted as long as it is wide, or a day. Time spent switched off looks like a jump forward.
 */
final class TrustedClock {
  private static final long LONGEST_PROBATION = TimeUnit.DAYS.toMillis(1);

  private final LongSupplier nanoTime;
  private final long startNanos;

  // Times are kept as what they were, or would have been, at the start.
  private long trusted;
  private long lastShown;

  /** The least that the clock has been off since {@link #jumpedAt}, or 0. */
  private long jump;

  private long jumpedAt;
  private long steadySince;
  private long highest;

  TrustedClock(LongSupplier nanoTime, long now, ClockMark last) {
    this.nanoTime = nanoTime;
    this.startNanos = nanoTime.getAsLong();
    this.trusted = last.trusted();
    this.lastShown = now;
    this.jump = last.jump();
    this.jumpedAt = -last.lasted();
    this.steadySince = now;
    this.highest = Math.max(now, last.highest());
  }

  /** Returns how long a jump of this width must last to be believed. */
  static long probation(long jump) {
    return Math.min(Math.abs(jump), LONGEST_PROBATION);
  }

  private long elapsed() {
    return TimeUnit.NANOSECONDS.toMillis(nanoTime.getAsLong() - startNanos);
  }

  /** Takes in what the store's clock shows. */
  synchronized ClockReading read(long now) {
    long elapsed = elapsed();
    long shown = now - elapsed;
    if (Math.abs(shown - lastShown) > TOLERANCE) {
      steadySince = now;
    }
    lastShown = shown;
    highest = Math.max(highest, now);
    if (Math.abs(shown - trusted) > TOLERANCE) {
      weigh(shown - trusted, elapsed);
    }
    if (Math.abs(shown - trusted) <= TOLERANCE) {
      trusted = shown;
      jump = 0;
    }
    return new ClockReading(now, trusted + elapsed, steadySince);
  }

  private void weigh(long off, long elapsed) {
    if (Long.signum(off) != Long.signum(jump)) {
      jump = off;
      jumpedAt = elapsed;
    } else if (Math.abs(off) < Math.abs(jump)) {
      jump = off;
    }
    if (elapsed - jumpedAt >= probation(jump)) {
      // What has come on top since must prove itself in turn.
      trusted += jump;
      jump = off - jump;
      jumpedAt = elapsed;
    }
  }

  /** Believes the clock at once. */
  @CanIgnoreReturnValue
  synchronized ClockReading believe(long now) {
    trusted = now - elapsed();
    return read(now);
  }

  /**
   * Notes that no entry is dated in the future any more, unless the clock has passed {@code upTo}.
   */
  synchronized void mended(long upTo) {
    if (highest <= upTo) {
      highest = lastShown + elapsed();
    }
  }

  synchronized ClockMark mark() {
    long elapsed = elapsed();
    return new ClockMark(trusted + elapsed, highest, jump, jump == 0 ? 0 : elapsed - jumpedAt);
  }
}
