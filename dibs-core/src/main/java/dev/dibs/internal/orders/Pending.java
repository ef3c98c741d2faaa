package dev.dibs.internal.orders;

import dev.dibs.Order;
import dev.dibs.internal.input.Limits;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.supply.Claim;
import dev.dibs.internal.supply.OrderStep;
import dev.dibs.store.Key;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The units of a paid order that are neither shipped nor refunded. They can be reshaped as a hold
 * is, and then put back beside the rest.
 */
final class Pending {
  /** A line as it was asked for, with how many of each part one unit takes. */
  private record Asked(Claim line, Map<Key, Long> parts) {}

  private final OrderState order;
  private final Map<Key, Claim> claims;
  private final Map<Key, Asked> asked;

  Pending(OrderState order) {
    this.order = order;
    this.claims = claimsOf(order);
    this.asked = askedOf(order);
  }

  /** Returns an order that has just these units. */
  OrderState asOrder() {
    Map<Key, Claim> open = new LinkedHashMap<>();
    claims.forEach(
        (id, claim) -> {
          if (claim.open(OrderStep.Type.SHIP) > 0) {
            open.put(id, claim.detail().pending(claim));
          }
        });
    Map<Key, Asked> lines = new LinkedHashMap<>();
    asked.forEach(
        (id, old) -> {
          long units = old.line.open(OrderStep.Type.SHIP);
          if (units > 0) {
            lines.put(id, new Asked(old.line.only(units, old.line.detail()), old.parts));
          }
        });
    return assembled(lines, open, order.shares() != null);
  }

  /** Returns the order's next version, in which the units of another stand in for these. */
  OrderState replacedBy(OrderChange change, OrderState reshaped) {
    Map<Key, Claim> taken = claimsOf(reshaped);
    Map<Key, Claim> all = new LinkedHashMap<>();
    claims.forEach((id, old) -> all.put(id, joined(change, old, taken.get(id))));
    taken.forEach(all::putIfAbsent);
    all.values().removeIf(claim -> claim.quantity() == 0);
    change.requireWithinLimits();

    Map<Key, Asked> wanted = askedOf(reshaped);
    Map<Key, Asked> lines = new LinkedHashMap<>();
    asked.forEach((id, old) -> lines.put(id, joined(id, old, wanted.get(id), all.get(id))));
    wanted.forEach(lines::putIfAbsent);
    lines.values().removeIf(line -> line.line.quantity() == 0);
    return assembled(lines, all, order.shares() != null || reshaped.shares() != null);
  }

  private static Claim joined(OrderChange change, Claim old, @Nullable Claim taken) {
    if (taken != null && taken.incarnation() != old.incarnation()) {
      throw needsNewOrder(old, "was deleted and created again");
    }
    Claim claim = old.detail().withPending(old, taken);
    if (claim.quantity() > Limits.TOTAL) {
      throw Refusal.invalid("take", "would make over " + Limits.TOTAL + " of " + old.key());
    }
    if (taken == null || Objects.equals(taken.allowance(), old.allowance())) {
      return claim;
    }
    // A claim counts against one limit, so its shipped units follow those that grew.
    Taking.moveToTodaysLimit(change, old, old.open(OrderStep.Type.RESTOCK));
    return claim.under(taken.allowance());
  }

  private Asked joined(Key id, Asked old, @Nullable Asked wanted, @Nullable Claim now) {
    if (wanted != null
        && !wanted.parts.equals(old.parts)
        && old.line.open(OrderStep.Type.RESTOCK) > 0) {
      throw needsNewOrder(old.line, "uses other parts than its shipped units did");
    }
    if (now == null) {
      return new Asked(old.line.only(0, old.line.detail()), old.parts);
    }
    // A unit that is taken again no longer counts as given back.
    Claim was = Objects.requireNonNull(claims.get(id));
    long shipped = old.line.shipped() + now.shipped() - was.shipped();
    long refunded = old.line.refunded() + now.refunded() - was.refunded();
    long returned = old.line.returned() + now.returned() - was.returned();
    long quantity = shipped + refunded + (wanted == null ? 0 : wanted.line.quantity());
    return new Asked(
        new Share(quantity, shipped, refunded, returned, List.of()).of(now),
        wanted == null ? old.parts : wanted.parts);
  }

  private static Refusal needsNewOrder(Claim claim, String why) {
    return Refusal.invalid("take", "needs a new order: " + claim.key() + " " + why);
  }

  /** Lays the claims out as an order stores them: those of its lines, and then the mere parts. */
  private OrderState assembled(Map<Key, Asked> lines, Map<Key, Claim> all, boolean shared) {
    Map<Key, Claim> sorted = new LinkedHashMap<>();
    lines.keySet().forEach(id -> sorted.put(id, Objects.requireNonNull(all.get(id))));
    sorted.putAll(all);
    List<Key> ids = List.copyOf(sorted.keySet());
    List<Claim> next = List.copyOf(sorted.values());
    boolean nothingLeft = next.stream().allMatch(Claim::refundedInFull);
    return order.reshaped(
        nothingLeft ? Order.State.CANCELLED : Order.State.CONFIRMED,
        next,
        shared ? lines.values().stream().map(line -> share(line, ids)).toList() : null);
  }

  private static Share share(Asked asked, List<Key> ids) {
    List<Share.Use> uses = new ArrayList<>();
    asked.parts.forEach(
        (part, each) -> {
          // A line with no units left may outlive the claims on its parts.
          if (ids.contains(part)) {
            uses.add(new Share.Use(ids.indexOf(part), each));
          }
        });
    Claim line = asked.line;
    return new Share(
        line.quantity(), line.shipped(), line.refunded(), line.returned(), List.copyOf(uses));
  }

  private static Map<Key, Claim> claimsOf(OrderState order) {
    Map<Key, Claim> claims = new LinkedHashMap<>();
    order.lines().forEach(claim -> claims.put(idOf(claim), claim));
    return claims;
  }

  private static Map<Key, Asked> askedOf(OrderState order) {
    List<Share> shares = order.shares();
    Map<Key, Asked> asked = new LinkedHashMap<>();
    for (Claim line : order.asked()) {
      Map<Key, Long> parts = new LinkedHashMap<>();
      if (shares != null) {
        for (Share.Use use : shares.get(asked.size()).uses()) {
          parts.put(idOf(order.lines().get(use.claim())), use.each());
        }
      }
      asked.put(idOf(line), new Asked(line, parts));
    }
    return asked;
  }

  private static Key idOf(Claim claim) {
    return claim.detail().id(claim);
  }
}
