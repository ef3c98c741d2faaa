package dev.dibs.internal.stock;

import dev.dibs.internal.Json;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.supply.Supply;
import dev.dibs.internal.supply.Want;
import dev.dibs.store.Key;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A quantity of an item.
 *
 * @param only the locations that it may come from, the preferred first, or none for any
 * @param part whether a bundle asks for it, whose locations mean nothing to an item without any
 * @param plan what {@link Routing} has chosen, if the item has locations
 */
record ItemWant(Key key, long quantity, List<String> only, boolean part, @Nullable Plan plan)
    implements Want {

  /**
   * Where the units that are to be promised come from.
   *
   * @param lacking how many could not be found
   * @param judgedAt the one location that they are lacking at, in an order that may not be split
   */
  record Plan(Map<String, Long> units, long lacking, @Nullable String judgedAt) {}

  ItemWant(Key key, long quantity, List<String> only) {
    this(key, quantity, only, false, null);
  }

  @Override
  public Supply supply() {
    return ItemSupply.INSTANCE;
  }

  @Override
  public Want withQuantity(long units) {
    return new ItemWant(key, units, only, part, null);
  }

  Want planned(Plan chosen) {
    return new ItemWant(key, quantity, only, part, chosen);
  }

  @Override
  public Want asPartOf(Want whole, long units) {
    return new ItemWant(
        key, units, whole instanceof ItemWant item ? item.only : List.of(), true, null);
  }

  /** Lines must agree on their locations. A part narrows them to those of its bundle. */
  @Override
  public Want sum(List<Want> all) {
    long units = 0;
    List<String> common = only;
    for (Want want : all) {
      ItemWant other = (ItemWant) want;
      units += other.quantity;
      if (common.isEmpty() && other.part) {
        common = other.only;
      } else if (other.part ? !other.only.isEmpty() : !other.only.equals(only)) {
        common = common.stream().filter(other.only::contains).toList();
        if (!other.part || common.isEmpty()) {
          throw Refusal.invalid("lines", "give different locations for " + key);
        }
      }
    }
    return new ItemWant(key, units, common, part || only.isEmpty(), null);
  }

  @Override
  public Want within(Want whole) {
    return only.isEmpty() ? new ItemWant(key, quantity, ((ItemWant) whole).only) : this;
  }

  @Override
  public Want joining(Want kept) {
    return within(kept);
  }

  @Override
  public void requireUnrouted() {
    if (!only.isEmpty()) {
      throw Refusal.invalid("lines", "can name locations only where units are taken");
    }
  }

  @Override
  public void load(Keys keys) {
    ItemState item = keys.peek(key, ItemState.class);
    if (item != null && item.hasLocations()) {
      Routing.load(keys, this, item);
    }
  }

  @Override
  public List<?> meaning() {
    return List.of(key.text(), quantity, only);
  }

  @Override
  public int weight() {
    return Want.super.weight() + (only.isEmpty() ? 0 : Json.weight(only));
  }
}
