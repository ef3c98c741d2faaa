package dev.dibs.internal.stock;

import dev.dibs.Done;
import dev.dibs.Item;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.rules.IfMatch;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.Spread;
import java.util.List;

/** Deletes a location of which nothing is promised. Its units leave the item's totals. */
final class DeleteLocation extends LocationCommand {
  DeleteLocation(String sku, IfMatch ifMatch, String location) {
    super(sku, ifMatch, location);
  }

  @Override
  public Done<Item> decide(Txn txn) {
    ItemState item = current(txn);
    ItemState gone = Refusal.unlessFound(at, txn.get(at, ItemState.class));
    DeleteItem.requireUnused(at, gone);
    Spread spread =
        Directory.of(txn, key, item.spread())
            .rewrite(txn, key, item.spread(), location, null)
            .plus(-Locations.withheld(gone), 0);
    txn.delete(at);
    ItemState edited = item.withSpread(spread);
    if (!edited.hasLocations()) {
      // It is counted as a whole again, and no earlier count knows what its locations did.
      edited = edited.counted(Marks.offset(item, "emptied", item.version(), 0), txn.now(), 0);
    }
    Movement.Part stock = new Movement.Part(location, -gone.onHand(), 0, 0);
    return Done.changed(
        change(txn, item, edited, Movement.at(Movement.Type.LOCATION_DELETED, null, stock)));
  }

  @Override
  public String name() {
    return "deleteLocation";
  }

  @Override
  public List<?> meaning() {
    return List.of(sku, ifMatch, location);
  }

  @Override
  public List<?> parts() {
    return List.of("sku", "ifMatch", "location");
  }
}
