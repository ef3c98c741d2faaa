package dev.dibs.internal.stock;

/**
 * The last time that an item's shelf moved while the clock was behind its history. History is filed
 * under times that never step back, so until the clock catches up all pages share one.
 *
 * @param filedAt the time that those pages are filed under
 * @param version that of the first such move
 * @param at the time of that move
 */
public record Setback(long filedAt, long version, long at) {
  /** Clocks that differ by no more than this are taken to agree. */
  static final long TOLERANCE_MILLIS = 5_000;

  /** Tells whether a recorded time is so far ahead of the clock that one of them is wrong. */
  static boolean isAhead(long time, long clock) {
    return time - clock > TOLERANCE_MILLIS;
  }

  /** Returns the time of a change that is filed under one time and was made by a clock. */
  static long timeOf(long filedAt, long clock) {
    return isAhead(filedAt, clock) ? clock : filedAt;
  }
}
