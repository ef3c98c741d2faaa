package dev.dibs.internal.orders;

import dev.dibs.Line;
import dev.dibs.Order;
import dev.dibs.Page;
import dev.dibs.Paging;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.input.Limits;
import dev.dibs.internal.rules.Pages;
import dev.dibs.internal.rules.Query;
import dev.dibs.internal.supply.OrderStep;
import dev.dibs.internal.supply.Supplies;
import dev.dibs.internal.supply.Supply.Taker;
import dev.dibs.internal.supply.Want;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Portion;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;

/** Lists the orders that hold an item or have yet to ship it, in the order that they took it. */
final class OpenOrders implements Query<Page<Order>> {
  private final String sku;
  private final BiPredicate<OrderState, Order.State> filter;
  private final Paging paging;

  OpenOrders(String sku, BiPredicate<OrderState, Order.State> filter, Paging paging) {
    this.sku = sku;
    this.filter = filter;
    this.paging = paging;
  }

  @Override
  public Page<Order> run(Lookup lookup) {
    long now = lookup.now();
    return OrderLists.views(lookup, find(lookup, now), now);
  }

  private Page<Entry> find(Lookup lookup, long now) {
    int limit = Pages.limit(paging);
    Want item = Supplies.want(Line.item(Check.name("sku", sku), 1));
    Page<Taker> stretch = item.supply().takers(lookup, item.key(), paging.after());
    List<Taker> takers = stretch.values();
    List<Entry> found = new ArrayList<>();
    long bytesLeft = Portion.BYTES;
    int next = 0;
    for (int wanted = limit + 1; next < takers.size(); wanted = Math.min(4 * wanted, Limits.PAGE)) {
      if (bytesLeft <= 0) {
        return new Page<>(found, takers.get(next - 1).cursor());
      }
      List<Key> keys =
          takers.stream().skip(next).limit(wanted).map(t -> OrderState.key(t.orderId())).toList();
      Portion loaded = lookup.source().loadEach(keys, bytesLeft);
      Map<Key, Entry> orders = loaded.byKey();
      bytesLeft -= loaded.weight();
      for (Key key : keys.subList(0, loaded.covered(keys))) {
        Entry order = orders.get(key);
        if (order != null && passes((OrderState) order.value(), item, now)) {
          if (found.size() == limit) {
            return new Page<>(found, takers.get(next - 1).cursor());
          }
          found.add(order);
        }
        next++;
      }
    }
    return new Page<>(found, stretch.next());
  }

  private boolean passes(OrderState order, Want item, long now) {
    Order.State state = order.stateAt(now);
    return (state == Order.State.HELD || state == Order.State.CONFIRMED)
        && filter.test(order, state)
        && order.lines().stream()
            .anyMatch(line -> line.answers(item) && line.open(OrderStep.Type.SHIP) > 0);
  }
}
