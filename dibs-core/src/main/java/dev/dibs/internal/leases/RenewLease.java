package dev.dibs.internal.leases;

import dev.dibs.Done;
import dev.dibs.Lease;
import dev.dibs.internal.rules.Lifetime;
import dev.dibs.internal.rules.Txn;
import java.time.Duration;
import java.util.List;

/** Moves the deadline of a live lease. */
public final class RenewLease extends LeaseCommand {
  private final long token;
  private final long ttl;

  public RenewLease(String name, long token, Duration ttl) {
    super(name);
    this.token = token;
    this.ttl = Lifetime.millis(ttl);
  }

  @Override
  public Done<Lease> decide(Txn txn) {
    LeaseState lease = heldWith(txn, token).lasting(ttl, txn.now());
    txn.put(key, lease);
    return Done.changed(lease.view(key));
  }

  @Override
  public String name() {
    return "renewLease";
  }

  @Override
  public List<?> meaning() {
    return List.of(key.path(), token, ttl);
  }

  @Override
  public List<?> parts() {
    return List.of("name", "token", "time to live");
  }
}
