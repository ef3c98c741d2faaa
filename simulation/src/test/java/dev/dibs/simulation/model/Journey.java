package dev.dibs.simulation.model;

import dev.dibs.Code;
import dev.dibs.Order;
import dev.dibs.Reason;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** What one step of an order does to its {@link Route} for one item, and to its backorders. */
final class Journey {
  /** How far the step moves the shelf of each place. */
  final Map<String, Long> toSites = new HashMap<>();

  private final Turn turn;
  private final String orderId;
  private final String sku;
  private final Shelf.Figures item;
  private final Route route;
  private final Map<String, Route.Lot> lots;

  /** The location that the step names, which means nothing to an item without any. */
  private final String named;

  Journey(Turn turn, String orderId, String sku, Shelf.Figures item) {
    this.turn = turn;
    this.orderId = orderId;
    this.sku = sku;
    this.item = item;
    this.route = Route.of(turn, orderId, sku);
    this.lots = new LinkedHashMap<>(route.lots());
    this.named = item.sites().isEmpty() ? null : turn.location;
  }

  /** Objects unless the location exists and, for a shipment, so many units can leave. */
  void check(long toShip) {
    if (named != null && item.at(named) == null) {
      turn.object(true, Code.NOT_FOUND);
      return;
    }
    long ready =
        named == null
            ? lots.keySet().stream().mapToLong(this::ready).sum()
            : ready(named) + (item.at(named).setting().paused() ? 0 : item.at(named).free());
    if (ready < toShip) {
      turn.object(Code.OUT_OF_STOCK, new Reason.Shortage(sku, null, toShip, ready, named));
    }
  }

  private long ready(String place) {
    long open = route.at(place).open();
    return open == 0 || !item.rules().tracked()
        ? open
        : Math.min(item.at(place).onHand(), open - backlog(place).waiting(orderId, item));
  }

  long backordered() {
    return lots.keySet().stream().mapToLong(place -> backlog(place).waiting(orderId, item)).sum();
  }

  /** Works out the step from the difference between two versions of the order. */
  void follow(Purchase before, Purchase after, boolean restocks) {
    Thing thing = Thing.item(sku);
    Portion had = portion(before, thing);
    Portion has = portion(after, thing);
    Choice choice = turn.choices.get(thing);
    boolean onlyPaid =
        before.state() == Order.State.HELD
            && after.state() == Order.State.CONFIRMED
            && before.kits().equals(after.kits());
    long shipped = has.shipped().quantity() - had.shipped().quantity();
    long refunded = has.refunded().quantity() - had.refunded().quantity();
    long returned = has.returned().quantity() - had.returned().quantity();
    boolean paid = before.state() == Order.State.CONFIRMED;
    boolean givenUp = paid && has.ordered().quantity() < had.ordered().quantity();
    if (choice != null && !onlyPaid) {
      if (!paid && before.has(thing).quantity() == 0) {
        lots.clear();
      }
      promise(choice.units);
    } else if (givenUp) {
      promise(Map.of());
    } else if (shipped > 0) {
      ship(shipped);
    } else if (shipped < 0) {
      unship(-shipped);
    } else if (refunded > 0) {
      letGo(refunded, null).forEach((place, units) -> add(place, 0, 0, units, 0));
    } else if (returned > 0) {
      takeBack(returned, restocks);
    } else {
      if (after.has(thing).quantity() == 0) {
        lots.keySet().forEach(place -> backlog(place).keepAtMost(orderId, 0));
      }
      if (!after.claims().containsKey(thing)) {
        Route.put(turn, orderId, sku, null);
      }
      return;
    }
    lots.values().removeIf(lot -> lot.quantity() == 0);
    boolean kept = route.shown() && (paid || before.has(thing).quantity() > 0);
    boolean located = !item.sites().isEmpty() && (choice != null || !givenUp);
    Route.put(
        turn,
        orderId,
        sku,
        lots.isEmpty()
            ? null
            : new Route(choice == null ? route.only() : choice.only, lots, kept || located));
  }

