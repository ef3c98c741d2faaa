package dev.dibs.internal.orders;

import dev.dibs.Code;
import dev.dibs.Done;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Limits;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.notes.Note;
import dev.dibs.internal.rules.Command;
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
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Places an order: a purchase, a hold, or a wait for one. */
public final class PlaceOrder extends OrderCommand {
  private static final long DEFAULT_MAX_HOLD = Duration.ofHours(24).toMillis();

  private final @Nullable String buyer;
  private final List<Want> wants;
  private final long hold;
  private final @Nullable Long holdUntil;

  /** With {@code holdUntil} the default depends on the time, and this is 0 for it. */
  private final long maxHold;

  private final @Nullable Map<String, String> metadata;
  private final boolean whole;
  private final long wait;

  public PlaceOrder(NewOrder order, IfMatch ifMatch) {
    super(order.id(), ifMatch);
    this.buyer = Check.optionalName("buyer", order.buyer());
    this.wants = Wants.of(order.lines());
    this.hold = order.hold() == null ? 0 : Check.millis("hold", order.hold());
    this.holdUntil = order.holdUntil() == null ? null : Check.time("holdUntil", order.holdUntil());
    this.metadata = Metadata.of(order.metadata());
    this.whole = Objects.equals(order.split(), false);
    this.wait = order.waitSeconds() == null ? 0 : checkedWait(order.waitSeconds());
    if (holdUntil != null && hold != 0) {
      throw Refusal.invalid("holdUntil", "must not be given together with the hold's length");
    }
    if (order.maxHold() == null) {
      this.maxHold = hold == 0 ? 0 : Math.max(hold, DEFAULT_MAX_HOLD);
    } else {
      this.maxHold = Check.millis("maxHold", order.maxHold());
      if ((hold == 0 && holdUntil == null) || hold > maxHold) {
        throw Refusal.invalid("maxHold", "needs a hold that is no longer than it");
      }
    }
  }

  private long checkedWait(Duration time) {
    if (time.compareTo(Limits.LONGEST_WAIT) > 0) {
      throw Refusal.invalid("wait", "must be at most a year");
    }
    if (hold == 0) {
      throw Refusal.invalid("wait", "needs the length of the hold that will be offered");
    }
    if (wants.size() > 1) {
      throw Refusal.invalid("wait", "is for an order of one line");
    }
    return Check.millis("wait", time);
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
    OrderState.Hold terms = holdFrom(txn.now());
    OrderChange change =
        new OrderChange(
            txn, id, buyer, terms == null ? OrderStep.Type.PURCHASE : OrderStep.Type.HOLD);
    Allocation allocation = Allocation.of(txn, wants, null, !whole);
    Taking.check(change, List.of(), allocation);
    long now = txn.now();
    OrderState order;
    if (wait > 0 && change.isShort()) {
      List<Claim> wishes = Taking.wish(change, allocation);
      long ticket = Waiting.join(txn, id, allocation.wants(), whole);
      OrderState.Hold waiting = new OrderState.Hold(hold, maxHold, now + wait, ticket);
      order = placed(change, Order.State.WAITING, wishes, allocation, waiting);
      Waiting.admit(txn, id, order);
    } else {
      Order.State state = terms == null ? Order.State.CONFIRMED : Order.State.HELD;
      order = placed(change, state, Taking.take(change, List.of(), allocation), allocation, terms);
      Taking.admit(txn, id, order);
    }
    return Done.created(change.finish("order.placed", 0, order));
  }

  private OrderState placed(
      OrderChange change,
      Order.State state,
      List<Claim> claims,
      Allocation allocation,
      OrderState.@Nullable Hold terms) {
    boolean linesShowIt = allocation.shares() == null && holdUntil == null && wait == 0;
    return new OrderState(
        state,
        1,
        change.txn().writer(),
        change.txn().now(),
        buyer,
        claims,
        allocation.shares(),
        terms,
        linesShowIt ? null : fingerprint(),
        change.noted(),
        metadata,
        whole);
  }

