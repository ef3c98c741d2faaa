package dev.dibs;

import com.google.errorprone.annotations.CheckReturnValue;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An amount to add to a counter. Each method returns a changed copy.
 *
 * @param min the least that the result may be
 * @param max the most that the result may be
 * @param ttl how long the counter lasts, if this increment creates it
 */
@CheckReturnValue
public record Increment(
    long delta, @Nullable Long min, @Nullable Long max, @Nullable Duration ttl) {
  /** Adds {@code delta}, which may be negative. */
  public static Increment by(long delta) {
    return new Increment(delta, null, null, null);
  }

  /** Refuses a result below {@code min} with {@link Code#LIMIT_REACHED}. */
  public Increment atLeast(long min) {
    return new Increment(delta, min, max, ttl);
  }

  /** Refuses a result above {@code max} with {@link Code#LIMIT_REACHED}. */
  public Increment atMost(long max) {
    return new Increment(delta, min, max, ttl);
  }

  /** Starts the counter again from 0 this long after its first increment. */
  public Increment per(Duration window) {
    return new Increment(delta, min, max, Objects.requireNonNull(window, "window"));
  }
}
