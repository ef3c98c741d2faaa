package dev.dibs.internal.orders;

import dev.dibs.Done;
import dev.dibs.Line;
import dev.dibs.Order;
import dev.dibs.internal.rules.IfMatch;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.stock.Movement;
import java.util.List;

/** Replaces the lines of a live hold. */
public final class AmendOrder extends OrderCommand {
  private final List<Want> wants;

  public AmendOrder(String id, IfMatch ifMatch, List<Line> lines) {
    super(id, ifMatch);
    this.wants = Want.of(lines);
  }

  @Override
  public void load(Keys keys) {
    OrderState order = loadWithLines(keys, key);
    if (order != null) {
      for (Want want : wants) {
        want.load(keys, order.buyer());
      }
    }
  }

  @Override
  public Done<Order> decide(Txn txn) {
    OrderState order = liveHold(txn);
    order.settleNotes(txn, id);
    OrderChange change = new OrderChange(txn, id, Movement.Type.AMENDED);
    List<OrderLine> lines = Taking.reshape(change, order.buyer(), order.lines(), wants, false);
    OrderState amended = order.reshaped(Order.State.HELD, lines);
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
    return List.of(id, ifMatch, Want.meaning(wants));
  }

  @Override
  public List<?> parts() {
    return List.of("id", "ifMatch", "lines");
  }

  @Override
  public int weight() {
    return 60 + Want.weight(wants);
  }
}
