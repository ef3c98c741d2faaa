package dev.dibs.internal.stock;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.HistoryEntry;
import dev.dibs.Page;
import dev.dibs.Paging;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.rules.Pages;
import dev.dibs.internal.rules.Query;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Walk;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lists an item's history. */
public final class StockLists {
  /** The page, and how many of its movements have been read. */
  private static final Pattern HISTORY_CURSOR = Pattern.compile("([0-9a-v]{6,60})-([0-9]{1,7})");

  private StockLists() {}

  /** Lists the changes of all items that have had a sku. */
  public static Query<Page<HistoryEntry>> history(String sku, boolean newestFirst, Paging paging) {
    return lookup -> {
      String name = Check.name("sku", sku);
      HistoryReader reader = new HistoryReader(Pages.limit(paging), newestFirst);
      Key resumed = null;
      if (paging.after() != null) {
        Matcher cursor = HISTORY_CURSOR.matcher(paging.after());
        if (!cursor.matches()) {
          throw Pages.badCursor();
        }
        resumed = Key.of(HistoryPage.KIND, name, cursor.group(1));
        Entry page = lookup.source().load(List.of(resumed)).get(resumed);
        if (page == null) {
          throw Pages.badCursor();
        }
        reader.read(page, Integer.parseInt(cursor.group(2)));
      }
      if (reader.next == null) {
        new Walk(
                lookup.source(),
                HistoryPage.range(name, newestFirst).from(resumed),
                HistoryPage.MOST_A_SCAN)
            .forEachWhile(page -> reader.read(page, 0));
      }
      if (resumed == null && reader.entries.isEmpty()) {
        lookup.require(ItemState.key(name));
      }
      return new Page<>(List.copyOf(reader.entries), reader.next);
    };
  }

  private static final class HistoryReader {
    private final int limit;
    private final boolean newestFirst;
    private final List<HistoryEntry> entries = new ArrayList<>();
    private @Nullable String next;

    HistoryReader(int limit, boolean newestFirst) {
      this.limit = limit;
      this.newestFirst = newestFirst;
    }

    /** Returns whether there is room for more. */
    @CanIgnoreReturnValue
    boolean read(Entry stored, int skip) {
      HistoryPage page = (HistoryPage) stored.value();
      int size = page.movements().size();
      for (int i = skip; i < size && next == null; i++) {
        if (entries.size() == limit) {
          next = stored.key().part() + "-" + i;
        } else {
          entries.add(page.view(newestFirst ? size - 1 - i : i));
        }
      }
      return next == null;
    }
  }
}
