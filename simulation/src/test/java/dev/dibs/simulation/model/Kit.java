package dev.dibs.simulation.model;

import dev.dibs.Code;
import dev.dibs.Use;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What an order asked for of one thing.
 *
 * @param parts how many of each other item one unit took
 */
record Kit(Portion portion, Map<Thing, Long> parts) {
  /** Returns the kit for a want. A live line keeps its parts unless it grows. */
  static Kit of(Turn turn, Purchase order, Thing thing, Amount want) {
    Kit had = order.has(thing).quantity() > 0 ? order.claims().get(thing).kit() : null;
    if (had != null && want.quantity() <= had.portion.ordered().quantity()) {
      return new Kit(Portion.of(want), had.parts);
    }
    Map<Thing, Long> parts = new LinkedHashMap<>();
    Rules rules = thing.rules(turn);
    if (rules != null) {
      rules.uses().forEach(part -> parts.put(Thing.item(part.sku()), part.quantity()));
    }
    return new Kit(Portion.of(want), parts);
  }

  /** Returns amounts of lines together with what they take of their parts. */
  static Map<Thing, Amount> withParts(Map<Thing, Amount> amounts, Map<Thing, Kit> kits) {
    Map<Thing, Amount> all = new LinkedHashMap<>(amounts);
    amounts.forEach(
        (thing, amount) ->
            kits.get(thing)
                .parts
                .forEach(
                    (part, each) ->
                        all.merge(part, Amount.of(each * amount.quantity()), Amount::plus)));
    return all;
  }

  /** Objects to parts that are missing or have parts, and to giving parts to a part. */
  static void checkParts(Turn turn, Thing thing, Rules rules) {
    for (Use use : rules.uses()) {
      Thing part = Thing.item(use.sku());
      Rules its = part.rules(turn);
      turn.object(its == null, Code.NOT_FOUND);
      turn.object(
          part.equals(thing) || isPart(turn, thing) || (its != null && !its.uses().isEmpty()),
          Code.INVALID_REQUEST);
    }
  }

  static boolean isPart(Turn turn, Thing thing) {
    return Stream.concat(
            turn.model().names(Model.Sort.ITEM).stream().map(Thing::item),
            turn.model().names(Model.Sort.POOL).stream().map(Thing::pool))
        .flatMap(whole -> whole.rules(turn).uses().stream())
        .anyMatch(use -> thing.equals(Thing.item(use.sku())));
  }

  /**
   * Returns what can be bought of a thing that has so many of its own, and whether it is on sale.
   */
  static List<Object> buyable(Turn turn, Rules rules, long own) {
    long units = own;
    boolean open = rules.sells(turn, 1);
    for (Use use : rules.uses()) {
      Shelf.Figures part = Shelf.find(turn, use.sku()).figures(turn);
      units = part.rules().tracked() ? Math.min(units, part.available() / use.quantity()) : units;
      open &= part.rules().sells(turn, use.quantity());
    }
    return List.of(units, open && units > 0);
  }
}
