package dev.dibs.server.csv;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.Code;
import dev.dibs.Count;
import dev.dibs.Dibs;
import dev.dibs.Item;
import dev.dibs.Outcome;
import dev.dibs.Paging;
import java.util.ArrayList;
import java.util.List;

/** What the store has for a row's sku. */
sealed interface Standing {
  /** No item, and no reason not to create one. */
  record Absent() implements Standing {}

  /** The row is from an export, and the item has been deleted. */
  record Deleted() implements Standing {}

  /**
   * An item.
   *
   * @param counted whether its latest count is the row's own, from an earlier import
   */
  record Present(Item item, boolean counted) implements Standing {}

  /** Returns the standing of each row. */
  static List<Standing> of(Dibs dibs, List<Row> rows, Mode mode, Bookmark bookmark) {
    List<Outcome<?>> items =
        dibs.batch(rows.stream().map(row -> Actions.stock().get(row.sku())).toList());
    List<Standing> standings = new ArrayList<>(rows.size());
    List<Integer> tried = new ArrayList<>();
    List<Action<?>> trials = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      Row row = rows.get(i);
      Origin origin = row.origin();
      if (items.get(i).code() == Code.NOT_FOUND) {
        boolean deleted = origin != null && mode.isOfThePast() && hasHistory(dibs, row.sku());
        standings.add(deleted ? new Deleted() : new Absent());
        continue;
      }
      Item item = (Item) items.get(i).orThrow();
      standings.add(new Present(item, false));
      if (mode instanceof Mode.AtMark
          && origin != null
          && !row.keepsFigure()
          && origin.mark() != item.mark()) {
        // A count ends the item's present mark, unless it is a repeat.
        tried.add(i);
        trials.add(
            Actions.transaction(
                List.of(
                    Actions.stock().count(row.sku(), Count.atMark(row.quantity(), origin.mark())),
                    Actions.stock().count(row.sku(), Count.atMark(0, item.mark())),
                    bookmark.veto())));
      }
    }
    List<Outcome<?>> outcomes = dibs.batch(trials);
    for (int i = 0; i < tried.size(); i++) {
      if (Bookmark.reasons(outcomes.get(i)).stream()
          .allMatch(reason -> reason.code() == Code.NONE)) {
        int place = tried.get(i);
        standings.set(place, new Present((Item) items.get(place).orThrow(), true));
      }
    }
    return standings;
  }

  private static boolean hasHistory(Dibs dibs, String sku) {
    Outcome<?> history = dibs.stock().history(sku, Paging.first(1));
    if (history.code() != Code.NOT_FOUND) {
      history.orThrow();
    }
    return history.isDone();
  }
}
