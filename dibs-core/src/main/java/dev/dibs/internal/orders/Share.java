package dev.dibs.internal.orders;

import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.Claim;
import dev.dibs.internal.supply.OrderStep;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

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

  /** Returns how many units of each line are backordered. A bundle is while any part of it is. */
  static long[] waiting(Txn txn, List<Claim> claims, @Nullable List<Share> shares) {
    long[] ofClaims =
        claims.stream().mapToLong(claim -> claim.detail().waiting(txn, claim)).toArray();
    if (shares == null) {
      return ofClaims;
    }
    long[] ofLines = new long[shares.size()];
    Arrays.setAll(ofLines, line -> shares.get(line).waiting(ofClaims[line], ofClaims));
    return ofLines;
  }

  private long waiting(long own, long[] ofClaims) {
    long most = own;
    for (Use use : uses) {
      most = Math.max(most, (ofClaims[use.claim] + use.each - 1) / use.each);
    }
    return Math.min(most, quantity - shipped - refunded);
  }

  int weight() {
    return 140 + 50 * uses.size();
  }
}
