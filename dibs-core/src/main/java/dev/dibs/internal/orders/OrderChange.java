package dev.dibs.internal.orders;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.Event;
import dev.dibs.Order;
import dev.dibs.internal.JsonWritten;
import dev.dibs.internal.notes.Note;
import dev.dibs.internal.notes.Notes;
import dev.dibs.internal.pools.PoolState;
import dev.dibs.internal.rules.Fact;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.stock.ItemState;
import dev.dibs.internal.stock.Margins;
import dev.dibs.internal.stock.Movement;
import dev.dibs.internal.stock.StockChange;
import dev.dibs.store.Key;
import java.util.ArrayList;
import java.util.List;

/** One step in an order's life: moves stock, then writes the order with the event that tells it. */
final class OrderChange {
  private final Txn txn;
  private final String id;
  private final Movement.Type type;
  private final List<JsonWritten> movements = new ArrayList<>(2);
  private final List<StockChange> stockChanges = new ArrayList<>(2);

  OrderChange(Txn txn, String id, Movement.Type type) {
    this.txn = txn;
    this.id = id;
    this.type = type;
  }

  Txn txn() {
    return txn;
  }

  String id() {
    return id;
  }

  /** Moves an item's totals, if any of them moves. */
  void moveItem(Key key, ItemState item, long onHand, long held, long committed, long sold) {
    if ((onHand | held | committed | sold) == 0) {
      return;
    }
    if (reserves()) {
      Margins.reserve(txn, key, item, held + committed);
      Notes.leave(txn, key, id, placing(held == 0), held + committed);
    } else {
      ItemState from = onHand > held + committed ? Margins.beforeRelease(txn, key, item) : item;
      Movement movement = new Movement(type, id, onHand, held, committed, sold, null);
      stockChanges.add(StockChange.apply(txn, key, from, movement));
    }
    movements.add(new OrderEvent.ItemMovement(key.path(), onHand, held, committed, sold));
  }

  /** Moves the count of a pool's free units. */
  void movePool(Key key, PoolState pool, long toAvailable, boolean buying) {
    if (reserves()) {
      txn.reserve(key, pool.withReserved(pool.reserved() - toAvailable));
      Notes.leave(txn, key, id, placing(buying), -toAvailable);
    } else {
      txn.put(key, pool.moved(txn, 0, toAvailable));
    }
  }

  /** Tells whether the step leaves notes for what it takes, in place of moving any total. */
  boolean reserves() {
    return type == Movement.Type.PLACED && txn.reserving();
  }

  private static Note.Step placing(boolean buying) {
    return buying ? Note.Step.PURCHASE : Note.Step.HOLD;
  }

  /** Confirms all that is held of an item by a note, which will carry that to the item later. */
  void confirmByNote(Key key, long units) {
    Notes.leave(txn, key, id, Note.Step.CONFIRMATION, units);
    movements.add(new OrderEvent.ItemMovement(key.path(), 0, -units, units, units));
  }

  /** Reports units that were taken from a pool, freed, or bought, shipped or written off. */
  void reportUnits(String pool, List<String> taken, List<String> freed, List<String> used) {
    if (taken.size() + freed.size() + used.size() > 0) {
      movements.add(new OrderEvent.PoolMovement(pool, taken, freed, used));
    }
  }

  /** Writes the order and emits the event of this step's type. */
  @CanIgnoreReturnValue
  Order finish(OrderState old, OrderState order) {
    return finish("order." + type.id(), old.weight(), order);
  }

  /** Writes the order and emits an event; {@code oldWeight} allows for lines that it gave up. */
  Order finish(String eventType, int oldWeight, OrderState next) {
    OrderState order = next.writtenIn(txn);
    txn.put(OrderState.key(id), order);
    Order view = order.view(id, txn.now());
    Event.Cause cause = type == Movement.Type.EXPIRED ? Event.Cause.EXPIRY : Event.Cause.CALLER;
    OrderEvent details = new OrderEvent(order.state(), order.buyer(), view.expiresAt(), movements);
    txn.emit(new Fact(eventType, id, order.version(), cause, details, oldWeight + order.weight()));
    for (StockChange change : stockChanges) {
      change.announceThresholds(txn, cause);
    }
    return view;
  }
}
