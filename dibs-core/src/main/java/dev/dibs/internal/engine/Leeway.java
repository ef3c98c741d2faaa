package dev.dibs.internal.engine;

import dev.dibs.store.Entity;
import dev.dibs.store.Shift;
import dev.dibs.store.Shiftable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The stored values of one key for which all of a batch's decisions on it come out the same. */
final class Leeway {
  private final Shiftable stored;
  private final long[] lowest;
  private final long[] highest;

  Leeway(Shiftable stored) {
    this.stored = stored;
    this.lowest = new long[stored.gauges()];
    this.highest = new long[stored.gauges()];
    Arrays.fill(lowest, Long.MIN_VALUE);
    Arrays.fill(highest, Long.MAX_VALUE);
  }

  /** Narrows it by bounds on {@code present}, which is the stored value after earlier decisions. */
  void narrow(Shiftable present, int gauge, long low, long high) {
    long moved = present.gauge(gauge) - stored.gauge(gauge);
    if (low != Long.MIN_VALUE) {
      lowest[gauge] = Math.max(lowest[gauge], low - moved);
    }
    if (high != Long.MAX_VALUE) {
      highest[gauge] = Math.min(highest[gauge], high - moved);
    }
  }

  boolean admits(@Nullable Entity actual) {
    return shift(null).admits(stored, actual);
  }

  Shift shift(@Nullable Entity page) {
    return new Shift(lowest, highest, page);
  }
}
