package dev.dibs.internal.orders;

import dev.dibs.Code;
import dev.dibs.Done;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.notes.Note;
import dev.dibs.internal.rules.IfMatch;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.Claim;
import dev.dibs.internal.supply.OrderStep;
import dev.dibs.internal.supply.Want;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Places an order: a purchase, or a hold. */
public final class PlaceOrder extends OrderCommand {
  private static final long DEFAULT_MAX_HOLD = Duration.ofHours(24).toMillis();

  private final @Nullable String buyer;
  private final List<Want> wants;
  private final long hold;
  private final long maxHold;

  public PlaceOrder(NewOrder order, IfMatch ifMatch) {
    super(order.id(), ifMatch);
    this.buyer = Check.optionalName("buyer", order.buyer());
    this.wants = Wants.of(order.lines());
    this.hold = order.hold() == null ? 0 : Check.millis("hold", order.hold());
    if (order.maxHold() == null) {
      this.maxHold = hold == 0 ? 0 : Math.max(hold, DEFAULT_MAX_HOLD);
    } else {
      this.maxHold = Check.millis("maxHold", order.maxHold());
      if (hold == 0 || hold > maxHold) {
        throw Refusal.invalid("maxHold", "needs a hold that is no longer than it");
      }
    }
  }

  @Override
  public void load(Keys keys) {
    keys.expectAbsent(key);
    for (Want want : wants) {
      Wants.load(keys, want, buyer);
      if (keys.joined()) {
        keys.expectAbsent(Note.key(want.key(), id, false));
      }
    }
  }

  @Override
  public Done<Order> decide(Txn txn) {
    OrderState existing = txn.get(key, OrderState.class);
    if (existing != null) {
      requireTag(existing);
      return replay(txn, existing);
    }
    OrderChange change =
        new OrderChange(txn, id, buyer, hold == 0 ? OrderStep.Type.PURCHASE : OrderStep.Type.HOLD);
    Allocation allocation = Allocation.of(txn, wants, null);
    List<Claim> claims = Taking.reshape(change, List.of(), allocation);
    long now = txn.now();
    OrderState order =
        new OrderState(
            hold == 0 ? Order.State.CONFIRMED : Order.State.HELD,
            1,
            txn.writer(),
            now,
            buyer,
            claims,
            allocation.shares(),
            hold == 0 ? null : new OrderState.Hold(hold, maxHold, now + hold),
            allocation.shares() == null
                ? null
                : OrderState.fingerprint(buyer, wants, hold, maxHold),
            change.noted());
    Taking.admit(txn, id, order);
    return Done.created(change.finish("order.placed", 0, order));
  }

  private Done<Order> replay(Txn txn, OrderState order) {
    if (txn.nested()) {
      throw new Refusal(Code.ALREADY_EXISTS, key + " exists already");
    }
    if (!order.placedAs().equals(OrderState.fingerprint(buyer, wants, hold, maxHold))) {
      throw new Refusal(
          Code.KEY_REUSED,
          "the id '%s' was used for an order that differs in: %s"
              .formatted(id, String.join(", ", differences(order))));
    }
    Order.State state = order.stateAt(txn.now());
    if (state == Order.State.CANCELLED || state == Order.State.EXPIRED) {
      throw already(state);
    }
    return new Done<>(order.view(id, txn.now()), Done.Effect.NONE, true);
  }

  /** An order that was amended knows its first lines only by its fingerprint. */
  private List<String> differences(OrderState order) {
    OrderState.Hold terms = order.hold() == null ? new OrderState.Hold(0, 0, 0) : order.hold();
    List<String> parts = new ArrayList<>();
    if (!Objects.equals(buyer, order.buyer())) {
      parts.add("buyer");
    }
    if (!order
        .placedAs()
        .equals(OrderState.fingerprint(order.buyer(), wants, terms.millis(), terms.maxMillis()))) {
      parts.add("lines");
    }
    if (hold != terms.millis()) {
      parts.add("hold");
    } else if (maxHold != terms.maxMillis()) {
      parts.add("longest hold");
    }
    return parts;
  }

  @Override
  public boolean commutes() {
    return true;
  }

  @Override
  public String name() {
    return "placeOrder";
  }

  @Override
  public List<?> meaning() {
    return Arrays.asList(id, buyer, Wants.meaning(wants), hold, maxHold);
  }

  @Override
  public List<?> parts() {
    return List.of("id", "buyer", "lines", "hold", "longest hold");
  }

  @Override
  public int weight() {
    return 60 + Wants.weight(wants);
  }
}
