package dev.dibs.internal.stock;

import dev.dibs.internal.supply.Supply;
import dev.dibs.internal.supply.Want;
import dev.dibs.store.Key;
import java.util.List;

/** A quantity of an item. */
record ItemWant(Key key, long quantity) implements Want {
  @Override
  public Supply supply() {
    return ItemSupply.INSTANCE;
  }

  @Override
  public Want withQuantity(long units) {
    return new ItemWant(key, units);
  }

  @Override
  public List<?> meaning() {
    return List.of(key.text(), quantity, List.of());
  }
}
