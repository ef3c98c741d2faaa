package dev.dibs.internal.orders;

import dev.dibs.internal.supply.Claim;
import dev.dibs.internal.supply.OrderStep;
import java.util.List;

/**
 * One line as it was asked for, in an order that took more: its share of the claim at the same
 * position, which other lines may use as a part too.
 *
 * @param uses what each of its units took besides, whatever the thing's parts are by now
 */
public record Share(long quantity, long shipped, long refunded, long returned, List<Use> uses) {

  /** So many units of the order's claim at this position. */
  public record Use(int claim, long each) {}

  /** Returns the line, as a claim that has only this share. */
  Claim of(Claim claim) {
    return new Claim(
        claim.name(),
        claim.incarnation(),
        quantity,
        shipped,
        refunded,
        returned,
        claim.allowance(),
        claim.detail());
  }

  /** Returns the share with more units shipped, refunded or returned. */
  Share after(OrderStep.Type type, long units, Claim claim) {
    Claim line = of(claim).after(type, units, claim.detail());
    return new Share(quantity, line.shipped(), line.refunded(), line.returned(), uses);
  }

  int weight() {
    return 140 + 50 * uses.size();
  }
}
