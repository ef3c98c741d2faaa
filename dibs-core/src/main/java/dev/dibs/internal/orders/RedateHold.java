package dev.dibs.internal.orders;

import dev.dibs.internal.rules.Dated;
import dev.dibs.internal.rules.Redate;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.OrderStep;
import dev.dibs.store.Key;

/** Redates a hold and announces it, since the feed has told its deadline. */
final class RedateHold extends Redate {
  RedateHold(Key key) {
    super(key);
  }

  @Override
  protected void write(Txn txn, Dated redated) {
    OrderState order = (OrderState) redated;
    new OrderChange(txn, key.path(), order.buyer(), OrderStep.Type.EXPIRE)
        .finish("order.extended", 0, order);
  }
}
