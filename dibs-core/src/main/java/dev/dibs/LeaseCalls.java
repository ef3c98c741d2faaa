package dev.dibs;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.dibs.internal.leases.LeaseRequests;
import dev.dibs.internal.requests.Call;
import dev.dibs.internal.requests.Options;
import java.time.Duration;
import java.util.function.Function;

/**
 * The operations on leases.
 *
 * @param <R> what a call returns: an outcome, a future of one, or an action
 */
@CheckReturnValue
public class LeaseCalls<R> extends Calls<LeaseCalls<R>> {
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);

  /** An acquisition, and the retry that waits for it. */
  record Wait(Call<Lease> call, Retry retry) {}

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
   * Takes a lease, waiting up to 10 minutes for it. Waiters are served in no particular order. An
   * action of a transaction or batch cannot wait.
   */
  public final R acquire(String name, String owner, Duration ttl, Duration wait) {
    Wait waiting = waiting(name, owner, ttl, wait);
    return wait.isZero() ? run.apply(waiting.call()) : runWaiting.apply(waiting);
  }

  final Wait waiting(String name, String owner, Duration ttl, Duration wait) {
    boolean valid = !wait.isNegative() && wait.compareTo(LONGEST_WAIT) <= 0;
    return new Wait(
        valid
            ? call(new LeaseRequests.Acquire(name, owner, ttl, null))
            : Call.refused(new Reason.Invalid("wait", "must be from 0 to 600 seconds")),
        new Retry(Code.LEASE_HELD, Integer.MAX_VALUE, valid ? wait : Duration.ZERO));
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
