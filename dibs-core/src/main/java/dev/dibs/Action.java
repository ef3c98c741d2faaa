package dev.dibs;

import dev.dibs.internal.requests.Call;

/**
 * An operation that has not run yet, for a transaction or a batch. {@link Actions} makes them. One
 * with invalid input is refused when it runs.
 *
 * @param <T> the view it answers with
 */
public final class Action<T> {
  final Call<T> call;

  Action(Call<T> call) {
    this.call = call;
  }

  /** An action that is refused for this reason: a stand-in for input that could not be read. */
  public static <T> Action<T> refused(Reason reason) {
    return new Action<>(Call.refused(reason));
  }

  @Override
  public String toString() {
    return call.name();
  }
}
