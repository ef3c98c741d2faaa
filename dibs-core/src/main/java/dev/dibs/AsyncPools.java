package dev.dibs;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.dibs.internal.backend.AsyncBackend;
import dev.dibs.internal.pools.PoolRequests;
import dev.dibs.internal.requests.Options;
import java.util.concurrent.CompletableFuture;

/** Pools of named units, without waiting. */
@CheckReturnValue
public final class AsyncPools
    extends PoolCalls<CompletableFuture<Outcome<Pool>>, CompletableFuture<Outcome<Unit>>> {
  private final AsyncBackend backend;

  AsyncPools(AsyncBackend backend) {
    super(backend::callAsync, backend::callAsync, Options.NONE);
    this.backend = backend;
  }

  /** Reads the state of every seat in a pool's rows. */
  public CompletableFuture<Outcome<SeatMap>> map(String pool) {
    return backend.callAsync(call(new PoolRequests.GetMap(pool)));
  }

  /** Lists pools by name. */
  public CompletableFuture<Outcome<Page<Pool>>> list(Paging paging) {
    return backend.listAsync(new PoolRequests.ListPools(paging));
  }

  /** Lists a pool's units by name. */
  public CompletableFuture<Outcome<Page<Unit>>> units(String pool, Paging paging) {
    return backend.listAsync(new PoolRequests.ListUnits(pool, paging));
  }
}
