package dev.dibs.server.csv;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.Count;
import dev.dibs.Item;
import dev.dibs.StockCalls;
import dev.dibs.internal.rules.Check;
import dev.dibs.internal.rules.Limits;
import dev.dibs.internal.rules.Refusal;
import dev.dibs.server.csv.ImportReport.Effect;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one row will do.
 *
 * @param item as it stands, if it exists
 * @param after what will be on hand, if that can be told beforehand
 */
record Step(
    Row row, @Nullable Item item, Effect effect, @Nullable Long after, List<Action<Item>> actions) {
  static final int MOST_ACTIONS = 3;

  private static final StockCalls<Action<Item>> STOCK = Actions.stock();

  /** Decides what a row does, or refuses it. */
  static Step of(Row row, @Nullable Item item, Mode mode, Bookmark bookmark) {
    boolean unmarked = mode instanceof Mode.AtMark && item != null && row.mark() == null;
    boolean addsOnce = mode instanceof Mode.Add add && !add.again();
    if (bookmark.isPast(row.line()) || (bookmark.finishedBefore() && (unmarked || addsOnce))) {
      return new Step(row, item, Effect.SKIPPED, item == null ? null : item.onHand(), List.of());
    }
    if (unmarked) {
      throw Refusal.invalid(
          "the item",
          "exists, so its row needs the mark from an export, or else --as-of, --add or --overwrite");
    }
    if (item == null || !(mode instanceof Mode.Add)) {
      Check.range(Column.ON_HAND.title(), row.quantity(), 0, Limits.TOTAL);
    }
    return item == null
        ? new Step(row, null, Effect.CREATED, row.quantity(), creation(row, mode))
        : change(row, item, mode);
  }

  /** Tells whether it holds an adjustment, which only a transaction with a key may. */
  boolean adjusts(Mode mode) {
    return item == null ? actions.size() > 1 : mode instanceof Mode.Add;
  }

  /** A new item takes its row's mark, so that the row still means the same on a later import. */
  private static List<Action<Item>> creation(Row row, Mode mode) {
    long mark = mode instanceof Mode.AtMark && row.mark() != null ? row.mark() : 0;
    long start = Math.max(0, row.quantity() - mark);
    List<Action<Item>> actions = new ArrayList<>(1);
    actions.add(STOCK.create(row.sku(), start, row.settings()));
    if (mark != 0) {
      actions.add(STOCK.adjust(row.sku(), mark, "the mark of an imported row"));
    }
    if (start + mark != row.quantity()) {
      actions.add(STOCK.count(row.sku(), Count.overwrite(row.quantity())));
    }
    return actions;
  }

  private static Step change(Row row, Item item, Mode mode) {
    String sku = row.sku();
    long quantity = row.quantity();
    Long after;
    Action<Item> move;
    boolean doubtful = false;
    if (mode instanceof Mode.AsOf asOf) {
      after = null;
      move = STOCK.count(sku, Count.asOf(quantity, asOf.time()));
    } else if (mode instanceof Mode.Add) {
      after = item.onHand() + quantity;
      move = STOCK.adjust(sku, quantity, "an import");
    } else if (mode instanceof Mode.AtMark && row.mark() != null) {
      long left = quantity + item.mark() - row.mark();
      after = Math.max(0, left);
      // More cannot have left than was there, unless the mark is another item's.
      doubtful = left < 0;
      move = STOCK.count(sku, Count.atMark(quantity, row.mark()));
    } else {
      after = quantity;
      move = STOCK.count(sku, Count.overwrite(quantity));
    }
    List<Action<Item>> actions = new ArrayList<>(2);
    if (doubtful || after == null || after != item.onHand()) {
      actions.add(move);
    }
    if (row.changesSettingsOf(item)) {
      actions.add(STOCK.update(sku, row.settings()));
    }
    return new Step(
        row, item, actions.isEmpty() ? Effect.UNCHANGED : Effect.CHANGED, after, actions);
  }
}
