package dev.dibs.simulation.model;

import dev.dibs.Action;
import dev.dibs.Code;
import dev.dibs.Order;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gives back unshipped amounts of a paid order and takes others. */
public record Exchange(String id, Map<Thing, Amount> give, Map<Thing, Amount> take) implements Op {
  @Override
  public Action<?> action(String key, String ifMatch) {
    return OrderOps.calls(key, ifMatch).exchange(id, Thing.lines(give), Thing.lines(take));
  }

  @Override
  public void validate(Turn turn) {
    turn.object(give.isEmpty() && take.isEmpty(), Code.INVALID_REQUEST);
    give.forEach(
        (thing, given) -> turn.object(thing.pool() && given.unnamed() > 0, Code.INVALID_REQUEST));
  }

  @Override
  public Answer apply(Turn turn) {
    Purchase order = OrderOps.existing(turn, id);
    turn.refuseIf(order.state() == Order.State.CANCELLED, Code.ORDER_CANCELLED);
    turn.refuseIf(order.state() != Order.State.CONFIRMED, Code.ORDER_NOT_CONFIRMED);
    Map<Thing, Purchase.Claim> unshipped = new LinkedHashMap<>();
    order.claims().forEach((thing, claim) -> unshipped.put(thing, only(claim)));
    unshipped.values().removeIf(claim -> claim.portion().ordered().quantity() == 0);
    Purchase open = order.next(Order.State.CONFIRMED, unshipped);

    Map<Thing, Purchase.Claim> claims =
        Claims.exchange(turn, open, wants(turn, open), granted -> joined(turn, order, granted));
    boolean nothingLeft =
        claims.values().stream()
            .allMatch(claim -> claim.portion().refunded().equals(claim.portion().ordered()));
    Order.State state = nothingLeft ? Order.State.CANCELLED : Order.State.CONFIRMED;
    return Answer.changed(order.become(turn, "exchanged", order.next(state, claims)));
  }

  private static Purchase.Claim only(Purchase.Claim claim) {
    Amount open = claim.kit() == null ? Amount.NONE : claim.kit().portion().unshipped();
    return new Purchase.Claim(
        claim.born(),
        claim.limited(),
        claim.named(),
        Portion.of(claim.portion().unshipped()),
        open.quantity() == 0 ? null : new Kit(Portion.of(open), claim.kit().parts()));
  }

  /** Returns all that is to be unshipped. A line keeps its locations unless all of it is given. */
  private Map<Thing, Amount> wants(Turn turn, Purchase open) {
    Map<Thing, Amount> lines = new LinkedHashMap<>();
    open.kits().forEach((thing, kit) -> lines.put(thing, kit.portion().ordered()));
    give.forEach(
        (thing, given) ->
            turn.object(!lines.getOrDefault(thing, Amount.NONE).covers(given), Code.EXCEEDS_ORDER));
    turn.proceed();
    Map<Thing, Amount> wants = new LinkedHashMap<>();
    Map<Thing, List<String>> only = new HashMap<>();
    for (Thing thing : lines.keySet()) {
      Amount kept = lines.get(thing).minus(give.getOrDefault(thing, Amount.NONE));
      if (kept.quantity() > 0) {
        wants.put(thing, kept);
        only.put(thing, Route.of(turn, id, thing.name()).only());
      }
    }
    turn.only = only;
    take.forEach(
        (thing, more) -> {
          Amount kept = wants.getOrDefault(thing, Amount.NONE);
          turn.refuseIf(!Collections.disjoint(kept.units(), more.units()), Code.INVALID_REQUEST);
          wants.put(thing, kept.plus(more));
        });
    open.claims()
        .forEach(
            (thing, claim) ->
                turn.object(thing.pool() && !Tray.gave(turn, thing, claim), Code.NOT_FOUND));
    return wants;
  }

  /** Returns the order's lines with these in place of their unshipped units. */
  private static Map<Thing, Purchase.Claim> joined(
      Turn turn, Purchase order, Map<Thing, Purchase.Claim> granted) {
    Map<Thing, Purchase.Claim> claims = new LinkedHashMap<>();
    order
        .claims()
        .forEach(
            (thing, old) -> {
              Purchase.Claim now = granted.getOrDefault(thing, old);
              turn.object(now.born() != old.born(), Code.INVALID_REQUEST);
              Amount open = granted.containsKey(thing) ? now.portion().ordered() : Amount.NONE;
              Kit kit = joined(turn, old.kit(), granted.containsKey(thing) ? now.kit() : null);
              claims.put(
                  thing,
                  new Purchase.Claim(
                      now.born(), now.limited(), now.named(), joined(old.portion(), open), kit));
            });
    granted.forEach(claims::putIfAbsent);
    claims.values().removeIf(claim -> claim.portion().ordered().quantity() == 0);
    return claims;
  }

  /** A line whose units are with the buyer cannot change its parts. */
  private static Kit joined(Turn turn, Kit old, Kit open) {
    if (old == null) {
      return open;
    }
    boolean withBuyer = old.portion().shipped().quantity() > old.portion().returned().quantity();
    turn.object(
        open != null && withBuyer && !open.parts().equals(old.parts()), Code.INVALID_REQUEST);
    Portion portion = joined(old.portion(), open == null ? Amount.NONE : open.portion().ordered());
    return portion.ordered().quantity() == 0
        ? null
        : new Kit(portion, open == null ? old.parts() : open.parts());
  }

  private static Portion joined(Portion old, Amount open) {
    Amount shipped = without(old.shipped(), open);
    Amount refunded = without(old.refunded(), open);
    return new Portion(
        shipped.plus(refunded).plus(open), shipped, refunded, without(old.returned(), open));
  }

  /** A pool's unit that is taken again loses its past. */
  private static Amount without(Amount past, Amount taken) {
    List<String> again = past.units().stream().filter(taken.units()::contains).toList();
    return past.minus(Amount.of(again.size(), again));
  }

  @Override
  public boolean needsKey() {
    return true;
  }

  @Override
  public boolean mayBeTooLarge() {
    return true;
  }
}
