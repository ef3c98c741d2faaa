package dev.dibs.internal.stock;

import dev.dibs.Code;
import dev.dibs.Location;
import dev.dibs.LocationSettings;
import dev.dibs.Settings;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Limits;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.rules.IfMatch;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.Terms;
import dev.dibs.internal.supply.TermsPatch;
import dev.dibs.store.Key;
import java.time.Instant;
import java.util.Collection;
import java.util.List;

/** What the commands that add, change and delete a location share. */
abstract class LocationCommand extends ItemCommand {
  final String location;
  final Key at;

  LocationCommand(String sku, IfMatch ifMatch, String location) {
    super(sku, ifMatch);
    this.location = Check.name("location", location);
    this.at = Locations.key(key, this.location);
  }

  @Override
  final Collection<String> named() {
    return List.of(location);
  }

  @Override
  public final void load(Keys keys) {
    super.load(keys);
    keys.need(at);
    keys.need(Directory.key(key));
  }

  /** Validates a location's settings, and returns those that an item has too. */
  static TermsPatch terms(LocationSettings given) {
    if (given.priority() != null) {
      Check.total("priority", given.priority());
    }
    Settings settings = Settings.none();
    if (given.safetyStock() != null) {
      settings = settings.safetyStock(given.safetyStock());
    }
    if (given.backorderLimit() != null) {
      settings = settings.backorderLimit(given.backorderLimit());
    }
    return TermsPatch.forItem(given.paused() == null ? settings : settings.paused(given.paused()));
  }

  /** Returns an item that had no locations with all that it had at {@code default}. */
  final ItemState withDefault(Txn txn, ItemState item) {
    if (item.held() > 0 && txn.now() < item.spread().noneUntil()) {
      throw new Refusal(
          Code.IN_USE,
          key
              + " may be in a cart that is too large for this store to end once the item has locations: try again when nothing is held, or after "
              + Instant.ofEpochMilli(item.spread().noneUntil()));
    }
    Terms backorders = backorderLimit(item.terms().backorderLimit()).applyTo(Terms.DEFAULT);
    ItemState moved =
        open(
            txn,
            item.withTerms(backorderLimit(0).applyTo(item.terms())),
            Location.DEFAULT,
            0,
            backorders);
    Movement.Part all =
        new Movement.Part(Location.DEFAULT, item.onHand(), item.held(), item.committed());
    return Locations.follow(txn, key, moved, Movement.at(Movement.Type.LOCATION_ADDED, null, all));
  }

  private static TermsPatch backorderLimit(long units) {
    return TermsPatch.forItem(Settings.none().backorderLimit(units));
  }

  /** Writes a location that is empty and before its first version, and returns the item with it. */
  final ItemState open(Txn txn, ItemState item, String name, long priority, Terms terms) {
    if (item.terms().untracked()) {
      throw Refusal.invalid("location", "needs a tracked item, and " + key + " is not");
    }
    Limits.atMost(item.spread().count() + 1, Limits.LOCATIONS, "locations an item");
    ItemState listed =
        item.withSpread(
            Directory.of(txn, key, item.spread()).rewrite(txn, key, item.spread(), name, priority));
    ItemState empty = ItemState.empty(txn.newId(), terms);
    ItemState counted = empty.counted(Marks.offset(empty, "created", 0, 0), txn.now(), 0);
    return Locations.replace(txn, key, listed, name, null, counted);
  }
}
