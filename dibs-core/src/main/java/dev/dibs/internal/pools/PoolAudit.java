package dev.dibs.internal.pools;

import dev.dibs.internal.audit.Books;
import dev.dibs.internal.audit.Figure;
import dev.dibs.internal.audit.Total;
import dev.dibs.internal.supply.PartUse;
import dev.dibs.internal.supply.Supply;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Walk;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Holds pools to their units, and taken units to their orders. */
final class PoolAudit {
  static final Figure AVAILABLE = new Figure("pool", "available", "its units");
  private static final Figure TOTAL = new Figure("pool", "total", "its units");
  private static final Figure BLOCKED = new Figure("pool", "blocked", "its units");
  private static final Figure TAKEN = new Figure("unit", "taken", "the order");

  private PoolAudit() {}

  /** Returns the figure that is 1 while this order has this unit. */
  private static Total taken(String pool, String unit, String orderId) {
    return TAKEN.of(pool, unit + Key.SEPARATOR + orderId);
  }

  static void enterPools(Books books) {
    long count =
        new Walk(books.source(), PoolState.KIND)
            .sumOverPages(
                page -> {
                  List<Entry> live = page.stream().filter(pool -> !isDeleted(pool)).toList();
                  live.forEach(pool -> enterPool(books, pool));
                  return live.size();
                });
    books.saw(Books.Seen.POOLS, count);
  }

  private static boolean isDeleted(Entry pool) {
    return ((PoolState) pool.value()).deleted();
  }

  /** Returns the pools that have only remains, by name. */
  static Map<String, Entry> deleted(Books books) {
    Map<String, Entry> deleted = new HashMap<>();
    new Walk(books.source(), PoolState.KIND)
        .forEach(
            pool -> {
              if (isDeleted(pool)) {
                deleted.put(pool.key().path(), pool);
              }
            });
    return deleted;
  }

  static void enterUnits(Books books) {
    Map<String, Entry> remains = deleted(books);
    remains.forEach(
        (pool, entry) ->
            books.stored(TOTAL.of(pool), ((PoolState) entry.value()).total(), entry.stamp()));
    Set<String> deleted = remains.keySet();
    new Walk(books.source(), UnitState.KIND).forEach(unit -> enterUnit(books, unit, deleted));
  }

  /** Only what is bought can outlive its pool. */
  static void enterClaims(Books books, List<Supply.Owned> claims) {
    Map<Key, Entry> pools =
        books
            .source()
            .loadEach(claims.stream().map(owned -> owned.claim().key()).distinct().toList());
    for (Supply.Owned owned : claims) {
      Entry pool = pools.get(owned.claim().key());
      if (!owned.bought() || (pool != null && PoolState.gave(pool.value(), owned.claim()))) {
        enterClaim(books, owned);
      }
    }
  }

  private static void enterClaim(Books books, Supply.Owned owned) {
    for (String unit : Units.of(owned.claim()).kept()) {
      books.counted(taken(owned.claim().name(), unit, owned.orderId()), 1, owned.stamp());
    }
  }

  private static void enterPool(Books books, Entry entry) {
    PoolState pool = (PoolState) entry.value();
    books.stored(TOTAL.of(entry.key().path()), pool.total(), entry.stamp());
    books.stored(AVAILABLE.of(entry.key().path()), pool.available(), entry.stamp());
    books.stored(BLOCKED.of(entry.key().path()), pool.layoutOrNone().blocked(), entry.stamp());
    SeatAudit.enterLayout(books, entry, pool.layoutOrNone());
    PartUse.enterWhole(books, entry);
  }

  private static void enterUnit(Books books, Entry entry, Set<String> deleted) {
    String pool = entry.key().name();
    UnitState unit = (UnitState) entry.value();
    books.counted(TOTAL.of(pool), 1, entry.stamp());
    if (deleted.contains(pool)) {
      return;
    }
    if (unit.row() != null) {
      books.stored(SeatAudit.seat(pool, entry.key().part()), unit.row() + 1L, entry.stamp());
    } else {
      enterState(books, pool, entry.key().part(), unit, entry.stamp());
    }
  }

  static void enterState(Books books, String pool, String unit, UnitState state, long stamp) {
    if (state.orderId() != null) {
      books.stored(taken(pool, unit, state.orderId()), 1, stamp);
    } else {
      books.counted((state.blocked() ? BLOCKED : AVAILABLE).of(pool), 1, stamp);
    }
  }
}
