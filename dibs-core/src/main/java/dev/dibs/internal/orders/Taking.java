package dev.dibs.internal.orders;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.Line;
import dev.dibs.Reason;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.notes.Notes;
import dev.dibs.internal.pools.PoolState;
import dev.dibs.internal.pools.UnitState;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.stock.ItemState;
import dev.dibs.internal.stock.Terms;
import dev.dibs.store.Entity;
import dev.dibs.store.Key;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns the lines that an order holds into the lines it wants, all or nothing. Placing, amending,
 * confirming, cancelling and expiring are all this one rule, from or to no lines.
 */
final class Taking {
  private final OrderChange change;
  private final Txn txn;
  private final @Nullable String buyer;
  private final List<OrderLine> held;
  private final boolean buying;

  private List<Reason.Shortage> shortages = List.of();
  private List<Line.Named> contested = List.of();

  /** For each limit that a line grows under, the tightest that those lines' things set. */
  private @Nullable Map<String, BuyerLimit> limits;

  private Taking(OrderChange change, @Nullable String buyer, List<OrderLine> held, boolean buying) {
    this.change = change;
    this.txn = change.txn();
    this.buyer = buyer;
    this.held = held;
    this.buying = buying;
  }

  /**
   * Returns the order's new lines, or refuses.
   *
   * @param buying whether the wanted units end up bought rather than held
   */
  @CanIgnoreReturnValue
  static List<OrderLine> reshape(
      OrderChange change,
      @Nullable String buyer,
      List<OrderLine> held,
      List<Want> wants,
      boolean buying) {
    return new Taking(change, buyer, held, buying).reshape(wants);
  }

  private List<OrderLine> reshape(List<Want> wants) {
    for (Want want : wants) {
      check(want, heldOf(want.key()));
    }
    if (!shortages.isEmpty()) {
      throw new Refusal(new Reason.OutOfStock(shortages, contested));
    }
    if (!contested.isEmpty()) {
      throw new Refusal(new Reason.UnitsTaken(contested));
    }
    OrderLine[] lines = new OrderLine[wants.size()];
    for (int i = 0; i < lines.length; i++) {
      lines[i] = take(wants.get(i), heldOf(wants.get(i).key()));
    }
    for (OrderLine line : held) {
      Key key = line.key();
      if (wants.stream().noneMatch(want -> want.key().equals(key))) {
        take(new Want(key, 0, List.of()), line);
      }
    }
    if (limits != null) {
      limits.values().forEach(limit -> limit.require(txn, Objects.requireNonNull(buyer)));
    }
    return List.of(lines);
  }

  private @Nullable OrderLine heldOf(Key key) {
    for (OrderLine line : held) {
      if (line.name().equals(key.path())
          && (line.units() != null) == (key.kind() == PoolState.KIND)) {
        return line;
      }
    }
    return null;
  }

  private void check(Want want, @Nullable OrderLine old) {
    long had = old == null ? 0 : old.quantity();
    if (want.ofPool()) {
      checkPool(want, had);
    } else if (want.quantity() > had) {
      ItemState item = ItemState.roughly(txn, want.key());
      checkTerms(want, item.terms());
      long most = had + Notes.availableUpTo(txn, want.key(), item, want.quantity() - had);
      if (want.quantity() > most) {
        addShortage(new Reason.Shortage(want.key().path(), null, want.quantity(), most));
      }
    }
  }

  private void checkPool(Want want, long had) {
    String name = want.key().path();
    PoolState pool = PoolState.roughly(txn, want.key());
    boolean takesMore = want.quantity() > had;
    long lost = 0;
    for (String unit : want.named()) {
      String owner = UnitState.require(txn, name, unit).orderId();
      takesMore |= owner == null;
      if (owner != null && !owner.equals(change.id())) {
        contested = contested.isEmpty() ? new ArrayList<>() : contested;
        contested.add(new Line.Named(name, unit));
        lost++;
      }
    }
    if (takesMore) {
      checkTerms(want, pool.terms());
    }
    long most = had + Notes.availableUpTo(txn, want.key(), pool, want.quantity() - lost - had);
    if (want.quantity() - lost > most) {
      addShortage(new Reason.Shortage(null, name, want.quantity(), most));
    }
  }

