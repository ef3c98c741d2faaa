package dev.dibs.internal.orders;

import dev.dibs.Code;
import dev.dibs.Done;
import dev.dibs.Line;
import dev.dibs.Order;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.rules.IfMatch;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.Claim;
import dev.dibs.internal.supply.OrderStep;
import dev.dibs.internal.supply.Want;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Buys what a hold has, or a part of it. */
public final class ConfirmOrder extends OrderCommand {
  private final @Nullable List<Want> keep;
  private final boolean retake;

  public ConfirmOrder(String id, IfMatch ifMatch, @Nullable List<Line> keep, boolean retake) {
    super(id, ifMatch);
    this.keep = keep == null ? null : Wants.of(keep);
    this.retake = retake;
  }

  @Override
  public void load(Keys keys) {
    OrderState order = keys.peek(key, OrderState.class);
    if (order == null || order.state() == Order.State.CONFIRMED || order.ticket() > 0) {
      return;
    }
    if (!keepsAll(order) || (retake && order.state() == Order.State.EXPIRED)) {
      loadWithLines(keys, key);
      return;
    }
    for (Claim line : order.lines()) {
      line.supply().loadConfirmation(keys, id, line);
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
    boolean open = state == Order.State.HELD || (state == Order.State.EXPIRED && retake);
    if (open && order.lines().isEmpty()) {
      throw new Refusal(Code.EXCEEDS_ORDER, key + " is empty, so there is nothing to buy");
    }
    if (state == Order.State.EXPIRED && retake) {
      return Done.changed(retake(txn, ExpireOrder.ifDue(txn, id, order)));
    }
    if (state != Order.State.HELD) {
      throw already(state);
    }
    OrderChange change = new OrderChange(txn, id, order.buyer(), OrderStep.Type.CONFIRM);
    if (!txn.joined() || !keepsAll(order)) {
      order.settleNotes(txn, id);
    }
    OrderState confirmed =
        keep == null || keepsAll(order)
            ? confirmAll(change, order)
            : confirmPart(change, order, keep);
    return Done.changed(change.finish(order, confirmed));
  }

  private boolean keepsAll(OrderState order) {
    if (keep == null) {
      return true;
    }
    List<Claim> lines = order.asked();
    return keep.size() == lines.size()
        && keep.stream().allMatch(want -> lines.stream().anyMatch(line -> isAllOf(line, want)));
  }

  private static boolean isAllOf(Claim line, Want want) {
    return line.answers(want) && line.quantity() == want.quantity() && line.held().covers(want);
  }

  /** Changes nothing that is available, so inside a caller's transaction it locks nothing. */
  private static OrderState confirmAll(OrderChange change, OrderState order) {
    for (Claim claim : order.lines()) {
      claim.supply().confirm(change, claim);
    }
    return change.noted() ? order.confirmedByNote() : order.next(Order.State.CONFIRMED);
  }

  private OrderState confirmPart(OrderChange change, OrderState order, List<Want> part) {
    List<Claim> lines = order.asked();
    List<Want> wants = part.stream().map(want -> want.within(lineFor(lines, want).held())).toList();
    Allocation allocation = Allocation.of(change.txn(), wants, order, !order.whole());
    List<Claim> claims = Taking.reshape(change, order.lines(), allocation);
    return order.reshaped(Order.State.CONFIRMED, claims, allocation.shares());
  }

  private Order retake(Txn txn, OrderState expired) {
    requireWasHeld(expired);
    List<Claim> lines = expired.asked();
    List<Want> asked = keep != null ? keep : lines.stream().map(Claim::asked).toList();
    List<Want> wants =
        asked.stream().map(want -> want.supply().again(txn, want, lineFor(lines, want))).toList();
    OrderChange change = new OrderChange(txn, id, expired.buyer(), OrderStep.Type.CONFIRM);
    OrderState order;
    try {
      Allocation allocation = Allocation.of(txn, wants, null, !expired.whole());
      List<Claim> claims = Taking.reshape(change, List.of(), allocation);
      order = expired.reshaped(Order.State.CONFIRMED, claims, allocation.shares());
    } catch (Refusal gone) {
      throw new Refusal(
          Code.HOLD_EXPIRED,
          "the hold of " + key + " has expired and cannot be retaken: " + gone.getMessage());
    }
    Taking.admit(txn, id, order);
    return change.finish(expired, order);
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
    return 100 + (keep == null ? 0 : Wants.weight(keep));
  }

  @Override
  public List<?> meaning() {
    return List.of(id, ifMatch, keep == null ? List.of() : Wants.meaning(keep), retake);
  }

  @Override
  public List<?> parts() {
    return List.of("id", "ifMatch", "lines", "retake");
  }
}
