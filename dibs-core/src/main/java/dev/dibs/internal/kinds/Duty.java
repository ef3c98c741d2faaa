package dev.dibs.internal.kinds;

import dev.dibs.internal.rules.Chore;
import dev.dibs.store.Key;
import java.time.Duration;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * What is done about the entries of one kind when they fall due, and how often they are sought.
 *
 * @param chore makes the chore for a key. It gets the kinds too, to read a key that holds another
 * @param reportsLag whether the observer hears how late the sweep is
 */
public record Duty(
    Duration interval, Timing timing, BiFunction<Key, Kinds, Chore> chore, boolean reportsLag) {

  /** Returns the duty to run a chore on what is due. */
  public static Duty every(Duration interval, Timing timing, Function<Key, Chore> chore) {
    return new Duty(interval, timing, (key, kinds) -> chore.apply(key), false);
  }

  /** Returns the duty to finish what callers' transactions have {@link Timing#DEFERRED}. */
  public static Duty deferred(Duration interval, BiFunction<Key, Kinds, Chore> chore) {
    return new Duty(interval, Timing.DEFERRED, chore, false);
  }

  /** Returns the same duty, with its lag reported. */
  public Duty reportingLag() {
    return new Duty(interval, timing, chore, true);
  }
}
