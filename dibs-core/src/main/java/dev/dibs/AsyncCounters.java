package dev.dibs;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.dibs.internal.backend.AsyncBackend;
import dev.dibs.internal.counters.CounterRequests;
import dev.dibs.internal.requests.Options;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/** Counters, without waiting. */
@CheckReturnValue
public final class AsyncCounters extends CounterCalls<CompletableFuture<Outcome<Counter>>> {
  private final AsyncBackend backend;

  AsyncCounters(AsyncBackend backend) {
    super(backend::callAsync, Options.NONE);
    this.backend = backend;
  }

  /** Lists counters by name. */
  public CompletableFuture<Outcome<Page<Counter>>> list(Paging paging) {
    return search("", paging);
  }

  /** Lists the counters whose name starts with {@code prefix}. */
  public CompletableFuture<Outcome<Page<Counter>>> search(String prefix, Paging paging) {
    return backend.listAsync(
        new CounterRequests.ListCounters(Objects.requireNonNull(prefix, "prefix"), paging));
  }
}
