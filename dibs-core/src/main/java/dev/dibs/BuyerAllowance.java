package dev.dibs;

import org.jspecify.annotations.Nullable;

/**
 * What a buyer has used of one per-buyer limit. Just one of the four names is there.
 *
 * @param used the units that count against the limit
 * @param perBuyerLimit for a group, the lowest among the members that the buyer has units of; null
 *     if none of those has a limit any more
 */
public record BuyerAllowance(
    @Nullable String sku,
    @Nullable String pool,
    @Nullable String limitGroup,
    long used,
    @Nullable Long perBuyerLimit,
    @Nullable String calendar) {
  /** The allowance of an item, a pool or a group. */
  public BuyerAllowance(
      @Nullable String sku,
      @Nullable String pool,
      @Nullable String limitGroup,
      long used,
      @Nullable Long perBuyerLimit) {
    this(sku, pool, limitGroup, used, perBuyerLimit, null);
  }
}
