package dev.dibs.simulation.model;

import dev.dibs.Code;
import dev.dibs.Line;
import dev.dibs.Order;
import dev.dibs.Reason;
import dev.dibs.Settings;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/** Whether an order may have the amounts that it wants, and which units it then gets. */
final class Claims {
  private final Turn turn;
  private final Purchase order;
  private final boolean signsIn;

  /** Whether only a net increase needs a thing to be on sale. */
  private boolean exchanges;

  private Claims(Turn turn, Purchase order, boolean signsIn) {
    this.signsIn = signsIn;
    this.turn = turn;
    this.order = order;
  }

  /** Returns the lines that replace those of an order, or objects. */
  static Map<Thing, Purchase.Claim> grant(Turn turn, Purchase order, Map<Thing, Amount> wants) {
    return grant(turn, order, wants, false);
  }

  /** With {@code signsIn} the buyer is new to the order, so that every line is new to its limit. */
  static Map<Thing, Purchase.Claim> grant(
      Turn turn, Purchase order, Map<Thing, Amount> wants, boolean signsIn) {
    return new Claims(turn, order, signsIn).grant(wants, UnaryOperator.identity());
  }

  /** The same for the unshipped units of an order, to which {@code whole} adds the others. */
  static Map<Thing, Purchase.Claim> exchange(
      Turn turn,
      Purchase unshipped,
      Map<Thing, Amount> wants,
      UnaryOperator<Map<Thing, Purchase.Claim>> whole) {
    Claims claims = new Claims(turn, unshipped, false);
    claims.exchanges = true;
    return claims.grant(wants, whole);
  }

  private Map<Thing, Purchase.Claim> grant(
      Map<Thing, Amount> asked, UnaryOperator<Map<Thing, Purchase.Claim>> whole) {
    Map<Thing, Kit> kits = new HashMap<>();
    asked.forEach((thing, want) -> kits.put(thing, Kit.of(turn, order, thing, want)));
    Map<Thing, Amount> wants = Kit.withParts(asked, kits);
    turn.choices = Choice.of(turn, order, wants);
    wants.forEach(this::check);
    turn.proceed();
    Map<Thing, Purchase.Claim> granted = new LinkedHashMap<>();
    wants.forEach((thing, want) -> granted.put(thing, claim(thing, want, kits.get(thing))));
    Map<Thing, Purchase.Claim> all = whole.apply(granted);
    granted.forEach((thing, claim) -> checkLimit(thing, claim, all));
    turn.proceed();
    return all;
  }

  private void check(Thing thing, Amount want) {
    Amount had = order.has(thing);
    Rules rules = thing.rules(turn);
    if (rules == null) {
      turn.object(true, Code.NOT_FOUND);
      return;
    }
    long needed = want.quantity();
    boolean takes = needed > had.quantity();
    long available = had.quantity();
    if (thing.pool()) {
      Tray tray = Tray.find(turn, thing.name());
      Set<String> free = tray.free(turn);
      available += free.size();
      turn.object(!tray.units().containsAll(want.units()), Code.NOT_FOUND);
      for (String unit : want.minus(had).units()) {
        takes |= !exchanges && free.contains(unit);
        if (!free.contains(unit)) {
          turn.object(Code.UNIT_TAKEN, new Line.Named(thing.name(), unit));
          needed--;
        }
      }
    } else {
      available = needed - turn.choices.get(thing).lacking();
    }
    turn.object(takes && rules.limited() && order.buyer() == null, Code.INVALID_REQUEST);
    turn.object(takes && !rules.onSale(turn.now()), Code.NOT_ON_SALE);
    if (needed > available) {
      String name = thing.name();
      turn.object(
          Code.OUT_OF_STOCK,
          new Reason.Shortage(
              thing.pool() ? null : name,
              thing.pool() ? name : null,
              want.quantity(),
              available,
              thing.pool() ? null : turn.choices.get(thing).judgedAt));
    }
  }

  private Purchase.Claim claim(Thing thing, Amount want, Kit kit) {
    Set<String> units = new TreeSet<>(want.units());
    if (thing.pool()) {
      turn.fill(units, want.quantity(), thing.name(), order.has(thing).units());
      turn.fill(units, want.quantity(), thing.name(), Tray.find(turn, thing.name()).free(turn));
    }
    boolean limited =
        grows(thing, want) ? thing.rules(turn).limited() : order.claims().get(thing).limited();
    Portion taken = Portion.of(new Amount(want.quantity(), units));
    return new Purchase.Claim(
        born(thing),
        limited,
        want.units(),
        taken,
        kit != null && thing.pool() ? new Kit(taken, kit.parts()) : kit);
  }

  private void checkLimit(Thing thing, Purchase.Claim claim, Map<Thing, Purchase.Claim> granted) {
    if (!claim.limited() || !grows(thing, claim.portion().ordered())) {
      return;
    }
    Object limit = limitOf(thing, claim);
    long used = usedBy(order.next(Order.State.HELD, granted), limit);
    for (Purchase other : turn.model().purchases()) {
      if (!other.id().equals(order.id()) && order.buyer().equals(other.buyer())) {
        used += usedBy(other, limit);
      }
    }
    turn.object(
        used > thing.rules(turn).number(Settings.Name.PER_BUYER_LIMIT, 0), Code.BUYER_LIMIT);
  }

  /** Returns what a buyer has used of each limit that a thing of theirs is under now. */
  static Map<String, Long> allowances(Turn turn, String buyer) {
    Claims claims = new Claims(turn, null, false);
    List<Purchase> orders =
        turn.model().purchases().stream().filter(order -> buyer.equals(order.buyer())).toList();
    Map<String, Long> used = new HashMap<>();
    for (Purchase order : orders) {
      order
          .claims()
          .forEach(
              (thing, claim) -> {
                Rules rules = thing.rules(turn);
                if (claim.limited()
                    && order.has(thing).quantity() > 0
                    && rules != null
                    && rules.limited()
                    && claim.born() == claims.born(thing)) {
                  Object limit = claims.limitOf(thing, claim);
                  used.put(
                      limit instanceof String group ? group : thing.name(),
                      orders.stream().mapToLong(each -> claims.usedBy(each, limit)).sum());
                }
              });
    }
    return used;
  }

  private int born(Thing thing) {
    return thing.pool()
        ? Tray.find(turn, thing.name()).born()
        : Shelf.find(turn, thing.name()).born();
  }

  private long usedBy(Purchase purchase, Object limit) {
    return purchase.claims().entrySet().stream()
        .filter(line -> line.getValue().limited())
        .filter(line -> limit.equals(limitOf(line.getKey(), line.getValue())))
        .mapToLong(line -> purchase.has(line.getKey()).quantity())
        .sum();
  }

  /** Returns what a line counts under: the group that its thing is in, or was in when deleted. */
  private Object limitOf(Thing thing, Purchase.Claim claim) {
    Rules rules =
        thing.pool()
            ? Tray.lastRules(turn, thing.name(), claim.born())
            : Shelf.lastRules(turn, thing.name(), claim.born());
    return rules.values().getOrDefault(Settings.Name.LIMIT_GROUP, List.of(thing, claim.born()));
  }

  private boolean grows(Thing thing, Amount want) {
    return signsIn || want.quantity() > order.has(thing).quantity();
  }
}
