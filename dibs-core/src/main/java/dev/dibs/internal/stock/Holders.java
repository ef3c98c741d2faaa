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
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the orders that hold units of an item from its latest history. That spares a quiet item a
 * search through all holds in the store, and placing a hold an index by item.
 */
final class Holders {
  /** Past this much history the item is busy, and its holds are likely a fair share of all. */
  private static final int MOST_MOVEMENTS = 4_096;

  private final ItemState item;
  private final Set<String> holders = new HashSet<>();
  private final Set<String> ended = new HashSet<>();
  private long unexplained;
  private long nextVersion;

  private Holders(ItemState item) {
    this.item = item;
    this.unexplained = item.held();
    this.nextVersion = item.version();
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
    Entry item = Refusal.unlessFound(key, found.get(key));
    Holders search = new Holders((ItemState) item.value());
    for (Entry entry : found.values()) {
      if (entry.value() instanceof Note note && note.step() == Note.Step.HOLD) {
        search.holders.add(Note.orderOf(entry.key()));
      }
    }
    if (search.unexplained != 0) {
      new Walk(source, HistoryPage.range(key.path(), true), HistoryPage.MOST_A_SCAN)
          .forEachWhile(page -> search.read((HistoryPage) page.value()));
    }
    return search.unexplained == 0 && search.holders.size() <= Limits.PAGE
        ? Optional.of(search.holders)
        : Optional.empty();
  }

  /** Reads a page backwards, and tells whether to read the one before it. */
  private boolean read(HistoryPage page) {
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
    nextVersion = page.firstVersion() - 1;
    return unexplained != 0 && item.version() - nextVersion < MOST_MOVEMENTS;
  }

  private void count(Movement movement) {
    String order = movement.orderId();
    if (order == null || movement.held() == 0 || ended.contains(order)) {
      return;
    }
    if (movement.type() == Movement.Type.PLACED || movement.type() == Movement.Type.AMENDED) {
      holders.add(order);
      unexplained -= movement.held();
    } else {
      ended.add(order);
    }
  }
}
