package dev.dibs;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.dibs.internal.backend.Backend;
import dev.dibs.internal.counters.CounterRequests;
import dev.dibs.internal.requests.Options;
import java.util.Objects;

/** Counters, plain or bounded. */
@CheckReturnValue
public final class Counters extends CounterCalls<Outcome<Counter>> {
  private final Backend backend;

  Counters(Backend backend) {
    super(backend::call, Options.NONE);
    this.backend = backend;
  }

  /** Lists counters by name. */
  public Outcome<Page<Counter>> list(Paging paging) {
    return search("", paging);
  }

  /** Lists the counters whose name starts with {@code prefix}. */
  public Outcome<Page<Counter>> search(String prefix, Paging paging) {
    return backend.list(
        new CounterRequests.ListCounters(Objects.requireNonNull(prefix, "prefix"), paging));
  }
}
