package dev.dibs;

import java.time.Instant;

/**
 * A count of the shelf, with what tells Dibs which later changes the figure does not include. One
 * that is older than the item or its latest count is refused with {@link Code#STALE_COUNT}.
 */
public sealed interface Count {

  /** Returns how many units were counted. */
  long onHand();

  /** There were {@code onHand} when the item's mark was {@code mark}. */
  static Count atMark(long onHand, long mark) {
    return new AtMark(onHand, mark);
  }

  /** There were {@code onHand} at {@code time}. */
  static Count asOf(long onHand, Instant time) {
    return new AsOf(onHand, time);
  }

  /** There are {@code onHand}, whatever happened since they were counted. */
  static Count overwrite(long onHand) {
    return new Overwrite(onHand);
  }

  /** There are {@code onHand}, provided the item still has the tag given to {@code ifMatch}. */
  static Count tagged(long onHand) {
    return new Tagged(onHand);
  }

  /** A count at a mark. */
  record AtMark(long onHand, long mark) implements Count {}

  /** A count at a time. */
  record AsOf(long onHand, Instant time) implements Count {}

  /** A count that replaces the figure. */
  record Overwrite(long onHand) implements Count {}

  /** A count that rests on {@link Calls#ifMatch}. */
  record Tagged(long onHand) implements Count {}
}
