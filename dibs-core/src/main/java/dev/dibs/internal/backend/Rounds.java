package dev.dibs.internal.backend;

import dev.dibs.Done;
import dev.dibs.Outcome;
import dev.dibs.internal.requests.ActionRequest;
import dev.dibs.internal.requests.Call;
import java.util.concurrent.CompletableFuture;

/** Repeats a call that works {@linkplain ActionRequest.InRounds in rounds} until it is finished. */
public final class Rounds {
  private Rounds() {}

  /** Runs any call to its end, or to the first round that is not done. */
  public static <T> Outcome<T> call(Backend backend, Call<T> call) {
    Outcome<T> all = backend.call(call);
    while (goesOn(call, all)) {
      all = sum(call, all, backend.call(call));
    }
    return all;
  }

  /** The same without waiting. */
  public static <T> CompletableFuture<Outcome<T>> callAsync(AsyncBackend backend, Call<T> call) {
    CompletableFuture<Outcome<T>> first = backend.callAsync(call);
    return call.request() instanceof ActionRequest.InRounds
        ? first.thenCompose(outcome -> after(outcome, backend, call))
        : first;
  }

  private static <T> CompletableFuture<Outcome<T>> after(
      Outcome<T> all, AsyncBackend backend, Call<T> call) {
    return goesOn(call, all)
        ? backend.callAsync(call).thenCompose(next -> after(sum(call, all, next), backend, call))
        : CompletableFuture.completedFuture(all);
  }

  private static <T> boolean goesOn(Call<T> call, Outcome<T> outcome) {
    return call.request() instanceof ActionRequest.InRounds<T> request
        && outcome instanceof Done<T> done
        && request.leavesMore(done.value());
  }

  private static <T> Outcome<T> sum(Call<T> call, Outcome<T> all, Outcome<T> next) {
    return call.request() instanceof ActionRequest.InRounds<T> request && next.isDone()
        ? Done.changed(request.sum(all.orThrow(), next.orThrow()))
        : next;
  }
}
