package dev.dibs.internal.stock;

import dev.dibs.Location;
import dev.dibs.internal.audit.Books;
import dev.dibs.internal.audit.Figure;
import dev.dibs.internal.audit.Total;
import dev.dibs.internal.supply.Claim;
import dev.dibs.internal.supply.PartUse;
import dev.dibs.internal.supply.Supply;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Walk;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Walks items and history side by side, since both sort by sku, and replays each history. */
final class ItemAudit {
  private static final Figure HELD = new Figure("item", "held", "its orders");
  private static final Figure COMMITTED = new Figure("item", "committed", "its orders");
  private static final Figure SOLD = new Figure("item", "sold", "its orders");
  private static final Figure ON_HAND_BY_HISTORY = new Figure("item", "onHand", "its history");
  private static final Figure HELD_BY_HISTORY = new Figure("item", "held", "its history");
  private static final Figure COMMITTED_BY_HISTORY = new Figure("item", "committed", "its history");
  private static final Figure SOLD_BY_HISTORY = new Figure("item", "sold", "its history");
  private static final Figure MARK = new Figure("item", "mark", "its history");
  private static final Figure MARK_OF_PAGE = new Figure("item", "mark", "the history before it");
  private static final Figure VERSION = new Figure("item", "version", "the length of its history");

  private final Walk items;
  private final Walk history;
  private final Books books;

  private ItemAudit(Books books) {
    this.items = new Walk(books.source(), ItemState.KIND);
    this.history = new Walk(books.source(), HistoryPage.KIND);
    this.books = books;
  }

  static void enterItems(Books books) {
    books.saw(Books.Seen.ITEMS, new ItemAudit(books).run());
  }

  static void enterClaims(Books books, List<Supply.Owned> claims) {
    Set<Key> returnedTo =
        claims.stream()
            .map(Supply.Owned::claim)
            .filter(claim -> claim.returned() != 0)
            .map(Claim::key)
            .collect(Collectors.toSet());
    Map<Key, Entry> items = returnedTo.isEmpty() ? Map.of() : books.source().loadEach(returnedTo);
    for (Supply.Owned owned : claims) {
      Claim claim = owned.claim();
      if (owned.bought()) {
        long bought = claim.quantity() - claim.refunded();
        long returned = claim.returned() != 0 && exists(claim, items) ? claim.returned() : 0;
        count(books, claim, 0, bought - claim.shipped(), bought - returned, owned.stamp());
      } else {
        count(books, claim, claim.quantity(), 0, 0, owned.stamp());
      }
      for (Source source : ItemDetail.of(claim).from()) {
        long committed = owned.bought() ? source.open() : 0;
        LocationAudit.count(
            books,
            claim.name(),
            source.place(),
            source.open() - committed,
            committed,
            owned.stamp());
        Backorders.count(books, claim.name(), source, owned.stamp());
      }
    }
  }

  private static boolean exists(Claim claim, Map<Key, Entry> items) {
    Entry item = items.get(claim.key());
    return item != null && ((ItemState) item.value()).incarnation() == claim.incarnation();
  }

  static void count(Books books, Claim claim, long held, long committed, long sold, long stamp) {
    books.counted(HELD.of(claim.name(), claim.incarnation()), held, stamp);
    books.counted(COMMITTED.of(claim.name(), claim.incarnation()), committed, stamp);
    books.counted(SOLD.of(claim.name(), claim.incarnation()), sold, stamp);
  }

  /** Returns how many items there are. */
  private long run() {
    long count = 0;
    while (true) {
      Entry item = items.peek();
      Entry page = history.peek();
      if (page != null && (item == null || ownerOf(page).compareTo(item.key()) < 0)) {
        audit(page.key().name(), null);
      } else if (item != null) {
        audit(item.key().path(), item);
        items.advance();
        count++;
      } else {
        return count;
      }
    }
  }

  private static Key ownerOf(Entry page) {
    return ItemState.key(page.key().name());
  }

