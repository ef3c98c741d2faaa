package dev.dibs;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pool of named units, such as seats or coupons, and its settings.
 *
 * @param available how many of its free units can be ordered, as far as its parts allow
 * @param free how many units no order has
 * @param uses the parts that each unit sold also takes
 * @param onSale whether a buyer could have a unit now
 */
public record Pool(
    String pool,
    long total,
    long available,
    long version,
    String etag,
    @Nullable Long perBuyerLimit,
    @Nullable String limitGroup,
    boolean paused,
    @Nullable Instant opensAt,
    @Nullable Instant closesAt,
    long free,
    List<Use> uses,
    boolean onSale) {
  /** A pool with no parts, which is on sale unless it is paused or sold out. */
  public Pool(
      String pool,
      long total,
      long available,
      long version,
      String etag,
      @Nullable Long perBuyerLimit,
      @Nullable String limitGroup,
      boolean paused,
      @Nullable Instant opensAt,
      @Nullable Instant closesAt) {
    this(
        pool,
        total,
        available,
        version,
        etag,
        perBuyerLimit,
        limitGroup,
        paused,
        opensAt,
        closesAt,
        available,
        List.of(),
        available > 0 && !paused);
  }
}
