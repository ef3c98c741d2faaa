package dev.dibs.internal.stock;

import dev.dibs.internal.input.Limits;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.notes.Note;
import dev.dibs.internal.rules.Query;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Portion;
import dev.dibs.store.Source;
import dev.dibs.store.Walk;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Finds the orders that have units of an item by reading its history backwards until a total is
 * explained. That spares a quiet item a search through all orders, and a sale an index by item.
 */
final class Holders {
  /** Past this much history the item is busy, and another way is cheaper. */
  static final int MOST_MOVEMENTS = 4_096;

  private final ItemState item;
  private final ToLongFunction<Movement> share;

  /** How far each order has moved the total in the history that has been read. */
  private final Map<String, Long> moved = new HashMap<>();

  /** The same for those whose earliest movement so far took units, which they have at least. */
  private final Map<String, Long> explained = new HashMap<>();

  private long unexplained;
  private long nextVersion;
  private @Nullable Key earliest;

  /** Searches for the orders behind a total, of which {@code share} gives each movement's part. */
  Holders(Source source, String sku, ItemState item, long total, ToLongFunction<Movement> share) {
    this.item = item;
    this.share = share;
    this.unexplained = total;
    this.nextVersion = item.version();
    new Walk(source, HistoryPage.range(sku, true), HistoryPage.MOST_A_SCAN)
        .forEachWhile(this::read);
  }

  /**
   * Returns the ids of all orders that hold units of the item, and maybe more, unless it is busy.
   */
  static Optional<Set<String>> of(Query.Lookup lookup, Key key) {
    Source source = lookup.source();
    List<Key> notes = lookup.joinable() ? List.of(Note.parent(key)) : List.of();
    Map<Key, Entry> found = source.loadWithParts(List.of(key), notes, Portion.BYTES).orElse(null);
    if (found == null) {
      return Optional.empty();
    }
    ItemState item = (ItemState) Refusal.unlessFound(key, found.get(key)).value();
    Holders search = new Holders(source, key.path(), item, item.held(), Movement::held);
    Set<String> holders = new HashSet<>(search.explained.keySet());
    for (Entry entry : found.values()) {
      if (entry.value() instanceof Note note && note.step() == Note.Step.HOLD) {
        holders.add(Note.orderOf(entry.key()));
      }
    }
    return search.unexplained == 0 && holders.size() <= Limits.PAGE
        ? Optional.of(holders)
        : Optional.empty();
  }

  /** Returns the page of history before which none of the orders had units, if it was found. */
  @Nullable Key earliestPage() {
    return unexplained == 0 ? earliest : null;
  }

  /** Reads a page backwards, and tells whether to read the one before it. */
  private boolean read(Entry entry) {
    HistoryPage page = (HistoryPage) entry.value();
    List<Movement> movements = page.movements();
    if (page.incarnation() != item.incarnation() || page.firstVersion() > nextVersion) {
      // Written since the item was read, or by an earlier item of this name.
      return page.at() >= item.changedAt();
    }
    if (page.firstVersion() + movements.size() - 1 != nextVersion) {
      // A scan that lags has missed a page.
      return false;
    }
    for (int i = movements.size() - 1; i >= 0 && unexplained != 0; i--) {
      count(movements.get(i));
    }
    earliest = entry.key();
    nextVersion = page.firstVersion() - 1;
    return unexplained != 0 && item.version() - nextVersion < MOST_MOVEMENTS;
  }

  private void count(Movement movement) {
    String order = movement.orderId();
    long units = share.applyAsLong(movement);
    if (order == null || units == 0) {
      return;
    }
    long since = moved.merge(order, units, Long::sum);
    unexplained += explained.getOrDefault(order, 0L);
    explained.remove(order);
    if (since > 0 && Takers.takes(movement)) {
      explained.put(order, since);
      unexplained -= since;
    }
  }
}
