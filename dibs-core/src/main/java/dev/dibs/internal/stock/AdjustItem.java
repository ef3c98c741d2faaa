package dev.dibs.internal.stock;

import dev.dibs.Done;
import dev.dibs.Item;
import dev.dibs.internal.Json;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.rules.Command;
import dev.dibs.internal.rules.IfMatch;
import dev.dibs.internal.rules.Txn;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds units to the shelf or removes some. */
public final class AdjustItem extends ItemCommand {
  private final Movement movement;
  private final @Nullable String location;
  private final boolean freeOnly;

  public AdjustItem(
      String sku,
      IfMatch ifMatch,
      long delta,
      @Nullable String reason,
      @Nullable String location,
      boolean freeOnly) {
    super(sku, ifMatch);
    this.location = Check.optionalName("location", location);
    this.freeOnly = freeOnly;
    this.movement =
        Movement.ofShelf(
            Movement.Type.ADJUSTED, Check.total("delta", delta), Check.text("reason", reason));
  }

  @Override
  public Done<Item> decide(Txn txn) {
    ItemState item = current(txn);
    String place = Locations.meant(txn, key, item, location);
    if (freeOnly && movement.onHand() < 0) {
      Locations.requireFree(txn, Locations.shelf(key, item, place), -movement.onHand());
    }
    return Done.changed(
        change(txn, item, item, item.hasLocations() ? movement.at(place) : movement));
  }

  @Override
  Collection<String> named() {
    return location == null ? List.of() : List.of(location);
  }

  @Override
  public boolean needsKey() {
    return true;
  }

  @Override
  public String name() {
    return "adjustItem";
  }

  @Override
  public int weight() {
    return 100 + Json.weight(movement.reason());
  }

  @Override
  public List<?> meaning() {
    return Command.withOptions(
        Arrays.asList(sku, ifMatch, movement.onHand(), movement.reason()),
        location,
        freeOnly ? true : null);
  }

  @Override
  public List<?> parts() {
    return namesOfMeaning("sku", "ifMatch", "delta", "reason", "location", "freeOnly");
  }
}
