package dev.dibs.internal.orders;

import dev.dibs.Code;
import dev.dibs.Done;
import dev.dibs.Line;
import dev.dibs.Order;
import dev.dibs.Reason;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.pools.PoolState;
import dev.dibs.internal.pools.UnitState;
import dev.dibs.internal.rules.IfMatch;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.stock.ItemState;
import dev.dibs.internal.stock.Movement;
import dev.dibs.store.Key;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Ships, refunds or takes back units of a confirmed order, never more than qualify. */
public final class FulfilOrder extends OrderCommand {

  /** What happens to the units. */
  public enum Step {
    SHIP("shipOrder", Movement.Type.SHIPPED),
    REFUND("refundOrder", Movement.Type.REFUNDED),
    /** A return whose units go back on sale. */
    RESTOCK("returnOrder", Movement.Type.RETURNED),
    /** A return whose units are gone. */
    WRITE_OFF("returnOrder", Movement.Type.RETURNED);

    private final String operation;
    private final Movement.Type type;

    Step(String operation, Movement.Type type) {
      this.operation = operation;
      this.type = type;
    }
  }

  private final Step step;
  private final @Nullable List<Want> wants;

  public FulfilOrder(String id, IfMatch ifMatch, Step step, @Nullable List<Line> lines) {
    super(id, ifMatch);
    this.step = step;
    this.wants = lines == null ? null : Want.of(lines);
    if (step != Step.SHIP
        && lines != null
        && lines.stream().anyMatch(Line.AnyOf.class::isInstance)) {
      throw Refusal.invalid("lines", "must name the pool units to give back");
    }
  }

  @Override
  public void load(Keys keys) {
    loadWithLines(keys, key);
  }

  @Override
  public Done<Order> decide(Txn txn) {
    OrderState order = current(txn);
    requirePaid(txn, order);
    order.settleNotes(txn, id);
    Map<Key, Want> portions = portions(order);
    requireOnShelf(txn, portions.values());
    OrderChange change = new OrderChange(txn, id, step.type);
    List<OrderLine> lines = new ArrayList<>();
    for (OrderLine line : order.lines()) {
      Want portion = portions.get(line.key());
      lines.add(portion == null ? line : apply(change, order, line, portion));
    }
    boolean refundedInFull = lines.stream().allMatch(line -> line.refunded() == line.quantity());
    Order.State state = refundedInFull ? Order.State.CANCELLED : Order.State.CONFIRMED;
    return Done.changed(change.finish(order, order.next(state, List.copyOf(lines))));
  }

  private void requirePaid(Txn txn, OrderState order) {
    Order.State state = order.stateAt(txn.now());
    if (state == Order.State.EXPIRED) {
      throw new Refusal(Code.ORDER_NOT_CONFIRMED, key + " expired without being confirmed");
    }
    // An order that was refunded in full was paid, and simply has nothing left.
    if (state != Order.State.CONFIRMED && order.lines().get(0).refunded() == 0) {
      throw already(state);
    }
  }

  /** Returns what to move of each line, with every pool unit named. */
  private Map<Key, Want> portions(OrderState order) {
    Map<Key, Want> portions = new LinkedHashMap<>();
    if (wants == null) {
      order.lines().stream()
          .map(this::qualifying)
          .filter(all -> all.quantity() > 0)
          .forEach(all -> portions.put(all.key(), all));
      if (portions.isEmpty()) {
        throw new Refusal(Code.EXCEEDS_ORDER, key + " has nothing left to be " + step.type.id());
      }
      return portions;
    }
    for (Want want : wants) {
      Want all = qualifying(lineFor(order, want));
      if (want.quantity() > all.quantity() || !Set.copyOf(all.named()).containsAll(want.named())) {
        throw new Refusal(
            Code.EXCEEDS_ORDER,
            "%s has %d of %s left to be %s%s"
                .formatted(
                    key,
                    all.quantity(),
                    want.key(),
                    step.type.id(),
                    want.ofPool() ? ": " + all.named() : ""));
      }
      portions.put(want.key(), want.namedFrom(all.named()));
    }
    return portions;
  }

