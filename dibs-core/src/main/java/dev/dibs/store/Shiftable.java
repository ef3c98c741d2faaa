package dev.dibs.store;

/**
 * A value with totals that a commit can move without knowing them exactly, by a {@link Shift}. Its
 * gauges are the numbers, derived from those totals, that a shift sets bounds on.
 */
public interface Shiftable extends Entity {
  /** Returns how many gauges the value has. */
  int gauges();

  /** Returns the reading of one gauge. */
  long gauge(int index);

  /** Tells whether another value is of the same thing under the same settings. */
  boolean sameBasis(Shiftable other);

  /** Returns this value, moved as far as {@code to} is from {@code from}. */
  Shiftable shifted(Shiftable from, Shiftable to);

  /**
   * Returns a page of journal that was made for other totals, as it is when it ends at this value.
   */
  default Commit.Change endingHere(Key key, Entity page) {
    throw new IllegalStateException(key + " has no journal");
  }
}
