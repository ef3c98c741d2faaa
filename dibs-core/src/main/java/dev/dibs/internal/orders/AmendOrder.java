package dev.dibs.internal.orders;

import dev.dibs.Done;
import dev.dibs.Line;
import dev.dibs.Order;
import dev.dibs.internal.rules.IfMatch;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.Claim;
import dev.dibs.internal.supply.OrderStep;
import dev.dibs.internal.supply.Want;
import java.util.List;

/** Replaces the lines of a live hold. */
public final class AmendOrder extends OrderCommand {
  private final List<Want> wants;

  public AmendOrder(String id, IfMatch ifMatch, List<Line> lines) {
    super(id, ifMatch);
    this.wants = Wants.of(lines);
  }

  @Override
  public void load(Keys keys) {
    OrderState order = loadWithLines(keys, key);
    if (order != null) {
      for (Want want : wants) {
        Wants.load(keys, want, order.buyer());
      }
    }
  }

  @Override
  public Done<Order> decide(Txn txn) {
    OrderState order = liveHold(txn);
    order.settleNotes(txn, id);
    OrderChange change = new OrderChange(txn, id, order.buyer(), OrderStep.Type.AMEND);
    Allocation allocation = Allocation.of(txn, wants, order);
    List<Claim> claims = Taking.reshape(change, order.lines(), allocation);
    OrderState amended = order.reshaped(Order.State.HELD, claims, allocation.shares());
    Taking.admit(txn, id, amended);
    return Done.changed(change.finish(order, amended));
  }

  @Override
  public boolean commutes() {
    return true;
  }

  @Override
  public String name() {
    return "amendOrder";
  }

  @Override
  public List<?> meaning() {
    return List.of(id, ifMatch, Wants.meaning(wants));
  }

  @Override
  public List<?> parts() {
    return List.of("id", "ifMatch", "lines");
  }

  @Override
  public int weight() {
    return 60 + Wants.weight(wants);
  }
}
