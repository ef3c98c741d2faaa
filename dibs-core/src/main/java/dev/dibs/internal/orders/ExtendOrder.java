package dev.dibs.internal.orders;

import dev.dibs.Done;
import dev.dibs.Order;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.rules.IfMatch;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.Claim;
import dev.dibs.internal.supply.Offer;
import dev.dibs.internal.supply.OrderStep;
import java.time.Duration;
import java.util.List;

/** Moves the deadline of a live hold. It can be put off only while all its lines are on sale. */
public final class ExtendOrder extends OrderCommand {
  private final long hold;

  public ExtendOrder(String id, IfMatch ifMatch, Duration hold) {
    super(id, ifMatch);
    this.hold = Check.millis("hold", hold);
  }

  @Override
  public void load(Keys keys) {
    OrderState order = keys.peek(key, OrderState.class);
    if (order != null) {
      order.lines().forEach(line -> keys.need(line.key()));
    }
  }

  @Override
  public Done<Order> decide(Txn txn) {
    OrderState order = liveHold(txn);
    OrderState extended = moved(txn, order, hold).next(Order.State.HELD);
    if (extended.until() == order.until()) {
      return Done.unchanged(order.view(id, txn));
    }

    OrderChange change = new OrderChange(txn, id, order.buyer(), OrderStep.Type.AMEND);
    return Done.changed(change.finish("order.extended", 0, extended));
  }

  /** Returns the same version of a hold, ending so long from now. */
  static OrderState moved(Txn txn, OrderState order, long hold) {
    OrderState moved = order.endingAt(txn.now() + hold);
    if (moved.until() > order.until()) {
      for (Claim line : order.lines()) {
        txn.require(line.key(), Offer.class).terms().requireOnSale(txn, line.name());
      }
    }
    return moved;
  }

  @Override
  public boolean commutes() {
    return true;
  }

  @Override
  public String name() {
    return "extendOrder";
  }

  @Override
  public List<?> meaning() {
    return List.of(id, ifMatch, hold);
  }

  @Override
  public List<?> parts() {
    return List.of("id", "ifMatch", "hold");
  }
}
