package dev.dibs.internal.orders;

import dev.dibs.Code;
import dev.dibs.Done;
import dev.dibs.Line;
import dev.dibs.Order;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.notes.Note;
import dev.dibs.internal.pools.UnitState;
import dev.dibs.internal.rules.IfMatch;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.stock.ItemState;
import dev.dibs.internal.stock.Movement;
import dev.dibs.store.Key;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Buys what a hold has, or a part of it. */
public final class ConfirmOrder extends OrderCommand {
  private final @Nullable List<Want> keep;
  private final boolean retake;

  public ConfirmOrder(String id, IfMatch ifMatch, @Nullable List<Line> keep, boolean retake) {
    super(id, ifMatch);
    this.keep = keep == null ? null : Want.of(keep);
    this.retake = retake;
  }

  @Override
  public void load(Keys keys) {
    OrderState order = keys.peek(key, OrderState.class);
    if (order == null || order.state() == Order.State.CONFIRMED) {
      return;
    }
    if (!keepsAll(order) || (retake && order.state() == Order.State.EXPIRED)) {
      loadWithLines(keys, key);
      return;
    }
    for (OrderLine line : order.lines()) {
      if (line.units() == null && keys.joined()) {
        keys.expectAbsent(Note.key(line.key(), id, true));
      } else if (line.units() == null) {
        keys.need(line.key());
      }
    }
    if (!keys.joined()) {
      order.loadNotes(keys, id);
    }
  }

  @Override
  public Done<Order> decide(Txn txn) {
    OrderState order = current(txn);
    Order.State state = order.stateIn(txn);
    if (state == Order.State.CONFIRMED && keepsAll(order)) {
      return repeated(txn, order);
    }
    if (state == Order.State.EXPIRED && retake) {
      return Done.changed(retake(txn, ExpireOrder.ifDue(txn, id, order)));
    }
    if (state != Order.State.HELD) {
      throw already(state);
    }
    OrderChange change = new OrderChange(txn, id, Movement.Type.CONFIRMED);
    if (!txn.joined() || !keepsAll(order)) {
      order.settleNotes(txn, id);
    }
    if (keepsAll(order)) {
      return Done.changed(change.finish(order, confirmAll(change, order)));
    }
    List<OrderLine> lines = Taking.reshape(change, order.buyer(), order.lines(), kept(order), true);
    return Done.changed(change.finish(order, order.reshaped(Order.State.CONFIRMED, lines)));
  }

  private boolean keepsAll(OrderState order) {
    if (keep == null) {
      return true;
    }
    return keep.size() == order.lines().size()
        && keep.stream()
            .allMatch(want -> order.lines().stream().anyMatch(line -> isAllOf(line, want)));
  }

  private static boolean isAllOf(OrderLine line, Want want) {
    return line.key().equals(want.key())
        && line.quantity() == want.quantity()
        && Set.copyOf(line.unitNames()).containsAll(want.named());
  }

  /** Changes nothing that is available, so inside a caller's transaction it locks no item. */
  private OrderState confirmAll(OrderChange change, OrderState order) {
    Txn txn = change.txn();
    boolean noted = false;
    for (OrderLine line : order.lines()) {
      long units = line.quantity();
      if (line.units() != null) {
        change.reportUnits(line.name(), List.of(), List.of(), line.unitNames());
      } else if (txn.joined()) {
        noted = true;
        change.confirmByNote(line.key(), units);
      } else {
        Key item = line.key();
        change.moveItem(item, ItemState.roughly(txn, item), 0, -units, units, units);
      }
    }
    return noted ? order.confirmedByNote() : order.next(Order.State.CONFIRMED, order.lines());
  }

  /** Returns what to buy, with every pool unit named as one that the hold had. */
  private List<Want> kept(OrderState order) {
    if (keep == null) {
      return order.lines().stream().map(OrderLine::asHeld).toList();
    }
    return keep.stream().map(want -> want.namedFrom(lineFor(order, want).unitNames())).toList();
  }

  private Order retake(Txn txn, OrderState expired) {
    List<Want> asked =
        keep != null ? keep : expired.lines().stream().map(OrderLine::asPlaced).toList();
    List<Want> wants =
        asked.stream().map(want -> again(txn, want, lineFor(expired, want))).toList();
    OrderChange change = new OrderChange(txn, id, Movement.Type.CONFIRMED);
    List<OrderLine> lines;
    try {
      lines = Taking.reshape(change, expired.buyer(), List.of(), wants, true);
    } catch (Refusal gone) {
      throw new Refusal(
          Code.HOLD_EXPIRED,
          "the hold of " + key + " has expired and cannot be retaken: " + gone.getMessage());
    }
    OrderState order = expired.reshaped(Order.State.CONFIRMED, lines);
    Taking.admit(txn, id, order);
    return change.finish(expired, order);
  }

  /**
   * Returns what to take for a line of an expired hold: the units that it had where they are still
   * free, and any others in place of those that Dibs had picked.
   */
  private static Want again(Txn txn, Want want, OrderLine line) {
    Set<String> chosen = Set.copyOf(line.asPlaced().named());
    Set<String> asked = Set.copyOf(want.named());
    List<String> names = new ArrayList<>(want.named());
    List<String> chosenAndGone = new ArrayList<>();
    long replaceable = 0;
    for (String unit : line.unitNames()) {
      if (asked.contains(unit) || names.size() == want.quantity()) {
        continue;
      }
      if (UnitState.FREE.equals(txn.get(UnitState.key(line.name(), unit), UnitState.class))) {
        names.add(unit);
      } else if (chosen.contains(unit)) {
        chosenAndGone.add(unit);
      } else {
        replaceable++;
      }
    }
    // Asking for what cannot be replaced makes the refusal name it.
    long missing = Math.max(0, want.quantity() - names.size() - replaceable);
    chosenAndGone.stream().limit(missing).forEach(names::add);
    return new Want(want.key(), want.quantity(), names);
  }

  @Override
  public boolean commutes() {
    return true;
  }

  @Override
  public String name() {
    return "confirmOrder";
  }

  @Override
  public int weight() {
    return 100 + (keep == null ? 0 : Want.weight(keep));
  }

  @Override
  public List<?> meaning() {
    return List.of(id, ifMatch, keep == null ? List.of() : Want.meaning(keep), retake);
  }

  @Override
  public List<?> parts() {
    return List.of("id", "ifMatch", "lines", "retake");
  }
}
