package dev.dibs.internal.subscriptions;

import dev.dibs.Code;
import dev.dibs.Done;
import dev.dibs.SubscriptionStatus;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.leases.LeaseState;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Txn;
import dev.dibs.store.Key;
import java.util.List;

/**
 * Saves a cursor for whoever had the latest turn. The lease need not be live: until another reader
 * takes it, a late save only spares that reader some repeats. The token is 0 until the lease is
 * first taken, so a lone reader can do without it.
 */
final class AdvanceSubscription extends SubscriptionCommand {
  private final Key leaseKey;
  private final long token;
  private final String cursor;

  AdvanceSubscription(String name, long token, String cursor) {
    super("advanceSubscription", name);
    this.leaseKey = Key.of(LeaseState.KIND, SubscriptionState.leaseOf(key.path()));
    this.token = token;
    this.cursor = checked(cursor);
  }

  @Override
  public void load(Keys keys) {
    keys.need(key);
    keys.need(leaseKey);
  }

  @Override
  public Done<SubscriptionStatus> decide(Txn txn) {
    SubscriptionStatus before = stored(txn);
    LeaseState lease = txn.get(leaseKey, LeaseState.class);
    if (token != (lease == null ? 0 : lease.token())) {
      throw new Refusal(Code.LEASE_LOST, token + " is not the latest token of " + leaseKey);
    }
    return cursor.equals(before.cursor()) ? Done.unchanged(before) : save(txn, cursor);
  }

  @Override
  public List<?> meaning() {
    return List.of(key.path(), token, cursor);
  }

  @Override
  public List<?> parts() {
    return List.of("name", "token", "cursor");
  }
}
