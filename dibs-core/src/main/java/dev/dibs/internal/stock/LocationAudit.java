package dev.dibs.internal.stock;

import dev.dibs.Location;
import dev.dibs.internal.audit.Books;
import dev.dibs.internal.audit.Figure;
import dev.dibs.internal.supply.Spread;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Walk;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Sets each location against its item's history, its orders, and what its item keeps of it. */
final class LocationAudit {
  private static final String KIND = "location";
  private static final Figure ON_HAND_BY_HISTORY = new Figure(KIND, "onHand", "its history");
  private static final Figure HELD_BY_HISTORY = new Figure(KIND, "held", "its history");
  private static final Figure COMMITTED_BY_HISTORY = new Figure(KIND, "committed", "its history");
  private static final Figure HELD = new Figure(KIND, "held", "its orders");
  private static final Figure COMMITTED = new Figure(KIND, "committed", "its orders");
  private static final Figure LISTED = new Figure(KIND, "listed", "its entry");
  private static final Figure STOCKED = new Figure(KIND, "stocked", "its figures");
  private static final Figure COUNT = new Figure("item", "locations", "their entries");
  private static final Figure WITHHELD = new Figure("item", "withheld", "its locations");
  private static final Figure SHORTFALL = new Figure("item", "shortfall", "its locations");

  private LocationAudit() {}

  static void enterLocations(Books books) {
    new Walk(books.source(), Locations.KIND).forEach(entry -> enterLocation(books, entry));
  }

  private static void enterLocation(Books books, Entry entry) {
    ItemState state = (ItemState) entry.value();
    String sku = entry.key().name();
    String name = entry.key().part();
    long stamp = entry.stamp();
    books.stored(ON_HAND_BY_HISTORY.of(sku, name), state.onHand(), stamp);
    books.stored(HELD_BY_HISTORY.of(sku, name), state.held(), stamp);
    books.stored(COMMITTED_BY_HISTORY.of(sku, name), state.committed(), stamp);
    if (isNamedByOrders(name)) {
      books.stored(HELD.of(sku, name), state.held(), stamp);
      books.stored(COMMITTED.of(sku, name), state.committed(), stamp);
    }
    books.counted(LISTED.of(sku, name), 1, stamp);
    books.counted(STOCKED.of(sku, name), Locations.available(state) > 0 ? 1 : 0, stamp);
    books.counted(COUNT.of(sku, ""), 1, stamp);
    books.counted(WITHHELD.of(sku, ""), Locations.withheld(state), stamp);
    books.counted(SHORTFALL.of(sku, ""), state.shortfall(), stamp);
  }

  /** Older orders do not name {@code default}. It has the rest of the totals, which are checked. */
  private static boolean isNamedByOrders(String location) {
    return !location.equals(Location.DEFAULT);
  }

  static void enterDirectories(Books books) {
    new Walk(books.source(), Directory.KIND).forEachPage(page -> enterDirectories(books, page));
  }

  private static void enterDirectories(Books books, List<Entry> page) {
    Map<Key, Entry> items =
        books.source().loadEach(page.stream().map(LocationAudit::itemOf).toList());
    for (Entry entry : page) {
      Directory directory = (Directory) entry.value();
      Entry item = items.get(itemOf(entry));
      BitSet stocked = item == null ? new BitSet() : ((ItemState) item.value()).spread().bits();
      String sku = entry.key().path();
      for (int i = 0; i < directory.size(); i++) {
        books.stored(LISTED.of(sku, directory.name(i)), 1, entry.stamp());
        if (item != null) {
          books.stored(STOCKED.of(sku, directory.name(i)), stocked.get(i) ? 1 : 0, item.stamp());
        }
      }
    }
  }

  private static Key itemOf(Entry directory) {
    return ItemState.key(directory.key().path());
  }

  static void enterSpread(Books books, String sku, Spread spread, long stamp) {
    books.stored(COUNT.of(sku, ""), spread.count(), stamp);
    books.stored(WITHHELD.of(sku, ""), spread.withheld(), stamp);
    books.stored(SHORTFALL.of(sku, ""), spread.shortfall(), stamp);
  }

  /** Enters what an item's history has moved at each location. */
  static void enterHistory(Books books, String sku, Collection<Movement.Part> sums, long stamp) {
    for (Movement.Part sum : sums) {
      books.counted(ON_HAND_BY_HISTORY.of(sku, sum.location()), sum.onHand(), stamp);
      books.counted(HELD_BY_HISTORY.of(sku, sum.location()), sum.held(), stamp);
      books.counted(COMMITTED_BY_HISTORY.of(sku, sum.location()), sum.committed(), stamp);
    }
  }

  /** Enters what an order has at a location. */
  static void count(Books books, String sku, String at, long held, long committed, long stamp) {
    if (isNamedByOrders(at)) {
      books.counted(HELD.of(sku, at), held, stamp);
      books.counted(COMMITTED.of(sku, at), committed, stamp);
    }
  }
}
