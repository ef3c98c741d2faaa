package dev.dibs.internal.engine;

import dev.dibs.internal.kinds.Descriptor;
import dev.dibs.store.Entity;
import dev.dibs.store.Key;

/**
 * The state of a {@link TrustedClock} as it is stored, so that a restart proves no jump.
 *
 * @param trusted the trusted time when it was written
 * @param highest the highest time that may have dated an entry and is not yet mended
 * @param jump how far the clock has stayed from the trusted time, or 0
 * @param lasted for how many milliseconds it has
 */
public record ClockMark(long trusted, long highest, long jump, long lasted) implements Entity {
  public static final Descriptor KIND =
      Descriptor.of('t', "clock", ClockMark.class).notBackedUp().build();

  static final Key KEY = Key.of(KIND, "clock");

  /** The state of a clock that was last known to be right at this time. */
  static ClockMark rightAt(long time) {
    return new ClockMark(time, time, 0, 0);
  }

  @Override
  public int weight() {
    return 140;
  }
}
