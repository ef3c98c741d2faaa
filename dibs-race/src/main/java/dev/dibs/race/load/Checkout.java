package dev.dibs.race.load;

import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/** One buyer's request: {@code quantity} units of each of some different items, all or nothing. */
public record Checkout(String orderId, List<String> skus, int quantity) {
  /** The item of a checkout that has one line. */
  public String sku() {
    return skus.get(0);
  }

  /** The order in which to lock the items, so that two carts cannot deadlock. */
  public List<String> skusInKeyOrder() {
    return skus.size() == 1 ? skus : skus.stream().sorted().toList();
  }

  /** A random id. {@link UUID#randomUUID} would cost more than some contenders' checkouts. */
  public static String freshId() {
    ThreadLocalRandom random = ThreadLocalRandom.current();
    return new UUID(random.nextLong(), random.nextLong()).toString();
  }
}
