package dev.dibs.internal.engine;

import dev.dibs.internal.rules.ClockReading;
import dev.dibs.internal.rules.Dated;
import dev.dibs.store.Entity;

/** Which time a sweep goes by. They differ only while a jump of the clock is doubted. */
enum Timing {
  /** For what must be prompt, and destroys no data. */
  CLOCK,
  /** For what is destroyed for good. */
  EARLIEST,
  /** For what is destroyed and announced: what was written since the jump need not wait. */
  SURELY_DUE,
  /** For what is due from the start, whatever its date. */
  AT_ONCE;

  /** Returns the due time to scan up to. */
  long until(ClockReading clock) {
    return switch (this) {
      case CLOCK, SURELY_DUE -> clock.now();
      case EARLIEST -> clock.earliest();
      case AT_ONCE -> Entity.NEVER - 1;
    };
  }

  /** Tells whether scans may find entries that have to stay. */
  boolean leavesAny(ClockReading clock) {
    return this == SURELY_DUE && clock.doubted();
  }

  /** Tells whether an entry that a scan has found has to stay. */
  boolean leaves(Entity value, ClockReading clock) {
    return leavesAny(clock) && !clock.surelyDue((Dated) value);
  }
}
