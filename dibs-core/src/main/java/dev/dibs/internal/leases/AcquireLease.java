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
import org.jspecify.annotations.Nullable;

/** Takes a lease that is free or expired, with the next token, unless waiters are ahead. */
public final class AcquireLease extends LeaseCommand {
  private final String owner;
  private final long ttl;
  private final @Nullable Long group;

  public AcquireLease(String name, String owner, Duration ttl, @Nullable Long group) {
    super(name);
    this.group = group;
    this.owner = Check.name("owner", owner);
    this.ttl = Lifetime.millis(ttl);
  }

  @Override
  public Done<Lease> decide(Txn txn) {
    LeaseState last = LeaseState.at(txn, key);
    if (last.owner() != null) {
      throw new Refusal(
          Code.LEASE_HELD,
          key + " is held by '" + last.owner() + "' until " + last.view(key).expiresAt());
    }
    if (!last.queueOrNone().admits(group)) {
      throw new Refusal(Code.LEASE_HELD, key + " is kept for a waiter who came earlier");
    }
    LeaseState lease = last.takenBy(owner, ttl, txn.now());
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
