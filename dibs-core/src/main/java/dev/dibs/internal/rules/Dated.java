package dev.dibs.internal.rules;

import dev.dibs.store.Entity;
import org.jspecify.annotations.Nullable;

/** An entry that knows when its deadline was set, and so whether a wrong clock has set it. */
public interface Dated extends Entity {

  /** Returns when the deadline was set, or null if there is none or format 1 stored it. */
  @Nullable Long datedAt();

  /** Returns the entry as if its deadline had been set this many milliseconds earlier. */
  Dated earlierBy(long millis);

  /** Returns by how many milliseconds it is dated in the future, or 0. */
  default long aheadOf(ClockReading clock) {
    Long datedAt = datedAt();
    return datedAt != null && due() != NEVER && clock.inFuture(datedAt)
        ? datedAt - clock.latest()
        : 0;
  }
}
