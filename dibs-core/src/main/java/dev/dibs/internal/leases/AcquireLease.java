package dev.dibs.internal.leases;

import dev.dibs.Code;
import dev.dibs.Done;
import dev.dibs.Lease;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.rules.Lifetime;
import dev.dibs.internal.rules.Txn;
import java.time.Duration;
import java.util.List;

/** Takes a lease that is free or expired, with the next token. */
public final class AcquireLease extends LeaseCommand {
  private final String owner;
  private final long ttl;

  public AcquireLease(String name, String owner, Duration ttl) {
    super(name);
    this.owner = Check.name("owner", owner);
    this.ttl = Lifetime.millis(ttl);
  }

  @Override
  public Done<Lease> decide(Txn txn) {
    LeaseState last = txn.get(key, LeaseState.class);
    if (last != null && last.liveIn(txn)) {
      throw new Refusal(
          Code.LEASE_HELD,
          key + " is held by '" + last.owner() + "' until " + last.view(key).expiresAt());
    }
    LeaseState lease =
        new LeaseState(last == null ? 1 : last.token() + 1, owner, txn.now() + ttl, txn.now());
    txn.put(key, lease);
    return Done.changed(lease.view(key));
  }

  @Override
  public String name() {
    return "acquireLease";
  }

  @Override
  public List<?> meaning() {
    return List.of(key.path(), owner, ttl);
  }

  @Override
  public List<?> parts() {
    return List.of("name", "owner", "time to live");
  }
}
