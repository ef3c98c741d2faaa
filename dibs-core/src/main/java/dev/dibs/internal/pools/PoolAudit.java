package dev.dibs.internal.pools;

import dev.dibs.internal.audit.Books;
import dev.dibs.internal.audit.Figure;
import dev.dibs.internal.audit.Total;
import dev.dibs.internal.supply.PartUse;
import dev.dibs.internal.supply.Supply;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Walk;
import java.util.HashSet;
import java.util.Set;

/** Holds pools to their units, and taken units to their orders. */
final class PoolAudit {
  static final Figure AVAILABLE = new Figure("pool", "available", "its units");
  private static final Figure TOTAL = new Figure("pool", "total", "its units");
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
                  page.forEach(pool -> enterPool(books, pool));
                  return page.size();
                });
    books.saw(Books.Seen.POOLS, count);
  }

  static void enterUnits(Books books) {
    new Walk(books.source(), UnitState.KIND).forEach(unit -> enterUnit(books, unit));
  }

  static void enterClaim(Books books, Supply.Owned owned) {
    Units units = Units.of(owned.claim());
    Set<String> kept = new HashSet<>(units.all());
    units.refunded().forEach(kept::remove);
    units.returned().forEach(kept::remove);
    for (String unit : kept) {
      books.counted(taken(owned.claim().name(), unit, owned.orderId()), 1, owned.stamp());
    }
  }

  private static void enterPool(Books books, Entry entry) {
    PoolState pool = (PoolState) entry.value();
    books.stored(TOTAL.of(entry.key().path()), pool.total(), entry.stamp());
    books.stored(AVAILABLE.of(entry.key().path()), pool.available(), entry.stamp());
    PartUse.enterWhole(books, entry);
  }

  private static void enterUnit(Books books, Entry entry) {
    String pool = entry.key().name();
    String orderId = ((UnitState) entry.value()).orderId();
    books.counted(TOTAL.of(pool), 1, entry.stamp());
    if (orderId == null) {
      books.counted(AVAILABLE.of(pool), 1, entry.stamp());
    } else {
      books.stored(taken(pool, entry.key().part(), orderId), 1, entry.stamp());
    }
  }
}
