package dev.dibs;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.dibs.internal.counters.CounterRequests;
import dev.dibs.internal.requests.Call;
import dev.dibs.internal.requests.Options;
import java.util.function.Function;

/**
 * The operations on counters.
 *
 * @param <R> what a call returns: an outcome, a future of one, or an action
 */
@CheckReturnValue
public class CounterCalls<R> extends Calls<CounterCalls<R>> {
  private final Function<Call<Counter>, R> run;

  CounterCalls(Function<Call<Counter>, R> run, Options options) {
    super(options);
    this.run = run;
  }

  @Override
  final CounterCalls<R> with(Options options) {
    return new CounterCalls<>(run, options);
  }

  /** Adds to a counter, which starts at 0. Under an idempotency key, a repeat does not count. */
  public final R add(String name, long delta) {
    return add(name, Increment.by(delta));
  }

  /** Adds to a counter within bounds or a window. */
  public final R add(String name, Increment increment) {
    return run.apply(call(new CounterRequests.Add(name, increment)));
  }

  /** Reads a counter. */
  public final R get(String name) {
    return run.apply(call(new CounterRequests.Get(name)));
  }

  /** Deletes a counter, which is then at 0, and answers with its last view. */
  public final R delete(String name) {
    return run.apply(call(new CounterRequests.Delete(name)));
  }
}
