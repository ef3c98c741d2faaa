package dev.dibs.internal.orders;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.internal.rules.Chore;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.OrderStep;
import dev.dibs.store.Key;

/** Puts the units of a hold that is past its deadline back on sale, or ends such a wait. */
final class ExpireOrder extends Chore {
  ExpireOrder(Key key) {
    super(key);
  }

  @Override
  public void load(Keys keys) {
    OrderState order = keys.peek(key, OrderState.class);
    // One that another instance has expired meanwhile needs no turn at its items.
    if (order != null && order.timed()) {
      OrderCommand.loadWithLines(keys, key);
    }
  }

  @Override
  public boolean commutes() {
    return true;
  }

  @Override
  protected void perform(Txn txn) {
    OrderState order = txn.get(key, OrderState.class);
    if (order != null) {
      ifDue(txn, key.path(), order);
    }
  }

  /** Expires an order if it is due, and returns it as it then stands. */
  @CanIgnoreReturnValue
  static OrderState ifDue(Txn txn, String id, OrderState order) {
    if (order.due() > txn.now()) {
      return order;
    }
    order.settleNotes(txn, id);
    OrderChange change = new OrderChange(txn, id, order.buyer(), OrderStep.Type.EXPIRE);
    Taking.releaseAll(change, order);
    OrderState expired = order.expired();
    change.finish(order, expired);
    return expired;
  }
}
