package dev.dibs.internal.orders;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.Code;
import dev.dibs.Done;
import dev.dibs.Order;
import dev.dibs.internal.Json;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.rules.Command;
import dev.dibs.internal.rules.IfMatch;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.Claim;
import dev.dibs.internal.supply.Want;
import dev.dibs.store.Key;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the commands on one order share. */
abstract class OrderCommand implements Command<Order> {
  final String id;
  final Key key;
  final IfMatch ifMatch;

  OrderCommand(String id, IfMatch ifMatch) {
    this.id = Check.name("id", id);
    this.key = OrderState.key(this.id);
    this.ifMatch = ifMatch;
  }

  @Override
  public final Order restore(JsonNode view) {
    return Json.read(view, Order.class);
  }

  /** A receipt says only that there was a buyer, so that forgetting one need not find it. */
  @Override
  public final Order replay(JsonNode view, Txn txn) {
    if (view.hasNonNull("buyer")) {
      OrderState order = txn.get(key, OrderState.class);
      ((ObjectNode) view).put("buyer", order == null ? null : order.buyer());
    }
    return restore(view);
  }

  @Override
  public List<?> meaning() {
    return List.of(id, ifMatch);
  }

  @Override
  public List<?> parts() {
    return List.of("id", "ifMatch");
  }

  /** Names the order at a key and all that its lines have taken from, and returns it if loaded. */
  @CanIgnoreReturnValue
  static @Nullable OrderState loadWithLines(Keys keys, Key key) {
    OrderState order = keys.peek(key, OrderState.class);
    if (order != null) {
      boolean waits = order.state() == Order.State.WAITING;
      if (waits) {
        Waiting.things(order).forEach(keys::need);
      }
      for (Claim line : order.lines()) {
        if (!waits) {
          line.detail().load(keys, line);
        }
        if (line.allowance() != null && order.buyer() != null) {
          keys.need(Allowance.key(order.buyer(), line.allowance()));
        }
      }
      order.loadNotes(keys, key.path());
    }
    return order;
  }

  /** Returns the order, provided that it exists and has the caller's tag. */
  final OrderState current(Txn txn) {
    OrderState order = txn.require(key, OrderState.class);
    requireTag(order);
    return order;
  }

  /** An expired hold also goes by its last tag as a live one, as it did until it was swept. */
  final void requireTag(OrderState order) {
    if (ifMatch.present()) {
      String asHeld = order.etagWhileHeld();
      boolean expired = order.state() == Order.State.EXPIRED;
      ifMatch.require(expired && ifMatch.names(asHeld) ? asHeld : order.etag());
    }
  }

  /** Returns the order, provided that it is a live hold. */
  final OrderState liveHold(Txn txn) {
    OrderState order = current(txn);
    Order.State state = order.stateIn(txn);
    if (state != Order.State.HELD) {
      throw already(state);
    }
    return order;
  }

  /** Refuses to take again for an order that never had anything. */
  final void requireWasHeld(OrderState expired) {
    if (expired.ticket() > 0) {
      throw new Refusal(
          Code.HOLD_EXPIRED, key + " expired while waiting, so it has nothing to retake");
    }
  }

  /** Refuses unless the order is confirmed. */
  final void requireConfirmed(Txn txn, OrderState order) {
    Order.State state = order.stateAt(txn.now());
    if (state == Order.State.EXPIRED) {
      throw new Refusal(Code.ORDER_NOT_CONFIRMED, key + " expired without being confirmed");
    }
    if (state != Order.State.CONFIRMED) {
      throw already(state);
    }
  }

  /** Answers a repeat. Inside a transaction it is refused, so that the rest does not run twice. */
  final Done<Order> repeated(Txn txn, OrderState order) {
    if (txn.nested()) {
      throw already(order.state());
    }
    return Done.unchanged(order.view(id, txn));
  }

  /** Refuses because the order is in this state. */
  final Refusal already(Order.State state) {
    return switch (state) {
      case WAITING -> new Refusal(Code.ORDER_WAITING, key + " is waiting, and has nothing yet");
      case HELD -> new Refusal(Code.ORDER_NOT_CONFIRMED, key + " is only held");
      case CONFIRMED -> new Refusal(Code.ORDER_CONFIRMED, key + " is confirmed");
      case CANCELLED -> new Refusal(Code.ORDER_CANCELLED, key + " is cancelled");
      case EXPIRED -> new Refusal(Code.HOLD_EXPIRED, "the hold of " + key + " has expired");
    };
  }

  /** Returns the line that a want is about, provided that it covers the want. */
  final Claim lineFor(List<Claim> lines, Want want) {
    int index = Wants.indexIn(lines, want);
    if (index < 0 || !lines.get(index).held().covers(want)) {
      throw new Refusal(Code.EXCEEDS_ORDER, key + " does not have that much of " + want.key());
    }
    return lines.get(index);
  }
}
