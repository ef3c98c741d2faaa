package dev.dibs.server.csv;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.Count;
import dev.dibs.Item;
import dev.dibs.Settings;
import dev.dibs.StockCalls;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Limits;
import dev.dibs.internal.input.Refusal;
import dev.dibs.server.csv.ImportReport.Effect;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one row will do.
 *
 * @param item as it stands, if it exists
 * @param after what will be on hand, if that can be told beforehand
 */
record Step(
    Row row, @Nullable Item item, Effect effect, @Nullable Long after, List<Action<Item>> actions) {
  private static final StockCalls<Action<Item>> STOCK = Actions.stock();

  /** Decides what a row does, or refuses it. */
  static Step of(Row row, Standing standing, Mode mode, Bookmark bookmark) {
    Item item = standing instanceof Standing.Present present ? present.item() : null;
    boolean delivered =
        mode instanceof Mode.Add add
            && add.delivery() != null
            && add.delivery() <= bookmark.timesFinished();
    if (bookmark.isPast(row.line()) || delivered) {
      return idle(row, item, Effect.SKIPPED);
    }
    if (item == null || !(mode instanceof Mode.Add)) {
      Check.range(Column.ON_HAND.title(), row.quantity(), 0, Limits.TOTAL);
    }
    if (standing instanceof Standing.Absent) {
      if (row.origin() != null && row.origin().hadUnlistedSettings()) {
        throw Refusal.invalid(
            "the item",
            "was untracked or had parts or locations, which a file does not carry: create it through the API first");
      }
      Action<Item> creation = STOCK.create(row.sku(), row.quantity(), row.settings());
      return new Step(row, null, Effect.CREATED, row.quantity(), List.of(creation));
    }
    // Counts that were all applied once can only undo what has happened since.
    boolean spent = mode.isOfThePast() && bookmark.timesFinished() > 0;
    if (!(standing instanceof Standing.Present present)) {
      if (row.keepsFigure() && row.edits().changes().isEmpty()) {
        return idle(row, null, Effect.UNCHANGED);
      }
      if (spent) {
        return idle(row, null, Effect.SKIPPED);
      }
      throw Refusal.invalid(
          "the item", "has been deleted: remove the row, or empty its mark to create it again");
    }
    if (mode instanceof Mode.AtMark && row.origin() == null) {
      if (spent) {
        return idle(row, item, Effect.SKIPPED);
      }
      throw Refusal.invalid(
          "the item",
          "exists, so its row needs its own mark from an export, or else --as-of, --add or --overwrite");
    }
    Step change = change(row, present, mode);
    return spent && !change.actions.isEmpty() ? idle(row, item, Effect.SKIPPED) : change;
  }

  private static Step idle(Row row, @Nullable Item item, Effect effect) {
    return new Step(row, item, effect, item == null ? null : item.onHand(), List.of());
  }

  /** Returns how many plain rows it is worth in a commit, since its answer reads its locations. */
  int size() {
    return 1 + (item == null ? 0 : item.locations().size());
  }

  /** Tells whether it holds an adjustment, which only a transaction with a key may. */
  boolean adjusts(Mode mode) {
    return item != null && mode instanceof Mode.Add;
  }

  private static Step change(Row row, Standing.Present present, Mode mode) {
    Item item = present.item();
    String sku = row.sku();
    long quantity = row.quantity();
    Origin origin = row.origin();
    Long after = item.onHand();
    List<Action<Item>> actions = new ArrayList<>(2);
    if (mode instanceof Mode.AsOf asOf) {
      after = null;
      actions.add(STOCK.count(sku, Count.asOf(quantity, asOf.time())));
    } else if (mode instanceof Mode.Add && quantity != 0) {
      after = item.onHand() + quantity;
      actions.add(STOCK.adjust(sku, quantity, "an import"));
    } else if (mode instanceof Mode.Overwrite && quantity != item.onHand()) {
      after = quantity;
      actions.add(STOCK.count(sku, Count.overwrite(quantity)));
    } else if (mode instanceof Mode.AtMark
        && origin != null
        && !row.keepsFigure()
        && !present.counted()) {
      long left = quantity + item.mark() - origin.mark();
      if (left != item.onHand()) {
        after = Math.max(0, left);
        actions.add(STOCK.count(sku, Count.atMark(quantity, origin.mark())));
      }
    }
    boolean edited = mode instanceof Mode.AtMark && !row.keepsFigure();
    if (item.locations().size() > 1 && (edited || !actions.isEmpty())) {
      throw Refusal.invalid(
          "the item",
          "has "
              + item.locations().size()
              + " locations, and a file cannot say which one this figure is for");
    }
    Settings settings = mode instanceof Mode.Overwrite ? row.settings() : row.edits();
    if (differ(settings, item)) {
      actions.add(STOCK.update(sku, settings));
    }
    return new Step(
        row, item, actions.isEmpty() ? Effect.UNCHANGED : Effect.CHANGED, after, actions);
  }

  private static boolean differ(Settings settings, Item item) {
    for (Column column : Column.SETTINGS) {
      Optional<Object> given = settings.changes().get(column.setting());
      if (given != null && !given.equals(Optional.ofNullable(column.of(item)))) {
        return true;
      }
    }
    return false;
  }
}
