package dev.dibs.internal.orders;

import dev.dibs.Order;
import dev.dibs.internal.input.Limits;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.Claim;
import dev.dibs.internal.supply.Offer;
import dev.dibs.internal.supply.Supplies;
import dev.dibs.internal.supply.Want;
import dev.dibs.store.Key;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The step from what is asked to what is to be taken: it adds the parts that the things use, sums
 * all that falls on one thing, and lets each supply choose where its wants are served.
 *
 * @param wants one for each line that was asked for, in their order, and then those for mere parts
 * @param offers the thing of each want
 * @param shares the lines that were asked for, or null where the wants are just those
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared, and every sale makes one.
record Allocation(List<Want> wants, Offer[] offers, @Nullable List<Share> shares) {

  /** Allocates the lines of a request, in place of those of a live hold if there is one. */
  static Allocation of(Txn txn, List<Want> asked, @Nullable OrderState held, boolean split) {
    List<Claim> claims = held == null ? List.of() : held.lines();
    return of(txn, asked, held, claims, split);
  }

  /** Allocates what a waiter asked for, with the parts that it had when it came. */
  static Allocation ofWaiter(Txn txn, OrderState waiter) {
    List<Want> asked = waiter.asked().stream().map(Claim::asked).toList();
    return of(txn, asked, waiter, List.of(), !waiter.whole());
  }

  private static Allocation of(
      Txn txn, List<Want> asked, @Nullable OrderState held, List<Claim> claims, boolean split) {
    boolean newcomer = held == null || held.state() != Order.State.WAITING;
    Offer[] offers = offers(txn, asked, newcomer);
    boolean plain = true;
    for (int i = 0; i < offers.length; i++) {
      plain &= uses(asked.get(i), offers[i], held).isEmpty();
    }
    if (plain) {
      return new Allocation(Supplies.allocate(txn, asked, claims, split), offers, null);
    }
    List<List<Want>> uses =
        IntStream.range(0, offers.length)
            .mapToObj(i -> uses(asked.get(i), offers[i], held))
            .toList();
    List<Want> wants = withParts(asked, uses);
    Limits.atMost(wants.size(), Limits.ORDER_THINGS, "items and pools an order, with their parts");
    Map<Key, Integer> ids = new HashMap<>();
    wants.forEach(want -> ids.put(want.id(), ids.size()));
    List<Share> shares =
        IntStream.range(0, offers.length)
            .mapToObj(i -> share(asked.get(i), uses.get(i), ids))
            .toList();
    Offer[] withParts = offers(txn, wants, newcomer);
    return new Allocation(Supplies.allocate(txn, wants, claims, split), withParts, shares);
  }

  /** Returns portions of an order's lines together with the parts that those units took. */
  static List<Want> withParts(List<Want> portions, OrderState order) {
    return order.shares() == null
        ? portions
        : withParts(
            portions,
            portions.stream()
                .map(part -> usesAt(Wants.indexIn(order.lines(), part), order))
                .toList());
  }

  private static List<Want> withParts(List<Want> wants, List<List<Want>> uses) {
    List<Want> all = new ArrayList<>(wants);
    for (int i = 0; i < wants.size(); i++) {
      long units = wants.get(i).quantity();
      for (Want part : uses.get(i)) {
        if (part.quantity() > Limits.TOTAL / units) {
          throw Refusal.invalid("lines", "would take over " + Limits.TOTAL + " of " + part.key());
        }
        all.add(part.asPartOf(wants.get(i), part.quantity() * units));
      }
    }
    return Wants.summed(all);
  }

  /** All taking starts here, so this is where a newcomer lets the waiters go first. */
  private static Offer[] offers(Txn txn, List<Want> wants, boolean newcomer) {
    Offer[] offers = new Offer[wants.size()];
    for (int i = 0; i < offers.length; i++) {
      Want want = wants.get(i);
      offers[i] = want.supply().offer(txn, want.key());
      if (newcomer && offers[i].terms().awaited() != null) {
        Offering.requireServed(txn, want.key());
        offers[i] = want.supply().offer(txn, want.key());
      }
    }
    return offers;
  }

  /** Returns the parts of one unit. A line keeps those that it was taken with, unless it grows. */
  private static List<Want> uses(Want want, Offer offer, @Nullable OrderState held) {
    if (held != null) {
      List<Claim> lines = held.asked();
      int index = Wants.indexIn(lines, want);
      if (index >= 0 && want.quantity() <= lines.get(index).quantity()) {
        return usesAt(index, held);
      }
    }
    return offer.uses();
  }

  private static List<Want> usesAt(int line, OrderState order) {
    List<Share> shares = order.shares();
    return shares == null
        ? List.of()
        : shares.get(line).uses().stream()
            .map(use -> order.lines().get(use.claim()).asked().withQuantity(use.each()))
            .toList();
  }

  private static Share share(Want line, List<Want> parts, Map<Key, Integer> ids) {
    List<Share.Use> uses =
        parts.stream()
            .map(part -> new Share.Use(Objects.requireNonNull(ids.get(part.id())), part.quantity()))
            .toList();
    return new Share(line.quantity(), 0, 0, 0, uses);
  }
}
