package dev.dibs.race.load;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/**
 * What each buyer wants. That depends on the buyer's number alone, so contenders face one crowd.
 */
final class Carts {
  private final int lines;
  private final List<String> byPopularity;

  /** The running total of 1/n, or nothing if items are chosen evenly. */
  private final double[] weights;

  Carts(Sale sale) {
    this.lines = sale.lines();
    this.byPopularity = new ArrayList<>(sale.skus());
    // Otherwise the hottest items would be the first in key order, and so the first locked.
    Collections.shuffle(byPopularity, new Random(0));
    this.weights = new double[sale.skewed() ? sale.items() : 0];
    Arrays.setAll(weights, rank -> 1.0 / (rank + 1) + (rank == 0 ? 0 : weights[rank - 1]));
  }

  List<String> of(long buyer) {
    SplittableRandom random = new SplittableRandom(buyer);
    List<String> cart = new ArrayList<>(lines);
    while (cart.size() < lines) {
      String sku = byPopularity.get(rank(random));
      if (!cart.contains(sku)) {
        cart.add(sku);
      }
    }
    return cart;
  }

  private int rank(SplittableRandom random) {
    if (weights.length == 0) {
      return random.nextInt(byPopularity.size());
    }
    int found = Arrays.binarySearch(weights, random.nextDouble(weights[weights.length - 1]));
    return found < 0 ? -found - 1 : found;
  }
}
