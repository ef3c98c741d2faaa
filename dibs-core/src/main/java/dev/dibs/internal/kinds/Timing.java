package dev.dibs.internal.kinds;

import dev.dibs.internal.rules.ClockReading;
import dev.dibs.internal.rules.Dated;
import dev.dibs.store.Entity;

/** Which time a sweep goes by. They differ only while a jump of the clock is doubted. */
public enum Timing {
  /** For what must be prompt, and destroys no data. */
  CLOCK,
  /** For what is destroyed for good. */
  EARLIEST,
  /** For what is destroyed and announced: what was written since the jump need not wait. */
  SURELY_DUE,
  /**
   * For work that a caller's transaction has left behind. It is due at once, whatever its date, and
   * is sought only on a store that joins transactions, and after a restore.
   */
  DEFERRED;

  /** Returns the due time to scan up to. */
  public long until(ClockReading clock) {
    return switch (this) {
      case CLOCK, SURELY_DUE -> clock.now();
      case EARLIEST -> clock.earliest();
      case DEFERRED -> Entity.NEVER - 1;
    };
  }

  /** Tells whether scans may find entries that have to stay. */
  public boolean leavesAny(ClockReading clock) {
    return this == SURELY_DUE && clock.doubted();
  }

  /** Tells whether an entry that a scan has found has to stay. */
  public boolean leaves(Entity value, ClockReading clock) {
    return leavesAny(clock) && !clock.surelyDue((Dated) value);
  }
}
