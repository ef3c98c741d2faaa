package dev.dibs.internal.pools;

import com.fasterxml.jackson.databind.JsonNode;
import dev.dibs.Done;
import dev.dibs.Unit;
import dev.dibs.internal.Json;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.orders.OrderState;
import dev.dibs.internal.rules.Command;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Txn;
import dev.dibs.store.Key;
import java.util.List;

/** Reads a unit, and its order for whether it is held or sold. */
public final class GetUnit implements Command<Unit> {
  private final Key key;

  public GetUnit(String pool, String unit) {
    this.key = UnitState.key(Check.name("pool", pool), Check.name("unit", unit));
  }

  @Override
  public void load(Keys keys) {
    keys.need(PoolState.key(key.name()));
    UnitState unit = keys.peek(key, UnitState.class);
    if (unit != null) {
      unit = unit.resolved(key, row -> keys.peek(row, Row.class));
    }
    if (unit != null && unit.orderId() != null) {
      keys.need(OrderState.key(unit.orderId()));
    }
  }

  @Override
  public Done<Unit> decide(Txn txn) {
    PoolState pool = txn.get(PoolState.key(key.name()), PoolState.class);
    UnitState unit =
        Refusal.unlessFound(
                key, pool == null || pool.deleted() ? null : txn.get(key, UnitState.class))
            .resolved(key, row -> txn.get(row, Row.class));
    String orderId = unit.orderId();
    return Done.unchanged(
        unit.view(
            key, orderId == null ? null : txn.get(OrderState.key(orderId), OrderState.class)));
  }

  @Override
  public Intent intent() {
    return Intent.READ;
  }

  @Override
  public String name() {
    return "getUnit";
  }

  @Override
  public List<?> meaning() {
    return List.of(key.path());
  }

  @Override
  public Unit restore(JsonNode view) {
    return Json.read(view, Unit.class);
  }
}