  private OrderState.@Nullable Hold holdFrom(long now) {
    if (holdUntil == null) {
      return hold == 0 ? null : new OrderState.Hold(hold, maxHold, now + hold);
    }
    long millis = holdUntil - now;
    if (millis <= 0 || millis > Limits.LONGEST.toMillis()) {
      throw Refusal.invalid("holdUntil", "must be in the future, and at most 100 years ahead");
    }
    if (maxHold != 0 && millis > maxHold) {
      throw Refusal.invalid("maxHold", "needs a hold that is no longer than it");
    }
    return new OrderState.Hold(
        millis, maxHold != 0 ? maxHold : Math.max(millis, DEFAULT_MAX_HOLD), holdUntil);
  }

  private String fingerprint() {
    return OrderState.fingerprint(buyer, wants, hold, maxHold, metadata, holdUntil, whole, wait);
  }

  private Done<Order> replay(Txn txn, OrderState order) {
    if (txn.nested()) {
      throw new Refusal(Code.ALREADY_EXISTS, key + " exists already");
    }
    if (!order.placedAs().equals(fingerprint())) {
      throw new Refusal(
          Code.KEY_REUSED,
          "the id '%s' was used for an order that differs in: %s"
              .formatted(id, String.join(", ", differences(order))));
    }
    Order.State state = order.stateAt(txn.now());
    if (state == Order.State.CANCELLED || state == Order.State.EXPIRED) {
      throw already(state);
    }
    return new Done<>(order.view(id, txn), Done.Effect.NONE, true);
  }

  /**
   * Only the fingerprint knows an order's first lines and buyer, and the time it was held until.
   */
  private List<String> differences(OrderState order) {
    OrderState.Hold terms = order.hold() == null ? new OrderState.Hold(0, 0, 0) : order.hold();
    List<String> parts = new ArrayList<>();
    boolean sameLines = hasLines(order, order.buyer(), terms);
    boolean sameLinesAsGuest = hasLines(order, null, terms);
    if (!Objects.equals(buyer, sameLinesAsGuest ? null : order.buyer())) {
      parts.add("buyer");
    }
    if (!Objects.equals(metadata, order.metadata())) {
      parts.add("metadata");
    }
    if (whole != order.whole()) {
      parts.add("split");
    }
    if (holdUntil != null) {
      return parts.isEmpty() ? List.of("lines or hold") : parts;
    }
    if (wait > 0 || order.ticket() > 0) {
      return parts.isEmpty() ? List.of("lines, hold or wait") : parts;
    }
    if (!sameLines && !sameLinesAsGuest) {
      parts.add("lines");
    }
    if (hold != terms.millis()) {
      parts.add("hold");
    } else if (maxHold != terms.maxMillis()) {
      parts.add("longest hold");
    }
    return parts;
  }

  private boolean hasLines(OrderState order, @Nullable String firstBuyer, OrderState.Hold terms) {
    return order
        .placedAs()
        .equals(
            OrderState.fingerprint(
                firstBuyer,
                wants,
                terms.millis(),
                terms.maxMillis(),
                order.metadata(),
                null,
                order.whole(),
                0));
  }

  @Override
  public boolean commutes() {
    return wait == 0 && Wants.commute(wants);
  }

  @Override
  public boolean clashes() {
    return Wants.clash(wants);
  }

  @Override
  public String name() {
    return "placeOrder";
  }

  @Override
  public List<?> meaning() {
    return Command.withOptions(
        Arrays.asList(id, buyer, Wants.meaning(wants), hold, maxHold),
        metadata,
        holdUntil,
        whole ? true : null,
        wait == 0 ? null : wait);
  }

  @Override
  public List<?> parts() {
    return namesOfMeaning(
        "id", "buyer", "lines", "hold", "longest hold", "metadata", "holdUntil", "split", "wait");
  }

  @Override
  public int weight() {
    return 60 + Wants.weight(wants) + Metadata.weight(metadata);
  }
}
