package dev.dibs;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.dibs.internal.leases.LeaseRequests;
import dev.dibs.internal.requests.Call;
import dev.dibs.internal.requests.Options;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The operations on leases.
 *
 * @param <R> what a call returns: an outcome, a future of one, or an action
 */
@CheckReturnValue
public class LeaseCalls<R> extends Calls<LeaseCalls<R>> {
  /**
   * An acquisition that may wait so long: as it is first tried, and as one of a group of waiters.
   */
  record Wait(String name, Duration within, Call<Lease> call, LongFunction<Call<Lease>> inGroup) {}

  private final Function<Call<Lease>, R> run;
  private final Function<Wait, R> runWaiting;

  LeaseCalls(Function<Call<Lease>, R> run, Function<Wait, R> runWaiting, Options options) {
    super(options);
    this.run = run;
    this.runWaiting = runWaiting;
  }

  @Override
  final LeaseCalls<R> with(Options options) {
    return new LeaseCalls<>(run, runWaiting, options);
  }

  /**
   * Takes a lease that is free or expired. A live one is {@link Code#LEASE_HELD}, even one's own.
   */
  public final R acquire(String name, String owner, Duration ttl) {
    return acquire(name, owner, ttl, Duration.ZERO);
  }

  /**
   * Takes a lease, waiting up to 10 minutes for it. Waiters are served in the order of their
   * arrival. An action of a transaction or batch cannot wait.
   */
  public final R acquire(String name, String owner, Duration ttl, Duration wait) {
    Wait waiting = waiting(name, owner, ttl, wait);
    return wait.isZero() ? run.apply(waiting.call()) : runWaiting.apply(waiting);
  }

  final Wait waiting(String name, String owner, Duration ttl, Duration wait) {
    Function<@Nullable Long, Call<Lease>> acquire =
        group -> call(new LeaseRequests.Acquire(name, owner, ttl, null, group));
    return LeaseRequests.mayWait(wait)
        ? new Wait(name, wait, acquire.apply(null), acquire::apply)
        : new Wait(name, Duration.ZERO, Call.refused(LeaseRequests.BAD_WAIT), acquire::apply);
  }

  /** Makes a live lease last for {@code ttl} from now. */
  public final R renew(String name, long token, Duration ttl) {
    return run.apply(call(new LeaseRequests.Renew(name, token, ttl)));
  }

  /** Gives up a live lease. */
  public final R release(String name, long token) {
    return run.apply(call(new LeaseRequests.Release(name, token)));
  }

  /** Ends a lease whoever holds it. A free one is {@link Code#NOT_FOUND}. */
  public final R forceRelease(String name) {
    return run.apply(call(new LeaseRequests.ForceRelease(name)));
  }

  /** Is {@link Code#LEASE_LOST} unless the token is live. In a transaction it fences the writes. */
  public final R check(String name, long token) {
    return run.apply(call(new LeaseRequests.CheckToken(name, token)));
  }
}
