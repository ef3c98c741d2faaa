package dev.dibs.internal.orders;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.Order;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.Claim;
import dev.dibs.internal.supply.Offer;
import dev.dibs.internal.supply.Want;
import dev.dibs.store.Key;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns the claims that an order holds into those it wants, all or nothing. Placing, amending and
 * confirming a part are all this one rule.
 */
final class Taking {
  private Taking() {}

  /** Returns the order's new claims, one for each want, or refuses. */
  static List<Claim> reshape(OrderChange change, List<Claim> held, Allocation allocation) {
    check(change, held, allocation);
    return take(change, held, allocation);
  }

  /** Tells the change what is lacking. */
  static void check(OrderChange change, List<Claim> held, Allocation allocation) {
    Offer[] offers = allocation.offers();
    for (int i = 0; i < offers.length; i++) {
      Want want = allocation.wants().get(i);
      want.supply().check(change, offers[i], want, heldOf(held, want));
    }
  }

  /** Takes what has been checked, or refuses. */
  static List<Claim> take(OrderChange change, List<Claim> held, Allocation allocation) {
    change.requireNothingLacking();
    List<Want> wants = allocation.wants();
    Offer[] offers = allocation.offers();
    Claim[] claims = new Claim[offers.length];
    for (int i = 0; i < claims.length; i++) {
      Want want = wants.get(i);
      Claim had = heldOf(held, want);
      claims[i] = want.supply().take(change, want, had, allowance(change, offers[i], want, had));
    }
    for (int i = 0; i < held.size(); i++) {
      if (wants.stream().noneMatch(held.get(i)::answers)) {
        release(change, held.get(i));
      }
    }
    change.requireWithinLimits();
    return List.of(claims);
  }

  /** Returns the claims of an order that is to wait. They use its buyer's limits, or it refuses. */
  static List<Claim> wish(OrderChange change, Allocation allocation) {
    Claim[] claims = new Claim[allocation.offers().length];
    for (int i = 0; i < claims.length; i++) {
      Want want = allocation.wants().get(i);
      Offer offer = allocation.offers()[i];
      claims[i] = want.supply().wish(offer, want, allowance(change, offer, want, null));
    }
    change.requireWithinLimits();
    return List.of(claims);
  }

  /**
   * Takes what a waiter wished for, under the limits that it already counts against, or refuses.
   */
  static List<Claim> grant(OrderChange change, List<Claim> wishes, Allocation allocation) {
    check(change, List.of(), allocation);
    change.requireNothingLacking();
    Claim[] claims = new Claim[wishes.size()];
    for (int i = 0; i < claims.length; i++) {
      Want want = allocation.wants().get(i);
      claims[i] = want.supply().take(change, want, null, wishes.get(i).allowance());
    }
    return List.of(claims);
  }

  /** Returns a claim that counts against today's limit on its thing, if there is one. */
  static Claim underTodaysLimit(OrderChange change, Claim claim) {
    return claim.under(moveToTodaysLimit(change, claim, claim.kept()));
  }

  /** Counts units of a claim against today's limit on its thing, if any, and returns its name. */
  @CanIgnoreReturnValue
  static @Nullable String moveToTodaysLimit(OrderChange change, Claim claim, long units) {
    change.releaseAllowance(claim, units);
    return use(change, claim.key(), claim.supply().offer(change.txn(), claim.key()), units);
  }

  /** Puts all that a hold has back on sale, or takes a waiter off its lists. */
  static void releaseAll(OrderChange change, OrderState order) {
    if (order.state() == Order.State.WAITING) {
      Waiting.leave(change.txn(), order);
      order.lines().forEach(wish -> change.releaseAllowance(wish, wish.quantity()));
      return;
    }
    for (Claim claim : order.lines()) {
      release(change, claim);
    }
  }

  private static void release(OrderChange change, Claim claim) {
    claim.supply().release(change, claim);
    change.releaseAllowance(claim, claim.quantity());
  }

  private static @Nullable Claim heldOf(List<Claim> held, Want want) {
    int index = Wants.indexIn(held, want);
    return index < 0 ? null : held.get(index);
  }

  /** Returns the limit that a claim counts against. One that grows comes under today's limit. */
  private static @Nullable String allowance(
      OrderChange change, Offer offer, Want want, @Nullable Claim had) {
    if (had != null && want.quantity() <= had.quantity()) {
      change.releaseAllowance(had, had.quantity() - want.quantity());
      return had.allowance();
    }
    if (had != null) {
      change.releaseAllowance(had, had.quantity());
    }
    return use(change, want.key(), offer, want.quantity());
  }

  private static @Nullable String use(OrderChange change, Key thing, Offer offer, long units) {
    BuyerLimit limit = BuyerLimit.of(thing, offer);
    if (limit == null) {
      return null;
    }
    change.useAllowance(limit, units);
    return limit.name();
  }

  /** Refuses an order unless each later step, under an idempotency key, fits one commit. */
  static void admit(Txn txn, String id, OrderState order) {
    OrderState.Footprint step = order.largestStep(id);
    txn.admit(step.keys(), step.bytes());
    OrderState.Hold hold = order.state() == Order.State.HELD ? order.hold() : null;
    if (hold != null && !txn.fits(step.keys() + order.lines().size())) {
      order
          .lines()
          .forEach(line -> line.supply().keepSmall(txn, line, order.at() + hold.maxMillis()));
    }
  }
}
