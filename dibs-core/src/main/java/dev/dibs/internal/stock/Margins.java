package dev.dibs.internal.stock;

import static dev.dibs.internal.notes.Noted.LEVEL;
import static dev.dibs.internal.notes.Noted.SURE_LEVEL;
import static dev.dibs.internal.stock.ItemState.TURNOVER;

import dev.dibs.internal.input.Limits;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.notes.Notes;
import dev.dibs.internal.rules.Txn;
import dev.dibs.store.Key;
import java.util.Objects;

/**
 * How far an item's totals may be from those that a sale was decided on. With 5,000 left, selling
 * 16 is right whether a rival has sold 10 or 100. Only at a threshold does the figure itself count.
 */
final class Margins {
  private static final long BOTTOM = Long.MIN_VALUE;
  private static final long TOP = Long.MAX_VALUE;

  private Margins() {}

  /** Reserves units that were found to be available, for a note that takes them. */
  static void reserve(Txn txn, Key key, ItemState item, long units) {
    ItemState after = item.withReserved(item.reserved() + units);
    requireWithinLimit(txn, key, item, after, "quantity");
    txn.reserve(key, after);
  }

  /**
   * Returns an item to which units are about to come back. If sales that only notes show may have
   * crossed a threshold, or may keep it low, they are settled first. Otherwise an event would be
   * lost, or come twice.
   */
  static ItemState beforeRelease(Txn txn, Key key, ItemState item) {
    long below = thresholdBelow(item);
    if (below == BOTTOM) {
      return item;
    }
    boolean mayStayLow = item.reserved() > 0 && item.gauge(LEVEL) <= lowLevel(item);
    if (item.gauge(SURE_LEVEL) > below && !mayStayLow) {
      txn.rely(key, SURE_LEVEL, below + 1, TOP);
      return item;
    }
    Notes.settleAll(txn, key, item);
    return ItemState.require(txn, key);
  }

  /** Refuses a change that takes a total past the limit, and blames this field. */
  static void requireWithinLimit(
      Txn txn, Key key, ItemState before, ItemState after, String field) {
    long turnover = after.gauge(TURNOVER);
    if (Math.max(Math.max(after.onHand(), Math.abs(after.mark())), turnover) > Limits.TOTAL) {
      txn.relyExactly(key);
      throw Refusal.invalid(
          field, "would take a total of '" + key.path() + "' past " + Limits.TOTAL);
    }
    if (turnover > before.gauge(TURNOVER)) {
      txn.rely(key, TURNOVER, BOTTOM, Limits.TOTAL - turnover + before.gauge(TURNOVER));
    }
  }

  /** Relies on totals at which a change crosses no threshold or, if it does, on the exact ones. */
  static void relyOnSameEvents(Txn txn, Key key, ItemState before, ItemState after) {
    long rise = after.gauge(LEVEL) - before.gauge(LEVEL);
    if (rise == 0) {
      return;
    }
    long level = before.gauge(LEVEL);
    long below = thresholdBelow(before);
    long above =
        level > lowLevel(before) ? TOP : below == BOTTOM ? before.soldOutLevel() : lowLevel(before);
    // The levels from which the change starts and ends between the same two thresholds.
    long lowest = below == BOTTOM ? BOTTOM : below + 1 - Math.min(0, rise);
    long highest = above == TOP ? TOP : above - Math.max(0, rise);
    if (level < lowest || level > highest) {
      txn.relyExactly(key);
    } else {
      txn.rely(key, LEVEL, lowest, highest);
    }
  }

  private static long thresholdBelow(ItemState item) {
    long level = item.gauge(LEVEL);
    if (level > lowLevel(item)) {
      return lowLevel(item);
    }
    return level > item.soldOutLevel() ? item.soldOutLevel() : BOTTOM;
  }

  /** Returns the highest level at which stock is low, or else sold out. */
  private static long lowLevel(ItemState item) {
    return item.soldOutLevel() + Objects.requireNonNullElse(item.terms().lowStockAt(), 0L);
  }
}
