package dev.dibs.internal.stock;

import static dev.dibs.internal.stock.ItemState.LEVEL;
import static dev.dibs.internal.stock.ItemState.SURE_LEVEL;
import static dev.dibs.internal.stock.ItemState.TURNOVER;

import dev.dibs.internal.rules.Limits;
import dev.dibs.internal.rules.Txn;
import dev.dibs.store.Key;

/**
 * How far an item's totals may be from those that a sale was decided on. With 5,000 left, selling
 * 16 is right whether a rival has sold 10 or 100. Only at a threshold does the figure itself count.
 */
public final class Margins {
  private static final long BOTTOM = Long.MIN_VALUE;
  private static final long TOP = Long.MAX_VALUE;

  private Margins() {}

  /** Returns how many units of an item can be ordered, or {@code wanted} if that many can. */
  public static long availableUpTo(Txn txn, Key key, ItemState item, long wanted) {
    long soldOut = soldOutLevel(item);
    if (item.gauge(SURE_LEVEL) >= soldOut + wanted) {
      txn.rely(key, SURE_LEVEL, soldOut + wanted, TOP);
      return wanted;
    }
    if (item.available() == 0) {
      txn.rely(key, LEVEL, BOTTOM, soldOut);
      return 0;
    }
    txn.relyExactly(key);
    return Math.min(wanted, item.available());
  }

  /** Relies on totals at which a change crosses no threshold or, if it does, on the exact ones. */
  static void relyOnSameEvents(Txn txn, Key key, ItemState before, ItemState after) {
    long rise = after.gauge(LEVEL) - before.gauge(LEVEL);
    if (after.gauge(TURNOVER) > before.gauge(TURNOVER)) {
      txn.rely(
          key, TURNOVER, BOTTOM, Limits.TOTAL - after.gauge(TURNOVER) + before.gauge(TURNOVER));
    }
    if (rise == 0) {
      return;
    }
    long level = before.gauge(LEVEL);
    long soldOut = soldOutLevel(before);
    Long lowStockAt = before.terms().lowStockAt();
    long low = soldOut + (lowStockAt == null ? 0 : lowStockAt);
    // The levels from which the change starts and ends between the same two thresholds.
    long above = level > low ? low : level > soldOut ? soldOut : BOTTOM;
    long upTo = level > low ? TOP : level > soldOut ? low : soldOut;
    long lowest = above == BOTTOM ? BOTTOM : above + 1 - Math.min(0, rise);
    long highest = upTo == TOP ? TOP : upTo - Math.max(0, rise);
    if (level < lowest || level > highest) {
      txn.relyExactly(key);
    } else {
      txn.rely(key, LEVEL, lowest, highest);
    }
  }

  /** Returns the highest level at which nothing is available. */
  private static long soldOutLevel(ItemState item) {
    return item.terms().safetyStock() - item.terms().backorderLimit();
  }
}
