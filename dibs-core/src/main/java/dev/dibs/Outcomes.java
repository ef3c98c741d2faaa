package dev.dibs;

import dev.dibs.internal.input.Refusal;
import java.util.function.Function;

/** Carries outcomes from one type of view to another. */
final class Outcomes {
  private Outcomes() {}

  /** As {@link Outcome#map}, but a {@link Refusal} that the change throws refuses the call. */
  static <T, U> Outcome<U> map(Outcome<T> outcome, Function<T, U> change) {
    try {
      return outcome.map(change);
    } catch (Refusal refusal) {
      return new Refused<>(refusal.reason());
    }
  }

  @SuppressWarnings("unchecked") // Only Done holds a value.
  static <U> Outcome<U> retyped(Outcome<?> notDone) {
    return (Outcome<U>) notDone;
  }
}
