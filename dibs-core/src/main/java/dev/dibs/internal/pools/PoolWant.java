package dev.dibs.internal.pools;

import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.rules.Command;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.supply.Supply;
import dev.dibs.internal.supply.Want;
import dev.dibs.store.Key;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Units of a pool.
 *
 * @param named the units asked for by name; the rest of the quantity may be any
 * @param adjacent whether that rest must be neighbours
 */
record PoolWant(Key key, long quantity, List<String> named, boolean adjacent) implements Want {

  PoolWant(Key key, long quantity, List<String> named) {
    this(key, quantity, named, false);
  }

  /** Returns how many units Dibs is to pick. */
  long unnamed() {
    return quantity - named.size();
  }

  /** Tells whether Dibs is to pick neighbours. */
  boolean isParty() {
    return adjacent && unnamed() > 0;
  }

  @Override
  public Supply supply() {
    return PoolSupply.INSTANCE;
  }

  @Override
  public Want withQuantity(long units) {
    return new PoolWant(key, units, named.stream().limit(units).toList(), adjacent);
  }

  @Override
  public Want sum(List<Want> all) {
    Set<String> names = new LinkedHashSet<>();
    long units = 0;
    boolean together = false;
    for (Want part : all) {
      units += part.quantity();
      together |= ((PoolWant) part).adjacent;
      for (String unit : ((PoolWant) part).named) {
        if (!names.add(unit)) {
          throw Refusal.invalid("lines", "name the unit '" + unit + "' twice");
        }
      }
    }
    return new PoolWant(key, units, List.copyOf(names), together);
  }

  @Override
  public boolean covers(Want part) {
    return part.quantity() <= quantity && Set.copyOf(named).containsAll(((PoolWant) part).named);
  }

  @Override
  public Want within(Want whole) {
    Stream<String> names = Stream.concat(named.stream(), ((PoolWant) whole).named.stream());
    return new PoolWant(key, quantity, names.distinct().limit(quantity).toList());
  }

  @Override
  public Want without(Want part) {
    return new PoolWant(
        key, quantity - part.quantity(), Units.minus(named, ((PoolWant) part).named));
  }

  @Override
  public void requireSpecific() {
    if (unnamed() > 0) {
      throw Refusal.invalid("lines", "must name the pool units to give back");
    }
  }

  @Override
  public String listing() {
    return ": " + named;
  }

  @Override
  public long unitsWithNames() {
    return quantity;
  }

  @Override
  public boolean countsAsLine() {
    return named.isEmpty();
  }

  @Override
  public boolean commutes() {
    return !adjacent;
  }

  @Override
  public void load(Keys keys) {
    Seating.load(keys, key, named);
    if (unnamed() > 0) {
      keys.expect(UnitState.free(key.path()), (int) unnamed());
      PoolState pool = keys.peek(key, PoolState.class);
      if (pool != null && pool.hasRows()) {
        Seating.loadBest(keys, key.path(), pool.layoutOrNone(), adjacent ? unnamed() : 1);
      }
    }
  }

  @Override
  public List<?> meaning() {
    List<?> plain = List.of(key.text(), quantity, named.stream().sorted().toList());
    return adjacent ? Command.withOptions(plain, true) : plain;
  }

  @Override
  public int weight() {
    int weight = Want.super.weight();
    for (String unit : named) {
      weight += 3 + unit.length();
    }
    return weight;
  }
}
