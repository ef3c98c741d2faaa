package dev.dibs.race.load;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What is on sale, and what buyers want of it.
 *
 * @param items how many items there are
 * @param stock the units of each item, or of all together if {@code divided}
 * @param quantity the units that each line of a cart asks for
 * @param lines how many different items a cart has
 * @param skewed whether the nth most popular item is chosen in proportion to 1/n, or all evenly
 * @param divided whether the items have just the units that the first buyers want, so that every
 *     one of them sells out
 */
public record Sale(
    int items, long stock, int quantity, int lines, boolean skewed, boolean divided) {
  /** Stock that no run can exhaust. */
  public static final long PLENTY = 1_000_000_000_000L;

  private static final String SKU_PREFIX = "item-";

  /** Each buyer picks one item, evenly. */
  public Sale(int items, long stock, int quantity) {
    this(items, stock, quantity, 1, false, false);
  }

  public Sale withCarts(int linesEach, boolean someArePopular) {
    return new Sale(items, stock, quantity, linesEach, someArePopular, divided);
  }

  public Sale withStockOfEach(long units) {
    return new Sale(items, units, quantity, lines, skewed, false);
  }

  public Sale withStockInAll(long units) {
    return new Sale(items, units, quantity, lines, skewed, true);
  }

  public long unitsACart() {
    return (long) quantity * lines;
  }

  /** The units that each item starts with, by its number. */
  public long[] stocks() {
    long[] stocks = new long[items];
    if (!divided) {
      Arrays.fill(stocks, stock);
      return stocks;
    }
    Carts carts = new Carts(this);
    for (long buyer = 0; buyer < stock / unitsACart(); buyer++) {
      carts.of(buyer).forEach(sku -> stocks[item(sku)] += quantity);
    }
    return stocks;
  }

  public List<String> skus() {
    return IntStream.range(0, items).mapToObj(Sale::sku).toList();
  }

  public static String sku(int item) {
    return SKU_PREFIX + item;
  }

  public static int item(String sku) {
    return Integer.parseInt(sku.substring(SKU_PREFIX.length()));
  }
}
