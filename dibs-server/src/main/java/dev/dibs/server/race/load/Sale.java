package dev.dibs.server.race.load;

import java.util.List;
import java.util.stream.IntStream;

/**
 * What is on sale.
 *
 * @param items how many items there are; each buyer picks one at random
 * @param stock the units of each item
 * @param quantity the units that each buyer asks for
 */
public record Sale(int items, long stock, int quantity) {
  /** Stock that no run can exhaust. */
  public static final long PLENTY = 1_000_000_000_000L;

  public List<String> skus() {
    return IntStream.range(0, items).mapToObj(Sale::sku).toList();
  }

  public static String sku(int item) {
    return "item-" + item;
  }
}