  private void checkTerms(Want want, Terms terms) {
    if (terms.perBuyerLimit() != null && buyer == null) {
      throw Refusal.invalid("buyer", "is required: " + want.key() + " has a per-buyer limit");
    }
    terms.requireOnSale(txn, want.key().path());
  }

  private void addShortage(Reason.Shortage shortage) {
    shortages = shortages.isEmpty() ? new ArrayList<>(2) : shortages;
    shortages.add(shortage);
  }

  @CanIgnoreReturnValue
  private OrderLine take(Want want, @Nullable OrderLine old) {
    if (want.ofPool()) {
      return takeUnits(want, old);
    }
    ItemState item = ItemState.roughly(txn, want.key());
    long had = old == null ? 0 : old.quantity();
    long bought = buying ? want.quantity() : 0;
    change.moveItem(want.key(), item, 0, want.quantity() - bought - had, bought, bought);
    return OrderLine.ofItem(
        want.key().path(), item.incarnation(), want.quantity(), allowance(want, old, item));
  }

  private OrderLine takeUnits(Want want, @Nullable OrderLine old) {
    String name = want.key().path();
    PoolState pool = PoolState.roughly(txn, want.key());
    Set<String> spare = new LinkedHashSet<>(old == null ? List.of() : old.unitNames());
    List<String> all = new ArrayList<>(want.named());
    List<String> taken = new ArrayList<>();
    for (String unit : want.named()) {
      if (!spare.remove(unit)) {
        txn.put(UnitState.key(name, unit), new UnitState(change.id()));
        taken.add(unit);
      }
    }
    // Units that the order has already serve as "any" before new ones are picked.
    List<String> freed = new ArrayList<>();
    for (String unit : spare) {
      (all.size() < want.quantity() ? all : freed).add(unit);
    }
    if (all.size() < want.quantity()) {
      List<String> picked =
          UnitState.takeAny(txn, name, pool, want.quantity() - all.size(), change.id());
      all.addAll(picked);
      taken.addAll(picked);
      pool = pool.pickedUpTo(picked.get(picked.size() - 1));
    }
    for (String unit : freed) {
      txn.put(UnitState.key(name, unit), UnitState.FREE);
    }
    if (taken.size() + freed.size() > 0) {
      change.movePool(want.key(), pool, (long) freed.size() - taken.size(), buying);
    }
    change.reportUnits(name, taken, freed, buying && old != null ? all : List.of());
    return OrderLine.ofPool(name, all, (int) want.unnamed(), allowance(want, old, pool));
  }

  /** Returns the limit that a line counts against. One that grows comes under today's limit. */
  private @Nullable String allowance(Want want, @Nullable OrderLine old, Entity thing) {
    if (old != null && want.quantity() <= old.quantity()) {
      old.releaseAllowance(txn, buyer, old.quantity() - want.quantity());
      return old.allowance();
    }
    if (old != null) {
      old.releaseAllowance(txn, buyer, old.quantity());
    }
    BuyerLimit limit = BuyerLimit.of(want.key(), thing);
    if (limit == null) {
      return null;
    }
    Allowance.add(
        txn, Objects.requireNonNull(buyer), limit.name(), limit.member(), want.quantity());
    limits = limits == null ? new LinkedHashMap<>() : limits;
    limits.merge(limit.name(), limit, (one, other) -> other.most() < one.most() ? other : one);
    return limit.name();
  }

  /** Refuses an order unless each later step, under an idempotency key, fits one commit. */
  static void admit(Txn txn, String id, OrderState order) {
    OrderState.Footprint step = order.largestStep(id);
    txn.admit(step.keys(), step.bytes());
  }
}
