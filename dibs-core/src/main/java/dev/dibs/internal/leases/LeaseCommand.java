package dev.dibs.internal.leases;

import com.fasterxml.jackson.databind.JsonNode;
import dev.dibs.Code;
import dev.dibs.Lease;
import dev.dibs.internal.Json;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.rules.Command;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Txn;
import dev.dibs.store.Key;
import org.jspecify.annotations.Nullable;

/** What the commands on one lease share. */
abstract class LeaseCommand implements Command<Lease> {
  final Key key;

  LeaseCommand(String name) {
    this.key = LeaseState.key(Check.name("name", name));
  }

  @Override
  public final void load(Keys keys) {
    keys.need(key);
  }

  @Override
  public final Lease restore(JsonNode view) {
    return Json.read(view, Lease.class);
  }

  @Override
  public final LeaseUse leaseUse() {
    return intent() == Intent.WRITE ? LeaseUse.ONLY : LeaseUse.NONE;
  }

  /** Returns the lease if somebody holds it. */
  final @Nullable LeaseState live(Txn txn) {
    LeaseState lease = txn.get(key, LeaseState.class);
    return lease != null && lease.liveIn(txn) ? lease : null;
  }

  /** Returns the lease, provided that it is live under this token. */
  final LeaseState heldWith(Txn txn, long token) {
    LeaseState lease = live(txn);
    if (lease == null || lease.token() != token) {
      throw new Refusal(Code.LEASE_LOST, key + " is not held with the token " + token);
    }
    return lease;
  }
}
