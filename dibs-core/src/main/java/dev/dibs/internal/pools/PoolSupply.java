package dev.dibs.internal.pools;

import dev.dibs.Line;
import dev.dibs.Reason;
import dev.dibs.internal.audit.Books;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Limits;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.notes.Note;
import dev.dibs.internal.notes.Notes;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.Claim;
import dev.dibs.internal.supply.Offer;
import dev.dibs.internal.supply.OrderStep;
import dev.dibs.internal.supply.Supply;
import dev.dibs.internal.supply.Want;
import dev.dibs.store.Entity;
import dev.dibs.store.Key;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How orders take from pools. */
public final class PoolSupply implements Supply {
  static final PoolSupply INSTANCE = new PoolSupply();

  private static final Map<String, Class<? extends Claim.Detail>> DETAILS =
      Map.of(Units.FIELD, Units.class);

  @Override
  public @Nullable Want want(Line line) {
    if (line instanceof Line.AnyOf any) {
      Key key = PoolState.key(Check.name("pool", any.pool()));
      return new PoolWant(
          key, Check.range("quantity", any.quantity(), 1, Limits.QUANTITY), List.of());
    }
    if (line instanceof Line.Named one) {
      Key key = PoolState.key(Check.name("pool", one.pool()));
      return new PoolWant(key, 1, List.of(Check.name("unit", one.unit())));
    }
    return null;
  }

  @Override
  public Map<String, Class<? extends Claim.Detail>> storedDetails() {
    return DETAILS;
  }

  @Override
  public Offer offer(Txn txn, Key key) {
    return PoolState.roughly(txn, key);
  }

  @Override
  public void check(OrderStep step, Offer offer, Want want, @Nullable Claim had) {
    Key key = want.key();
    if (had != null) {
      requireSource(offer, had);
    }
    long own = had == null ? 0 : had.quantity();
    boolean takesMore = want.quantity() > own;
    long lost = 0;
    // An order's shipped units are as taken for its exchange as another order's.
    Set<String> kept = had == null ? Set.of() : Set.copyOf(Units.of(had).all());
    for (String unit : named(want)) {
      String owner = UnitState.require(step.txn(), key.path(), unit).orderId();
      takesMore |= owner == null;
      if (owner != null && !kept.contains(unit)) {
        step.lacks(new Line.Named(key.path(), unit));
        lost++;
      }
    }
    if (takesMore) {
      step.requireOnSale(key, offer.terms());
    }
    long needed = want.quantity() - lost;
    long most = own + Notes.availableUpTo(step.txn(), key, (PoolState) offer, needed - own);
    if (needed > most) {
      step.lacks(new Reason.Shortage(null, key.path(), want.quantity(), most));
    }
  }

