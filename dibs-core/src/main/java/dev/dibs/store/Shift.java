package dev.dibs.store;

import org.jspecify.annotations.Nullable;

/**
 * What a relative change relies on. It applies to any value of the same basis whose gauges lie
 * within these bounds, so such changes by rival instances pass in any order.
 *
 * @param page the journal of the change, as it is if nobody else has moved the totals
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
public record Shift(long[] lowest, long[] highest, @Nullable Entity page) {
  /** Tells whether a change that was decided on {@code assumed} holds for {@code actual}. */
  public boolean admits(Shiftable assumed, @Nullable Entity actual) {
    if (!(actual instanceof Shiftable value) || !value.sameBasis(assumed)) {
      return false;
    }
    for (int gauge = 0; gauge < lowest.length; gauge++) {
      if (value.gauge(gauge) < lowest[gauge] || value.gauge(gauge) > highest[gauge]) {
        return false;
      }
    }
    return true;
  }
}
