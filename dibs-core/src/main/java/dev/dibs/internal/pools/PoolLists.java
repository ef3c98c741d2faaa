package dev.dibs.internal.pools;

import dev.dibs.Page;
import dev.dibs.Paging;
import dev.dibs.Pool;
import dev.dibs.Unit;
import dev.dibs.internal.orders.OrderState;
import dev.dibs.internal.rules.Check;
import dev.dibs.internal.rules.Pages;
import dev.dibs.internal.rules.Query;
import dev.dibs.internal.rules.Refusal;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Kind;
import dev.dibs.store.Range;
import dev.dibs.store.Source;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Lists pools and their units. */
public final class PoolLists {
  private PoolLists() {}

  /** Lists pools by name. */
  public static Query<Page<Pool>> pools(Paging paging) {
    return lookup -> {
      Range range = Range.Prefixed.all(Kind.POOL).from(Pages.after(paging, PoolState::key));
      return Pages.map(
          Pages.scan(lookup.source(), range, paging, Key::path),
          entry -> ((PoolState) entry.value()).view(entry.key().path()));
    };
  }

  /** Lists a pool's units by name. */
  public static Query<Page<Unit>> units(String pool, Paging paging) {
    return lookup -> {
      Source source = lookup.source();
      String name = Check.name("pool", pool);
      Range range =
          Range.Prefixed.under(Kind.UNIT, name)
              .from(Pages.after(paging, unit -> UnitState.key(name, unit)));
      Page<Entry> page = Pages.scan(source, range, paging, Key::part);
      if (page.values().isEmpty() && source.load(List.of(PoolState.key(name))).isEmpty()) {
        throw Refusal.notFound(PoolState.key(name));
      }
      Map<Key, Entry> orders =
          source.loadEach(
              page.values().stream().flatMap(unit -> orderKey(unit).stream()).distinct().toList());
      return Pages.map(
          page,
          unit -> {
            OrderState order =
                orderKey(unit)
                    .map(orders::get)
                    .map(found -> (OrderState) found.value())
                    .orElse(null);
            return ((UnitState) unit.value()).view(unit.key(), order);
          });
    };
  }

  private static Optional<Key> orderKey(Entry unit) {
    return Optional.ofNullable(((UnitState) unit.value()).orderId()).map(OrderState::key);
  }
}