  @Override
  public Claim take(OrderStep step, Want want, @Nullable Claim had, @Nullable String allowance) {
    Txn txn = step.txn();
    String name = want.key().path();
    PoolState pool = PoolState.roughly(txn, want.key());
    Set<String> spare = new LinkedHashSet<>(had == null ? List.of() : Units.of(had).all());
    List<String> all = new ArrayList<>(named(want));
    List<String> taken = new ArrayList<>();
    for (String unit : named(want)) {
      if (!spare.remove(unit)) {
        txn.put(UnitState.key(name, unit), new UnitState(step.orderId()));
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
          UnitState.takeAny(txn, name, pool, want.quantity() - all.size(), step.orderId());
      all.addAll(picked);
      taken.addAll(picked);
      pool = pool.pickedUpTo(picked.get(picked.size() - 1));
    }
    boolean confirms = step.type() == OrderStep.Type.CONFIRM && had != null;
    move(step, want.key(), pool, taken, freed, confirms ? all : List.of());
    int unnamed = all.size() - named(want).size();
    Units units = new Units(List.copyOf(all), unnamed, List.of(), List.of(), List.of());
    return new Claim(name, pool.incarnation(), all.size(), allowance, units);
  }

  @Override
  public void release(OrderStep step, Claim held) {
    PoolState pool = PoolState.roughly(step.txn(), held.key());
    requireSource(pool, held);
    move(step, held.key(), pool, List.of(), Units.of(held).all(), List.of());
  }

  /** Whether a unit is held or sold is its order's to say, so nothing is written. */
  @Override
  public void confirm(OrderStep step, Claim held) {
    step.report(new PoolReport(held.name(), List.of(), List.of(), Units.of(held).all()));
  }

  /** Asks for the same units where they are still free, and any for those that Dibs had picked. */
  @Override
  public Want again(Txn txn, Want want, Claim expired) {
    Units units = Units.of(expired);
    Set<String> chosen = Set.copyOf(units.chosen());
    Set<String> asked = Set.copyOf(named(want));
    List<String> names = new ArrayList<>(named(want));
    List<String> chosenAndGone = new ArrayList<>();
    long replaceable = 0;
    for (String unit : units.all()) {
      if (asked.contains(unit) || names.size() == want.quantity()) {
        continue;
      }
      if (UnitState.FREE.equals(txn.get(UnitState.key(expired.name(), unit), UnitState.class))) {
        names.add(unit);
      } else if (chosen.contains(unit)) {
        chosenAndGone.add(unit);
      } else {
        replaceable++;
      }
    }
    // Asking for what cannot be replaced makes the refusal name it.
    long missing = Math.max(0, want.quantity() - names.size() - replaceable);
    chosenAndGone.stream().limit(missing).forEach(names::add);
    return new PoolWant(want.key(), want.quantity(), names);
  }

  @Override
  public void checkFulfilment(OrderStep step, Claim bought, Want portion) {
    if (step.type() == OrderStep.Type.UNSHIP) {
      requireSource(step.txn().get(bought.key(), PoolState.class), bought);
    }
  }

  @Override
  public Claim.Detail fulfil(OrderStep step, Claim bought, Want portion) {
    Txn txn = step.txn();
    Key key = portion.key();
    List<String> units = named(portion);
    OrderStep.Type type = step.type();
    if (!PoolState.gave(txn.get(key, PoolState.class), bought)) {
      return Units.of(bought).after(type, units);
    }
    if (type == OrderStep.Type.REFUND || type == OrderStep.Type.RESTOCK) {
      move(step, key, PoolState.require(txn, key), List.of(), units, List.of());
    } else {
      if (type == OrderStep.Type.WRITE_OFF) {
        units.forEach(unit -> txn.delete(UnitState.key(key.path(), unit)));
        txn.put(key, PoolState.require(txn, key).moved(txn, -units.size(), 0));
      }
      step.report(new PoolReport(key.path(), List.of(), List.of(), units));
    }
    return Units.of(bought).after(type, units);
  }

  /** Refuses to move units whose pool was deleted, since their names may be another pool's now. */
  private static void requireSource(@Nullable Entity pool, Claim claim) {
    Refusal.unlessFound(claim.key(), PoolState.gave(pool, claim) ? pool : null);
  }

  private static List<String> named(Want want) {
    return ((PoolWant) want).named();
  }

  /** Frees units, moves the pool's count by those and the ones just taken, and reports all. */
  private static void move(
      OrderStep step,
      Key key,
      PoolState pool,
      List<String> taken,
      List<String> freed,
      List<String> used) {
    Txn txn = step.txn();
    for (String unit : freed) {
      txn.put(UnitState.key(key.path(), unit), UnitState.FREE);
    }
    boolean moves = !taken.isEmpty() || !freed.isEmpty();
    if (step.reserves()) {
      txn.reserve(key, pool.withReserved(pool.reserved() + taken.size()));
      step.leaveNote(key, taken.size());
    } else if (moves) {
      txn.put(key, pool.moved(txn, 0, (long) freed.size() - taken.size()));
    }
    if (moves || !used.isEmpty()) {
      step.report(new PoolReport(key.path(), taken, freed, used));
    }
  }

  @Override
  public void audit(Books books, List<Owned> claims) {
    PoolAudit.enterClaims(books, claims);
  }

  @Override
  public long auditNote(Books books, Claim claim, Key totals, Note.Step step, long stamp) {
    books.counted(PoolAudit.AVAILABLE.of(claim.name()), claim.quantity(), stamp);
    return claim.quantity();
  }
}
