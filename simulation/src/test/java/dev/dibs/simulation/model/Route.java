package dev.dibs.simulation.model;

import dev.dibs.Order;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/**
 * Where an order's units of one item come from.
 *
 * @param only the locations that its line allows, or none for any
 * @param lots by place, in the order in which the places were chosen
 * @param shown whether the item had locations at a step that chose or moved these units
 */
record Route(List<String> only, Map<String, Lot> lots, boolean shown) {
  static final Route NONE = new Route(List.of(), Map.of(), false);

  record Lot(long quantity, long shipped, long refunded, long returned) {
    static final Lot NONE = new Lot(0, 0, 0, 0);

    long open() {
      return quantity - shipped - refunded;
    }

    Lot plus(Lot more) {
      return new Lot(
          quantity + more.quantity,
          shipped + more.shipped,
          refunded + more.refunded,
          returned + more.returned);
    }
  }

  static Route of(Turn turn, String orderId, String sku) {
    Route route = turn.get(Model.Sort.ROUTE, orderId + " " + sku, Route.class);
    return route == null ? NONE : route;
  }

  /** Stores it, or with null forgets what was stored. */
  static void put(Turn turn, String orderId, String sku, Route route) {
    turn.put(Model.Sort.ROUTE, orderId + " " + sku, route);
  }

  Lot at(String place) {
    return lots.getOrDefault(place, Lot.NONE);
  }

  /** Returns a figure of each lot for which it is not 0. */
  Map<String, Long> each(ToLongFunction<Lot> figure) {
    Map<String, Long> units = new LinkedHashMap<>();
    lots.forEach((place, lot) -> units.put(place, figure.applyAsLong(lot)));
    units.values().removeIf(n -> n == 0);
    return units;
  }

  /** Returns where the first so many units come from. The others are parts of bundles. */
  List<Order.Origin> origins(long quantity) {
    List<Order.Origin> origins = new ArrayList<>();
    long rest = shown ? quantity : 0;
    for (String place : lots.keySet()) {
      long here = Math.min(rest, lots.get(place).quantity);
      if (here > 0) {
        origins.add(new Order.Origin(place, here));
      }
      rest -= here;
    }
    return origins;
  }
}
