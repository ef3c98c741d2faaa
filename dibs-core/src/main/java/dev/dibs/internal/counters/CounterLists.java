package dev.dibs.internal.counters;

import dev.dibs.Counter;
import dev.dibs.Page;
import dev.dibs.Paging;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.rules.Pages;
import dev.dibs.internal.rules.Query;
import dev.dibs.store.Entry;
import dev.dibs.store.Range;

/** Lists counters. */
final class CounterLists {
  private CounterLists() {}

  /** Lists those whose name starts with a prefix and whose window has not ended. */
  static Query<Page<Counter>> live(String prefix, Paging paging) {
    return lookup -> {
      Range range =
          new Range.Prefixed(
              CounterState.KIND,
              Check.prefix("prefix", prefix),
              Pages.after(paging, CounterState::key),
              false);
      long now = lookup.now();
      Page<Entry> page =
          Pages.search(
              lookup.source(),
              range,
              paging,
              entry -> entry.value().due() > now,
              entry -> entry.key().path());
      return Pages.map(page, entry -> ((CounterState) entry.value()).view(entry.key()));
    };
  }
}