  private void audit(String sku, @Nullable Entry entry) {
    Map<Long, Replay> replays = new HashMap<>();
    if (entry != null) {
      ItemState item = (ItemState) entry.value();
      Replay replay = new Replay(sku, item.incarnation(), item);
      replay.enter(item.version(), item.held(), item.committed(), item.sold(), entry.stamp());
      replays.put(item.incarnation(), replay);
      if (item.hasLocations()) {
        LocationAudit.enterSpread(books, sku, item.spread(), entry.stamp());
      }
      PartUse.enterWhole(books, entry);
    }
    for (Entry stored; (stored = history.peek()) != null && stored.key().name().equals(sku); ) {
      HistoryPage page = (HistoryPage) stored.value();
      Replay replay = replays.computeIfAbsent(page.incarnation(), id -> new Replay(sku, id, null));
      replay.read(page, stored.stamp());
      if (replay.deleted) {
        replays.remove(page.incarnation());
      }
      history.advance();
    }
  }

  /** The totals of one incarnation, as far as its history has been read. */
  private final class Replay {
    private final String sku;
    private final long incarnation;
    private final @Nullable ItemState item;
    private long version;
    private long onHand;
    private long held;
    private long committed;
    private long sold;
    private long mark;
    private long shipped;
    private boolean deleted;

    /** What has moved at each location but {@code default}, which has the rest. */
    private final Map<String, Movement.Part> elsewhere = new HashMap<>();

    Replay(String sku, long incarnation, @Nullable ItemState item) {
      this.sku = sku;
      this.incarnation = incarnation;
      this.item = item;
    }

    private Total total(Figure figure) {
      return figure.of(sku, incarnation);
    }

    void enter(long lastVersion, long inCarts, long unshipped, long bought, long stamp) {
      books.stored(total(VERSION), lastVersion, stamp);
      books.stored(total(HELD), inCarts, stamp);
      books.stored(total(COMMITTED), unshipped, stamp);
      books.stored(total(SOLD), bought, stamp);
    }

    void read(HistoryPage page, long stamp) {
      books.counted(total(VERSION), page.movements().size(), stamp);
      // Past a gap nothing can be replayed. The ledger tells a lost page from one that lags.
      if (page.firstVersion() != version + 1) {
        return;
      }
      if (page.markBefore() != mark) {
        Total ofPage = new Total(MARK_OF_PAGE, sku, "before version " + (version + 1), incarnation);
        books.compare(ofPage, page.markBefore(), mark);
      }
      for (Movement movement : page.movements()) {
        apply(movement);
        if (item != null && version == item.version()) {
          compareWith(item);
          if (item.hasLocations()) {
            enterLocations(stamp);
          }
        }
      }
      if (deleted && item == null) {
        // Returns no longer reach a deleted item, so its orders are held to what it shipped.
        enter(version, held, committed, shipped, stamp);
      }
    }

    private void apply(Movement movement) {
      version++;
      onHand += movement.onHand();
      held += movement.held();
      committed += movement.committed();
      sold += movement.sold();
      mark += movement.mark();
      for (Movement.Part part : movement.parts()) {
        if (!part.location().equals(Location.DEFAULT)) {
          elsewhere.merge(part.location(), part, Movement.Part::plus);
        }
      }
      if (movement.type() == Movement.Type.SHIPPED || movement.type() == Movement.Type.UNSHIPPED) {
        shipped -= movement.committed();
      }
      deleted = movement.type() == Movement.Type.DELETED;
    }

    private void enterLocations(long stamp) {
      Movement.Part rest = new Movement.Part(Location.DEFAULT, onHand, held, committed);
      for (Movement.Part part : elsewhere.values()) {
        rest = rest.plus(new Movement.Part("", -part.onHand(), -part.held(), -part.committed()));
      }
      LocationAudit.enterHistory(books, sku, elsewhere.values(), stamp);
      LocationAudit.enterHistory(books, sku, List.of(rest), stamp);
    }

    private void compareWith(ItemState stored) {
      books.compare(total(ON_HAND_BY_HISTORY), stored.onHand(), onHand);
      books.compare(total(HELD_BY_HISTORY), stored.held(), held);
      books.compare(total(COMMITTED_BY_HISTORY), stored.committed(), committed);
      books.compare(total(SOLD_BY_HISTORY), stored.sold(), sold);
      books.compare(total(MARK), stored.mark(), mark);
    }
  }
}