  private Want qualifying(OrderLine line) {
    boolean isReturn = step.type == Movement.Type.RETURNED;
    long quantity =
        isReturn
            ? line.shipped() - line.returned()
            : line.quantity() - line.shipped() - line.refunded();
    OrderLine.Units units = line.units();
    if (units == null) {
      return new Want(line.key(), quantity, List.of());
    }
    Set<String> named = new LinkedHashSet<>(isReturn ? units.shipped() : units.all());
    (isReturn ? units.returned() : units.shipped()).forEach(named::remove);
    units.refunded().forEach(named::remove);
    return new Want(line.key(), quantity, List.copyOf(named));
  }

  /** Backordered or missing units cannot ship. */
  private void requireOnShelf(Txn txn, Collection<Want> portions) {
    List<Reason.Shortage> shortages = new ArrayList<>();
    for (Want portion : portions) {
      if (step == Step.SHIP && !portion.ofPool()) {
        long onHand = ItemState.require(txn, portion.key()).onHand();
        if (portion.quantity() > onHand) {
          shortages.add(
              new Reason.Shortage(portion.key().path(), null, portion.quantity(), onHand));
        }
      }
    }
    if (!shortages.isEmpty()) {
      throw new Refusal(new Reason.OutOfStock(shortages));
    }
  }

  private OrderLine apply(OrderChange change, OrderState order, OrderLine line, Want portion) {
    if (portion.ofPool()) {
      moveUnits(change, portion);
    } else {
      moveItem(change, line, portion.quantity());
    }
    if (step != Step.SHIP) {
      line.releaseAllowance(change.txn(), order.buyer(), portion.quantity());
    }
    return line.after(step.type, portion);
  }

  private void moveItem(OrderChange change, OrderLine line, long units) {
    Key itemKey = line.key();
    ItemState item = change.txn().get(itemKey, ItemState.class);
    // Shipped units can outlive their item, and are nothing to a later item of the same sku.
    if (item == null || item.incarnation() != line.incarnation()) {
      return;
    }
    switch (step) {
      case SHIP -> change.moveItem(itemKey, item, -units, 0, -units, 0);
      case REFUND -> change.moveItem(itemKey, item, 0, 0, -units, -units);
      case RESTOCK -> change.moveItem(itemKey, item, units, 0, 0, -units);
      case WRITE_OFF -> change.moveItem(itemKey, item, 0, 0, 0, -units);
    }
  }

  private void moveUnits(OrderChange change, Want portion) {
    Txn txn = change.txn();
    String pool = portion.key().path();
    List<String> units = portion.named();
    if (step == Step.REFUND || step == Step.RESTOCK) {
      units.forEach(unit -> txn.put(UnitState.key(pool, unit), UnitState.FREE));
      txn.put(portion.key(), PoolState.require(txn, portion.key()).moved(txn, 0, units.size()));
      change.reportUnits(pool, List.of(), units, List.of());
      return;
    }
    if (step == Step.WRITE_OFF) {
      units.forEach(unit -> txn.delete(UnitState.key(pool, unit)));
      txn.put(portion.key(), PoolState.require(txn, portion.key()).moved(txn, -units.size(), 0));
    }
    change.reportUnits(pool, List.of(), List.of(), units);
  }

  @Override
  public boolean needsKey() {
    return true;
  }

  @Override
  public String name() {
    return step.operation;
  }

  @Override
  public int weight() {
    return 100 + (wants == null ? 0 : Want.weight(wants));
  }

  @Override
  public List<?> meaning() {
    return List.of(
        id, ifMatch, wants == null ? List.of() : Want.meaning(wants), step == Step.RESTOCK);
  }

  @Override
  public List<?> parts() {
    return List.of("id", "ifMatch", "lines", "restock");
  }
}
