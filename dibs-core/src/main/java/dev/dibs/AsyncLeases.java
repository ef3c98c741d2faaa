package dev.dibs;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.dibs.internal.backend.AsyncBackend;
import dev.dibs.internal.backend.Instance;
import dev.dibs.internal.leases.LeaseRequests;
import dev.dibs.internal.requests.Options;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.Function;

/**
 * Leases, without waiting on the caller's thread. Cancelling a future that waits for a lease ends
 * the wait, and gives back a lease that came too late.
 */
@CheckReturnValue
public final class AsyncLeases extends LeaseCalls<CompletableFuture<Outcome<Lease>>> {
  private static final int MOST_WAITERS = 4_096;

  private final AsyncBackend backend;
  private final Waiters waiters;

  AsyncLeases(AsyncBackend backend) {
    this(backend, new Waiters(backend.instance(), new Semaphore(MOST_WAITERS)));
  }

  private AsyncLeases(AsyncBackend backend, Waiters waiters) {
    super(backend::callAsync, wait -> waiters.await(wait, lease -> lease), Options.NONE);
    this.backend = backend;
    this.waiters = waiters;
  }

  /** Takes a lease, waiting up to 10 minutes for it, and renews it until it is closed. */
  public CompletableFuture<Outcome<HeldLease>> hold(
      String name, String owner, Duration ttl, Duration wait) {
    Wait waiting = waiting(name, owner, ttl, wait);
    return waiters.await(
        waiting, lease -> HeldLease.keep(backend, lease, ttl, waiting.retry().lastTriedAt()));
  }

  /** Lists the live leases by name. */
  public CompletableFuture<Outcome<Page<Lease>>> list(Paging paging) {
    return waiters.instance.listAsync(new LeaseRequests.ListLeases(paging));
  }

  private record Waiters(Instance instance, Semaphore places) {
    @SuppressWarnings("FutureReturnValueIgnored") // A lease that is not given back expires.
    <T> CompletableFuture<Outcome<T>> await(Wait wait, Function<Lease, T> view) {
      if (!places.tryAcquire()) {
        return CompletableFuture.completedFuture(
            new Failed<>(Code.OVERLOADED, "too many callers are waiting for leases"));
      }

      CompletableFuture<Outcome<T>> answer = new CompletableFuture<>();
      wait.retry()
          .runAsync(
              () -> instance.callAsync(wait.call()), instance.executor(), () -> !answer.isDone())
          .thenAccept(
              outcome -> {
                places.release();
                if (!answer.complete(Outcomes.map(outcome, view))
                    && outcome instanceof Done<Lease> late
                    && !late.replayed()) {
                  instance.callAsync(
                      Actions.leases().release(late.value().name(), late.value().token()).call);
                }
              });
      return answer;
    }
  }
}
