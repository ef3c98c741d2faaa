package dev.dibs.simulation.model;

import dev.dibs.Line;
import dev.dibs.Order;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** An item or a pool. */
public record Thing(boolean pool, String name) {
  public static Thing item(String sku) {
    return new Thing(false, sku);
  }

  public static Thing pool(String name) {
    return new Thing(true, name);
  }

  public static Thing of(Order.Part part) {
    return part instanceof Order.PoolPart line
        ? pool(line.pool())
        : item(((Order.ItemPart) part).sku());
  }

  /**
   * Returns the lines that ask for these amounts. Larger quantities are split, to be summed again.
   */
  static List<Line> lines(Map<Thing, Amount> amounts) {
    if (amounts == null) {
      return null;
    }
    List<Line> lines = new ArrayList<>();
    amounts.forEach(
        (thing, amount) -> {
          amount.units().forEach(unit -> lines.add(Line.unit(thing.name, unit)));
          for (long left = amount.unnamed(); left > 0; left -= 2) {
            long quantity = Math.min(left, 2);
            lines.add(
                thing.pool ? Line.anyOf(thing.name, quantity) : Line.item(thing.name, quantity));
          }
        });
    return lines;
  }

  /** Returns its settings, or null if it does not exist. */
  Rules rules(Turn turn) {
    if (pool) {
      Tray tray = Tray.find(turn, name);
      return tray == null ? null : tray.rules();
    }
    Shelf shelf = Shelf.find(turn, name);
    return shelf == null ? null : shelf.rules();
  }

  @Override
  public String toString() {
    return name;
  }
}
