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
import dev.dibs.store.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How orders take from pools. */
public final class PoolSupply implements Supply {
  static final PoolSupply INSTANCE = new PoolSupply();

  private static final Map<String, Class<? extends Claim.Detail>> DETAILS =
      Map.of(Units.FIELD, Units.class);

  @Override
  public Kind kind() {
    return PoolState.KIND;
  }

  @Override
  public @Nullable Want want(Line line) {
    if (line instanceof Line.AnyOf any) {
      Key key = PoolState.key(Check.name("pool", any.pool()));
      return new PoolWant(
          key,
          Check.range("quantity", any.quantity(), 1, Limits.QUANTITY),
          List.of(),
          Objects.equals(any.adjacent(), true));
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
    Seating seating = new Seating(step.txn(), key.path(), (PoolState) offer);
    for (String unit : named(want)) {
      boolean free = seating.stateOf(unit).equals(UnitState.FREE);
      takesMore |= free;
      if (!free && !kept.contains(unit)) {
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
    } else if (((PoolWant) want).isParty()) {
      checkParty(step, (PoolWant) want, seating, kept);
    }
  }

  /** Tries out whether a party fits, beside the named seats and with the order's others let go. */
  private static void checkParty(OrderStep step, PoolWant want, Seating seating, Set<String> kept) {
    step.txn().relyExactly(want.key());
    seating.seatsAmong(kept).forEach(seat -> seating.set(seat, UnitState.FREE));
    seating.seatsAmong(want.named()).forEach(seat -> seating.set(seat, UnitState.BLOCKED));
    // A unit in no row has no neighbours, and enough units are known to be free.
    long longest = Math.max(1, seating.layout().longest());
    if (want.unnamed() > longest) {
      step.lacks(new Reason.NotAdjacent(want.key().path(), want.unnamed(), longest));
    }
  }

  @Override
  public Claim take(OrderStep step, Want want, @Nullable Claim had, @Nullable String allowance) {
    Txn txn = step.txn();
    String name = want.key().path();
    boolean shrinks = had != null && want.quantity() < had.quantity();
    PoolState pool =
        shrinks ? PoolEvents.beforeRelease(txn, want.key()) : PoolState.roughly(txn, want.key());
    Seating seating = new Seating(txn, name, pool);
    List<String> before = had == null ? List.of() : Units.of(had).all();
    List<String> all = new ArrayList<>(named(want));
    UnitState owned = new UnitState(step.orderId());
    Units.minus(all, before).forEach(unit -> seating.set(unit, owned));
    List<String> spare = Units.minus(before, all);
    int unnamed = (int) ((PoolWant) want).unnamed();
    boolean adjacent = ((PoolWant) want).adjacent();
    // Units that the order has already serve as "any" before new ones are picked.
    int serving = adjacent && unnamed > 1 ? 0 : Math.min(unnamed, spare.size());
    all.addAll(spare.subList(0, serving));
    spare.subList(serving, spare.size()).forEach(unit -> seating.set(unit, UnitState.FREE));
    int missing = unnamed - serving;
    if (adjacent && missing > 0 && seating.layout().longest() >= missing) {
      all.addAll(seating.takeTogether(missing, spare, step.orderId()));
    } else {
      all.addAll(seating.takeBest(missing, step.orderId()));
    }
    Units.Rows rows = seating.footprint(before);
    pool = pool.laidOut(seating.save());
    if (all.size() < want.quantity()) {
      all.addAll(UnitState.takeAny(txn, name, pool, want.quantity() - all.size(), step.orderId()));
      pool = pool.pickedUpTo(all.get(all.size() - 1));
    }
    List<String> units = List.copyOf(all);
    List<String> taken = Units.minus(units, before);
    if (adjacent && had != null && !taken.isEmpty()) {
      // A party that moves takes seats though it has not grown.
      step.requireOnSale(want.key(), pool.terms());
    }
    boolean confirms = step.type() == OrderStep.Type.CONFIRM && had != null;
    move(step, want.key(), pool, taken, Units.minus(before, units), confirms ? units : List.of());
    return new Claim(
        name,
        pool.incarnation(),
        units.size(),
        allowance,
        new Units(units, unnamed, adjacent, rows));
  }

  @Override
  public Claim wish(Offer offer, Want want, @Nullable String allowance) {
    Units units = new Units(named(want), 0, ((PoolWant) want).adjacent(), null);
    return new Claim(
        want.key().path(), ((PoolState) offer).incarnation(), want.quantity(), allowance, units);
  }

  @Override
  public void release(OrderStep step, Claim held) {
    PoolState pool = PoolEvents.beforeRelease(step.txn(), held.key());
    requireSource(pool, held);
    free(step, held.key(), pool, Units.of(held).all());
  }

  private static void free(OrderStep step, Key key, PoolState pool, List<String> units) {
    Seating seating = new Seating(step.txn(), key.path(), pool);
    units.forEach(unit -> seating.set(unit, UnitState.FREE));
    move(step, key, pool.laidOut(seating.save()), List.of(), units, List.of());
  }

  /** Whether a unit is held or sold is its order's to say, so nothing is written. */
  @Override
  public void confirm(OrderStep step, Claim held) {
    step.report(PoolReport.using(held.name(), Units.of(held).all()));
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
      Key key = UnitState.key(expired.name(), unit);
      UnitState stored = txn.get(key, UnitState.class);
      if (stored != null
          && stored.resolved(key, row -> txn.get(row, Row.class)).equals(UnitState.FREE)) {
        names.add(unit);
      } else if (chosen.contains(unit)) {
        chosenAndGone.add(unit);
      } else {
        replaceable++;
      }
    }
    boolean moves = units.adjacent() && names.size() < want.quantity() && replaceable > 0;
    if (moves) {
      // A party that has lost a seat is seated again as a whole.
      int size = names.size();
      names.removeIf(unit -> !asked.contains(unit) && !chosen.contains(unit));
      replaceable += size - names.size();
    }
    // Asking for what cannot be replaced makes the refusal name it.
    long missing = Math.max(0, want.quantity() - names.size() - replaceable);
    chosenAndGone.stream().limit(missing).forEach(names::add);
    return new PoolWant(want.key(), want.quantity(), names, moves);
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
      free(step, key, PoolEvents.beforeRelease(txn, key), units);
    } else {
      if (type == OrderStep.Type.WRITE_OFF) {
        PoolState pool = PoolState.require(txn, key);
        Seating seating = new Seating(txn, key.path(), pool);
        units.forEach(seating::remove);
        txn.put(key, pool.laidOut(seating.save()).moved(txn, -units.size(), 0));
      }
      step.report(PoolReport.using(key.path(), units));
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

  /** Moves the pool's count by the units just taken and freed, and reports all. */
  private static void move(
      OrderStep step,
      Key key,
      PoolState pool,
      List<String> taken,
      List<String> freed,
      List<String> used) {
    Txn txn = step.txn();
    PoolState after = null;
    boolean moves = !taken.isEmpty() || !freed.isEmpty();
    if (step.reserves()) {
      txn.reserve(key, pool.withReserved(pool.reserved() + taken.size()));
      step.leaveNote(key, taken.size());
    } else if (moves) {
      after = pool.moved(txn, 0, (long) freed.size() - taken.size());
      PoolEvents.relyOnSame(txn, key, pool, after);
      txn.put(key, after);
    }
    if (!freed.isEmpty()) {
      pool.terms().wakeWaiters(txn, key);
    }
    if (moves || !used.isEmpty()) {
      step.report(new PoolReport(key.path(), taken, freed, used, after));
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
