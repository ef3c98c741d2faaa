package dev.dibs.internal.leases;

import dev.dibs.Lease;
import dev.dibs.Page;
import dev.dibs.Paging;
import dev.dibs.internal.rules.Pages;
import dev.dibs.internal.rules.Query;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Range;

/** Lists leases. */
public final class LeaseLists {
  private LeaseLists() {}

  /** Lists those that are live. A page is short by the ones that have only just run out. */
  public static Query<Page<Lease>> live(Paging paging) {
    return lookup -> {
      Range held =
          new Range.Tagged(LeaseState.KIND, LeaseState.HELD, Pages.after(paging, LeaseState::key));
      Page<Entry> page = Pages.scan(lookup.source(), held, paging, Key::path);
      long now = lookup.now();
      return new Page<>(
          page.values().stream()
              .filter(entry -> entry.value().due() > now)
              .map(entry -> ((LeaseState) entry.value()).view(entry.key()))
              .toList(),
          page.next());
    };
  }
}
