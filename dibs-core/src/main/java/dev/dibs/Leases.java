package dev.dibs;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.dibs.internal.backend.AsyncBackend;
import dev.dibs.internal.backend.Backend;
import dev.dibs.internal.leases.LeaseRequests;
import dev.dibs.internal.requests.Options;
import java.time.Duration;

/** Locks that end by themselves when their holder dies. */
@CheckReturnValue
public final class Leases extends LeaseCalls<Outcome<Lease>> {
  private final Backend backend;

  Leases(Backend backend) {
    super(backend::call, wait -> await(backend, wait), Options.NONE);
    this.backend = backend;
  }

  private static Outcome<Lease> await(Backend backend, Wait wait) {
    return wait.retry().run(() -> backend.call(wait.call()));
  }

  /** Takes a lease if it is free, and renews it until it is closed. */
  public Outcome<HeldLease> hold(String name, String owner, Duration ttl) {
    return hold(name, owner, ttl, Duration.ZERO);
  }

  /** Takes a lease, waiting up to 10 minutes for it, and renews it until it is closed. */
  public Outcome<HeldLease> hold(String name, String owner, Duration ttl, Duration wait) {
    if (!(backend instanceof AsyncBackend renewer)) {
      return new Refused<>(
          new Reason.Invalid("hold", "cannot renew a lease from inside a caller's transaction"));
    }
    Wait waiting = waiting(name, owner, ttl, wait);
    return Outcomes.map(
        await(backend, waiting),
        lease -> HeldLease.keep(renewer, lease, ttl, waiting.retry().lastTriedAt()));
  }

  /** Lists the live leases by name. */
  public Outcome<Page<Lease>> list(Paging paging) {
    return backend.list(new LeaseRequests.ListLeases(paging));
  }
}
