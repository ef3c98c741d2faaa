package dev.dibs.internal.pools;

import dev.dibs.internal.input.Refusal;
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
 */
record PoolWant(Key key, long quantity, List<String> named) implements Want {

  /** Returns how many units Dibs is to pick. */
  long unnamed() {
    return quantity - named.size();
  }

  @Override
  public Supply supply() {
    return PoolSupply.INSTANCE;
  }

  @Override
  public Want withQuantity(long units) {
    return new PoolWant(key, units, named.stream().limit(units).toList());
  }

  @Override
  public Want sum(List<Want> all) {
    Set<String> names = new LinkedHashSet<>();
    long units = 0;
    for (Want part : all) {
      units += part.quantity();
      for (String unit : ((PoolWant) part).named) {
        if (!names.add(unit)) {
          throw Refusal.invalid("lines", "name the unit '" + unit + "' twice");
        }
      }
    }
    return new PoolWant(key, units, List.copyOf(names));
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
  public void load(Keys keys) {
    keys.need(key);
    for (String unit : named) {
      keys.need(UnitState.key(key.path(), unit));
    }
    if (unnamed() > 0) {
      keys.expect(UnitState.free(key.path()), (int) unnamed());
    }
  }

  @Override
  public List<?> meaning() {
    return List.of(key.text(), quantity, named.stream().sorted().toList());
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
