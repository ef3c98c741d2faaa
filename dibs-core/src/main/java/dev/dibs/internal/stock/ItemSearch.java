package dev.dibs.internal.stock;

import dev.dibs.Item;
import dev.dibs.ItemFilter;
import dev.dibs.Page;
import dev.dibs.Paging;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.rules.Command;
import dev.dibs.internal.rules.Pages;
import dev.dibs.internal.rules.Query;
import dev.dibs.internal.supply.Availability;
import dev.dibs.store.Entry;
import dev.dibs.store.Range;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lists the items that pass a filter. */
final class ItemSearch {
  private final String prefix;
  private final String contains;
  private final ItemFilter.@Nullable State state;

  private ItemSearch(ItemFilter filter) {
    this.prefix = Check.prefix("prefix", Objects.requireNonNullElse(filter.prefix(), ""));
    this.contains =
        fold(Check.prefix("contains", Objects.requireNonNullElse(filter.contains(), "")));
    this.state = filter.state();
  }

  /** Searches all items by sku, a bounded number of them for each page. */
  static Query<Page<Item>> amongAll(ItemFilter filter, Paging paging) {
    return lookup -> new ItemSearch(filter).page(lookup, paging);
  }

  /** Reads the named items, as one page. */
  static Query<Page<Item>> among(List<String> skus, ItemFilter filter, Paging paging) {
    return lookup -> {
      if (paging.after() != null) {
        throw Refusal.invalid("after", "cannot be given with sku");
      }
      ItemSearch search = new ItemSearch(filter);
      List<Command<?>> reads =
          ManyItems.checked(skus).stream().<Command<?>>map(GetItem::listed).toList();
      return search.narrowed(new Page<>(ManyItems.found(lookup.decide(reads)).orThrow(), null));
    };
  }

  private Page<Item> page(Query.Lookup lookup, Paging paging) {
    Range range =
        new Range.Prefixed(ItemState.KIND, prefix, Pages.after(paging, ItemState::key), false);
    Page<Entry> candidates =
        Pages.search(
            lookup.source(), range, paging, entry -> mayPass(entry), entry -> entry.key().path());
    return narrowed(
        Availability.views(lookup, candidates, ItemSearch::view, GetItem::listed, Item.class));
  }

  private static Item view(Entry entry, Availability buyable) {
    return ((ItemState) entry.value()).view(entry.key().path(), buyable, List.of());
  }

  /** Parts and open transactions can lower what is available, which shows only in the view. */
  private boolean mayPass(Entry entry) {
    if (!admits(entry.key().path())) {
      return false;
    }
    ItemState item = (ItemState) entry.value();
    boolean hidden = item.reserved() > 0 || !item.terms().uses().isEmpty();
    return state == null
        || switch (state) {
          case SOLD_OUT -> hidden || item.available() == 0;
          case LOW_STOCK -> item.terms().lowStockAt() != null && (hidden || item.isLow());
          case SHORTFALL -> item.shortfall() > 0;
          case PAUSED -> item.terms().paused();
        };
  }

  private Page<Item> narrowed(Page<Item> page) {
    return new Page<>(page.values().stream().filter(this::passes).toList(), page.next());
  }

  private boolean passes(Item item) {
    return admits(item.sku())
        && (state == null
            || switch (state) {
              case SOLD_OUT -> item.available() == 0;
              case LOW_STOCK -> item.lowStockAt() != null && item.available() <= item.lowStockAt();
              case SHORTFALL -> item.shortfall() > 0;
              case PAUSED -> item.paused();
            });
  }

  private boolean admits(String sku) {
    return sku.startsWith(prefix) && (contains.isEmpty() || fold(sku).contains(contains));
  }

  /** Upper case last, since the lower case of a sigma depends on its place in the word. */
  private static String fold(String text) {
    return text.toLowerCase(Locale.ROOT).toUpperCase(Locale.ROOT);
  }
}