  private static Portion portion(Purchase order, Thing thing) {
    Purchase.Claim claim = order.claims().get(thing);
    return claim == null ? Portion.of(Amount.NONE) : claim.portion();
  }

  private void promise(Map<String, Long> plan) {
    plan.keySet().forEach(place -> add(place, 0, 0, 0, 0));
    for (String place : List.copyOf(lots.keySet())) {
      long more = plan.getOrDefault(place, 0L) - lots.get(place).open();
      Backlog backlog = backlog(place);
      if (more < 0) {
        backlog.keepAtMost(orderId, backlog.queued(orderId) + more);
      } else if (more > 0 && more > item.at(place).free() && item.rules().tracked()) {
        backlog.goToTheEnd(orderId, backlog.waiting(orderId, item) + more - item.at(place).free());
      }
      add(place, more, 0, 0, 0);
    }
  }

  private void ship(long units) {
    Map<String, Long> leaving;
    if (named == null) {
      leaving = spread(units, List.copyOf(lots.keySet()), this::ready);
    } else {
      long elsewhere = Math.max(0, units - route.at(named).open());
      letGo(elsewhere, named).forEach((place, here) -> add(place, -here, 0, 0, 0));
      add(named, elsewhere, 0, 0, 0);
      leaving = Map.of(named, units);
    }
    leaving.forEach(
        (place, here) -> {
          add(place, 0, here, 0, 0);
          backlog(place).keepAtMost(orderId, lots.get(place).open());
          toSites.put(place, -here);
        });
  }

  /** Chooses open units to give up, those in a queue and those of the last places first. */
  private Map<String, Long> letGo(long units, String except) {
    List<String> places = new ArrayList<>(lots.keySet());
    places.remove(except);
    Collections.reverse(places);
    Map<String, Long> chosen = spread(units, places, place -> backlog(place).queued(orderId));
    long rest = units - chosen.values().stream().mapToLong(n -> n).sum();
    spread(rest, places, place -> lots.get(place).open() - backlog(place).queued(orderId))
        .forEach((place, here) -> chosen.merge(place, here, Long::sum));
    chosen.forEach(
        (place, here) -> backlog(place).keepAtMost(orderId, backlog(place).queued(orderId) - here));
    return chosen;
  }

  private void takeBack(long units, boolean restocks) {
    comingBack(units)
        .forEach(
            (place, here) -> {
              add(place, 0, 0, 0, here);
              if (restocks) {
                toSites.merge(shelfFor(place), here, Long::sum);
              }
            });
  }

  private void unship(long units) {
    comingBack(units)
        .forEach(
            (place, here) -> {
              add(place, -here, -here, 0, 0);
              add(shelfFor(place), here, 0, 0, 0);
              toSites.merge(shelfFor(place), here, Long::sum);
            });
  }

  private Map<String, Long> comingBack(long units) {
    List<String> places = new ArrayList<>(lots.keySet());
    if (places.remove(named)) {
      places.add(0, named);
    }
    return spread(units, places, place -> lots.get(place).shipped() - lots.get(place).returned());
  }

  private String shelfFor(String origin) {
    String home = item.at(origin) != null ? origin : item.places().get(0).name();
    return named != null ? named : home;
  }

  /** Shares units among places, filling each in turn. */
  private static Map<String, Long> spread(
      long units, List<String> places, ToLongFunction<String> room) {
    Map<String, Long> shares = new LinkedHashMap<>();
    long rest = units;
    for (String place : places) {
      long here = Math.min(rest, room.applyAsLong(place));
      if (here > 0) {
        shares.put(place, here);
        rest -= here;
      }
    }
    return shares;
  }

  private void add(String place, long quantity, long shipped, long refunded, long returned) {
    lots.merge(place, new Route.Lot(quantity, shipped, refunded, returned), Route.Lot::plus);
  }

  private Backlog backlog(String place) {
    return new Backlog(turn, sku, place);
  }
}
