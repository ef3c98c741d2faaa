package dev.dibs.simulation.model;

import dev.dibs.Code;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The places from which one line of an order is to be promised. */
final class Choice {
  final List<String> only;
  final Map<String, Long> units = new LinkedHashMap<>();

  /** The one location at which an order that may not be split falls short. */
  String judgedAt;

  private final String sku;
  private final Shelf.Figures item;
  private final Map<String, Long> own;
  private final long needed;
  private final long beyondTotals;

  private Choice(Turn turn, Purchase order, Thing thing, long wanted, Shelf.Figures item) {
    Route route = Route.of(turn, order.id(), thing.name());
    this.sku = thing.name();
    this.item = item;
    this.only = turn.only == null ? route.only() : turn.only.getOrDefault(thing, List.of());
    this.own =
        order.has(thing).quantity() == 0 ? new LinkedHashMap<>() : route.each(Route.Lot::open);
    long growth = wanted - order.has(thing).quantity();
    this.needed = sum(own) + growth;
    this.beyondTotals = growth - item.available();
    own.keySet().removeIf(place -> !allows(place));
    if (!only.isEmpty() && item.places().stream().noneMatch(at -> only.contains(at.name()))) {
      turn.object(true, Code.NOT_FOUND);
    }
  }

  /** Chooses for all the items among some wants that exist. */
  static Map<Thing, Choice> of(Turn turn, Purchase order, Map<Thing, Amount> wants) {
    Map<Thing, Choice> all = new LinkedHashMap<>();
    wants.forEach(
        (thing, want) -> {
          Shelf shelf = thing.pool() ? null : Shelf.find(turn, thing.name());
          if (shelf != null) {
            all.put(thing, new Choice(turn, order, thing, want.quantity(), shelf.figures(turn)));
          }
        });
    List<Choice> located = new ArrayList<>();
    for (Choice choice : all.values()) {
      if (choice.item.sites().isEmpty()) {
        choice.units.put(Site.DEFAULT, choice.needed);
      } else if (choice.needed > 0) {
        located.add(choice);
      }
    }
    boolean whole = order.request().wishes().whole();
    if (order.version() > 0 || !keepReserved(turn, located, whole)) {
      choose(located, whole);
    }
    return all;
  }

  /**
   * A sale in a caller's transaction chooses when it is made. By the commit a better location may
   * have units again, so any choice will do that the shelves and the order's wishes allow.
   */
  private static boolean keepReserved(Turn turn, List<Choice> lines, boolean whole) {
    Set<String> places = new LinkedHashSet<>();
    for (Choice line : lines) {
      Map<String, Long> reserved = turn.reservedAt(line.sku);
      places.addAll(reserved.keySet());
      if (sum(reserved) != line.needed
          || reserved.keySet().stream()
              .anyMatch(place -> reserved.get(place) > line.most(place, true))) {
        return false;
      }
    }
    if (whole && places.size() > 1) {
      return false;
    }
    lines.forEach(line -> line.units.putAll(turn.reservedAt(line.sku)));
    return true;
  }

  private static void choose(List<Choice> lines, boolean whole) {
    boolean possible = lines.stream().allMatch(line -> line.beyondTotals <= 0);
    if (possible && !lines.stream().allMatch(Choice::hasEnough)) {
      if (fromOnePlace(lines, true) || (whole && fromOnePlace(lines, false))) {
        return;
      }
      if (whole) {
        fallShort(lines);
        return;
      }
    }
    for (Choice line : lines) {
      if (line.hasEnough() || !fromOnePlace(List.of(line), true)) {
        line.fromSeveral();
      }
    }
  }

  private static boolean fromOnePlace(List<Choice> lines, boolean shelfOnly) {
    for (String place : lines.get(0).candidates()) {
      if (lines.stream().allMatch(line -> line.most(place, shelfOnly) == line.needed)) {
        lines.forEach(line -> line.units.put(place, line.needed));
        return true;
      }
    }
    return false;
  }

  private static void fallShort(List<Choice> lines) {
    Choice first = lines.get(0);
    first.candidates().stream()
        .filter(place -> first.most(place, false) > 0)
        .reduce((best, next) -> first.most(next, false) > first.most(best, false) ? next : best)
        .ifPresent(
            place -> {
              for (Choice line : lines) {
                line.judgedAt = place;
                line.units.put(place, line.most(place, false));
              }
            });
  }

  private void fromSeveral() {
    own.forEach((place, had) -> units.put(place, Math.min(had, needed - sum(units))));
    for (boolean shelfOnly : List.of(true, false)) {
      for (String place : candidates()) {
        long more =
            Math.min(needed - sum(units), most(place, shelfOnly) - units.getOrDefault(place, 0L));
        if (more > 0) {
          units.merge(place, more, Long::sum);
        }
      }
    }
  }

  /** Returns how many of its units cannot be had. */
  long lacking() {
    return Math.max(beyondTotals, needed - sum(units));
  }

  private boolean hasEnough() {
    return sum(own) >= needed;
  }

  private boolean allows(String place) {
    return only.isEmpty() || only.contains(place);
  }

  private Set<String> candidates() {
    Set<String> places = new LinkedHashSet<>(own.keySet());
    places.addAll(only.isEmpty() ? item.sites().stream().map(Site.Stock::name).toList() : only);
    return places;
  }

  private long most(String place, boolean shelfOnly) {
    Site.Stock stock = item.at(place);
    long more =
        stock == null || !allows(place)
            ? 0
            : Math.min(stock.available(), shelfOnly ? stock.free() : Long.MAX_VALUE);
    return Math.min(needed, own.getOrDefault(place, 0L) + more);
  }

  private static long sum(Map<String, Long> units) {
    return units.values().stream().mapToLong(n -> n).sum();
  }
}
