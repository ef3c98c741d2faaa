package dev.dibs.internal.orders;

import dev.dibs.Done;
import dev.dibs.Order;
import dev.dibs.internal.rules.IfMatch;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.OrderStep;

/** Ends a hold or a wait. On one that has expired it only bars a retake. */
public final class CancelOrder extends OrderCommand {
  public CancelOrder(String id, IfMatch ifMatch) {
    super(id, ifMatch);
  }

  @Override
  public void load(Keys keys) {
    loadWithLines(keys, key);
  }

  @Override
  public Done<Order> decide(Txn txn) {
    OrderState order = ExpireOrder.ifDue(txn, id, current(txn));
    OrderState cancelled = order.next(Order.State.CANCELLED);
    return switch (order.state()) {
      case CONFIRMED -> throw already(order.state());
      case CANCELLED -> repeated(txn, order);
      case EXPIRED -> {
        txn.put(key, cancelled);
        yield Done.changed(cancelled.view(id, txn));
      }
      case HELD, WAITING -> {
        order.settleNotes(txn, id);
        OrderChange change = new OrderChange(txn, id, order.buyer(), OrderStep.Type.CANCEL);
        Taking.releaseAll(change, order);
        yield Done.changed(change.finish(order, cancelled));
      }
    };
  }

  @Override
  public boolean commutes() {
    return true;
  }

  @Override
  public String name() {
    return "cancelOrder";
  }
}
