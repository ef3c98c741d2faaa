package dev.dibs.internal.orders;

import dev.dibs.Done;
import dev.dibs.Order;
import dev.dibs.internal.rules.IfMatch;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Txn;

/** Reads an order. */
public final class GetOrder extends OrderCommand {
  public GetOrder(String id) {
    super(id, IfMatch.NONE);
  }

  @Override
  public void load(Keys keys) {
    OrderState order = keys.peek(key, OrderState.class);
    if (order != null && order.state() == Order.State.WAITING) {
      Waiting.loadAhead(keys, order);
    } else if (order != null && order.mayWait()) {
      order.lines().forEach(line -> line.detail().load(keys, line));
    }
  }

  @Override
  public Done<Order> decide(Txn txn) {
    return Done.unchanged(current(txn).view(id, txn));
  }

  @Override
  public Intent intent() {
    return Intent.READ;
  }

  @Override
  public String name() {
    return "getOrder";
  }
}
