package dev.dibs.postgres;

import dev.dibs.internal.stock.HistoryPage;
import dev.dibs.internal.stock.ItemState;
import dev.dibs.store.Key;

/**
 * Where the entries of a kind lie. This and {@link Columns} are all that the store knows of
 * particular kinds.
 */
enum Place {
  /** The table {@code items}, which has a column for each number. */
  ITEMS,
  /** Rows of {@code entries} that are written behind their item, so nobody else sits on them. */
  PAGES,
  /** The other rows of {@code entries}, each with its value as JSON. */
  ENTRIES;

  static Place of(Key key) {
    if (key.kind() == ItemState.KIND) {
      return ITEMS;
    }
    return key.kind() == HistoryPage.KIND ? PAGES : ENTRIES;
  }
}
