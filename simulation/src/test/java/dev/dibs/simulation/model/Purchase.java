package dev.dibs.simulation.model;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.Order;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** An order, with the request that placed it. */
record Purchase(
    OrderOps.Place request,
    String buyer,
    long placedAt,
    long version,
    Order.State state,
    long until,
    Map<Thing, Claim> claims) {
  /**
   * All that the order took of one thing.
   *
   * @param born which item of that sku it took from
   * @param limited whether it counts for its buyer
   * @param named the units that the buyer asked for by name
   * @param kit its line, or null if it is only a part of others
   */
  record Claim(int born, boolean limited, Set<String> named, Portion portion, Kit kit) {}

  /** Returns the lines that were asked for. */
  Map<Thing, Kit> kits() {
    Map<Thing, Kit> kits = new LinkedHashMap<>();
    claims.forEach((thing, claim) -> kits.put(thing, claim.kit));
    kits.values().removeIf(Objects::isNull);
    return kits;
  }

  String id() {
    return request.id();
  }

  boolean dueBy(long time) {
    return state == Order.State.HELD && until <= time;
  }

  /** Returns the state that callers see: a hold has expired at its deadline, swept or not. */
  Order.State stateIn(Turn turn) {
    return state == Order.State.HELD && dueBy(turn.now()) ? Order.State.EXPIRED : state;
  }

  /** Returns how much of a thing the order keeps from others. */
  Amount has(Thing thing) {
    Claim claim = claims.get(thing);
    boolean live = state == Order.State.HELD || state == Order.State.CONFIRMED;
    return claim != null && live ? claim.portion.kept() : Amount.NONE;
  }

  Purchase next(Order.State nextState, Map<Thing, Claim> nextClaims) {
    return new Purchase(request, buyer, placedAt, version + 1, nextState, until, nextClaims);
  }

  Purchase endingAt(long time) {
    return new Purchase(request, buyer, placedAt, version + 1, state, time, claims);
  }

  /** Returns the same version with another buyer and deadline. */
  Purchase with(String owner, long time) {
    return new Purchase(request, owner, placedAt, version, state, time, claims);
  }

  @CanIgnoreReturnValue
  View become(Turn turn, String type, Purchase after) {
    return become(turn, type, after, Map.of(), Map.of());
  }

  /**
   * Stores the order's next version, and works out from the difference what that did to its things.
   *
   * @param toShelves how far items' shelves move
   * @param lost the units that leave their pool
   */
  View become(
      Turn turn, String type, Purchase after, Map<Thing, Long> toShelves, Map<Thing, Amount> lost) {
    Set<Thing> things = new HashSet<>(claims.keySet());
    things.addAll(after.claims.keySet());
    Map<Thing, Shelf.Figures> before = new HashMap<>();
    for (Thing thing : things) {
      Shelf shelf = thing.pool() ? null : Shelf.find(turn, thing.name());
      if (shelf != null
          && shelf.born() == after.claims.getOrDefault(thing, claims.get(thing)).born) {
        before.put(thing, shelf.figures(turn));
      }
    }
    Map<Thing, Journey> journeys = new HashMap<>();
    before.forEach((thing, old) -> journeys.put(thing, new Journey(turn, id(), thing.name(), old)));
    journeys.forEach((thing, journey) -> journey.follow(this, after, toShelves.containsKey(thing)));
    turn.choices = Map.of();
    turn.put(Model.Sort.ORDER, id(), after);
    Map<Thing, Object> moved = new HashMap<>();
    turn.announce("order." + type, id(), after.version, type.equals("expired"), moved);
    before.forEach(
        (thing, old) -> {
          Shelf shelf = Shelf.find(turn, thing.name());
          Shelf.Figures now = shelf.figures(turn);
          long toShelf = shelf.rules().tracked() ? toShelves.getOrDefault(thing, 0L) : 0;
          if (!now.equals(old)) {
            moved.put(
                thing,
                List.of(
                    toShelf,
                    now.held() - old.held(),
                    now.committed() - old.committed(),
                    now.sold() - old.sold()));
            shelf.log(turn, old, type, id(), null, toShelf, journeys.get(thing).toSites);
          }
        });
    for (Thing thing : things) {
      if (thing.pool()
          && !has(thing).equals(after.has(thing))
          && Tray.gave(turn, thing, after.claims.getOrDefault(thing, claims.get(thing)))) {
        Tray tray = Tray.find(turn, thing.name());
        Tray next =
            tray.next(turn, Set.of(), lost.getOrDefault(thing, Amount.NONE).units(), tray.rules());
        if (!lost.containsKey(thing)) {
          long taken = after.has(thing).quantity() - has(thing).quantity();
          next.announceSince(turn, next.free(turn).size() + (int) taken, type.equals("expired"));
          moved.put(
              thing,
              List.of(
                  after.has(thing).minus(has(thing)).units(),
                  has(thing).minus(after.has(thing)).units()));
        }
      }
    }
    return after.view(turn);
  }

  /** A unit waits while any of its parts does. */
  private long backorderedOfLine(Turn turn, Thing thing) {
    Kit kit = claims.get(thing).kit;
    long most = backordered(turn, thing);
    for (Map.Entry<Thing, Long> part : kit.parts().entrySet()) {
      most =
          Math.max(
              most, (long) Math.ceil((double) backordered(turn, part.getKey()) / part.getValue()));
    }
    return Math.min(most, kit.portion().unshipped().quantity());
  }

  private long backordered(Turn turn, Thing thing) {
    Shelf shelf = Shelf.find(turn, thing.name());
    return shelf == null || stateIn(turn) == Order.State.EXPIRED
        ? 0
        : new Journey(turn, id(), thing.name(), shelf.figures(turn)).backordered();
  }

  View view(Turn turn) {
    Map<Thing, Portion> lines = new HashMap<>();
    kits().forEach((thing, kit) -> lines.put(thing, kit.portion()));
    Map<Thing, List<?>> routes = new HashMap<>();
    for (Thing thing : lines.keySet()) {
      if (!thing.pool()) {
        routes.put(
            thing,
            List.of(
                Route.of(turn, id(), thing.name()).origins(lines.get(thing).ordered().quantity()),
                backorderedOfLine(turn, thing)));
      }
    }
    boolean timed = state == Order.State.HELD || state == Order.State.EXPIRED;
    return View.of(
        Tag.FOR_EVER,
        id(),
        version,
        stateIn(turn),
        buyer,
        lines,
        routes,
        placedAt,
        timed ? until : null);
  }
}
