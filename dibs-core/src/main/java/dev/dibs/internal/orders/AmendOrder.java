package dev.dibs.internal.orders;

import dev.dibs.Amendment;
import dev.dibs.Code;
import dev.dibs.Done;
import dev.dibs.Line;
import dev.dibs.Order;
import dev.dibs.internal.Json;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.rules.Command;
import dev.dibs.internal.rules.IfMatch;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.Claim;
import dev.dibs.internal.supply.OrderStep;
import dev.dibs.internal.supply.Want;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Changes the lines, the buyer or the deadline of a hold, which may have to take its units again.
 */
public final class AmendOrder extends OrderCommand {
  private final @Nullable List<Want> wants;
  private final @Nullable String buyer;
  private final boolean retake;
  private final @Nullable Long hold;

  public AmendOrder(String id, IfMatch ifMatch, Amendment changes) {
    super(id, ifMatch);
    List<Line> lines = changes.lines();
    this.wants = lines == null ? null : lines.isEmpty() ? List.of() : Wants.of(lines);
    this.buyer = Check.optionalName("buyer", changes.buyer());
    this.retake = Objects.equals(changes.retake(), true);
    this.hold = changes.hold() == null ? null : Check.millis("hold", changes.hold());
    if (wants == null && buyer == null && !retake && hold == null) {
      throw Refusal.invalid(
          "lines", "is required when nothing else changes; an empty list empties the cart");
    }
  }

  @Override
  public void load(Keys keys) {
    OrderState order = loadWithLines(keys, key);
    if (order != null) {
      for (Want want : wants != null ? wants : order.asked().stream().map(Claim::asked).toList()) {
        Wants.load(keys, want, buyer != null ? buyer : order.buyer());
      }
    }
  }

  @Override
  public Done<Order> decide(Txn txn) {
    OrderState order = current(txn);
    Order.State state = order.stateIn(txn);
    boolean lapsed = retake && state == Order.State.EXPIRED;
    if (state != Order.State.HELD && !lapsed) {
      throw already(state);
    }
    String owner = owner(order);
    OrderChange change = new OrderChange(txn, id, owner, OrderStep.Type.AMEND);
    OrderState amended =
        lapsed ? takeAgain(change, ExpireOrder.ifDue(txn, id, order)) : reshape(change, order);
    amended = amended.ownedBy(owner);
    Taking.admit(txn, id, amended);
    return Done.changed(change.finish(order, amended));
  }

  private @Nullable String owner(OrderState order) {
    if (buyer == null || buyer.equals(order.buyer())) {
      return order.buyer();
    }
    if (order.buyer() != null) {
      throw Refusal.invalid("buyer", "cannot change: " + key + " is another buyer's");
    }
    return buyer;
  }

  private OrderState reshape(OrderChange change, OrderState order) {
    Txn txn = change.txn();
    order.settleNotes(txn, id);
    List<Claim> claims = order.lines();
    List<Share> shares = order.shares();
    if (wants != null) {
      Allocation allocation = Allocation.of(txn, wants, order, !order.whole());
      claims = Taking.reshape(change, claims, allocation);
      shares = allocation.shares();
    }
    if (buyer != null && order.buyer() == null) {
      // A limit may have been set since the guest took these units.
      claims = claims.stream().map(claim -> Taking.underTodaysLimit(change, claim)).toList();
      change.requireWithinLimits();
    }
    OrderState amended = order.reshaped(Order.State.HELD, claims, shares);
    return hold == null ? amended : ExtendOrder.moved(txn, amended, hold);
  }

  private OrderState takeAgain(OrderChange change, OrderState expired) {
    Txn txn = change.txn();
    requireWasHeld(expired);
    long millis = hold != null ? hold : Objects.requireNonNull(expired.hold()).millis();
    OrderState cart = expired.endingAt(txn.now() + millis);
    if (txn.reached(cart.until())) {
      throw new Refusal(
          Code.HOLD_EXPIRED, "the hold of " + key + " has expired and is past its longest hold");
    }
    List<Want> again =
        wants != null
            ? wants
            : expired.asked().stream()
                .map(line -> line.supply().again(txn, line.asked(), line))
                .toList();
    Allocation allocation = Allocation.of(txn, again, null, !expired.whole());
    return cart.reshaped(
        Order.State.HELD, Taking.reshape(change, List.of(), allocation), allocation.shares());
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
    return Command.withOptions(
        Arrays.asList(id, ifMatch, wants == null ? null : Wants.meaning(wants)),
        buyer,
        retake ? true : null,
        hold);
  }

  @Override
  public List<?> parts() {
    return namesOfMeaning("id", "ifMatch", "lines", "buyer", "retake", "hold");
  }

  @Override
  public int weight() {
    return 60 + Json.weight(buyer) + (wants == null ? 0 : Wants.weight(wants));
  }
}
