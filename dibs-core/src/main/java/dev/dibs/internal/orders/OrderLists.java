package dev.dibs.internal.orders;

import dev.dibs.Line;
import dev.dibs.Order;
import dev.dibs.Page;
import dev.dibs.Paging;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.rules.Pages;
import dev.dibs.internal.rules.Query;
import dev.dibs.internal.supply.Supplies;
import dev.dibs.internal.supply.Want;
import dev.dibs.store.Entity;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Portion;
import dev.dibs.store.Range;
import dev.dibs.store.Source;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists orders. */
public final class OrderLists {
  /** The deadline and the id of the last hold that the page looked at. */
  private static final Pattern HOLD_CURSOR = Pattern.compile("([0-9]{1,18})-(.+)", Pattern.DOTALL);

  private static final Comparator<Entry> BY_DEADLINE =
      Comparator.comparingLong((Entry entry) -> entry.value().due()).thenComparing(Entry::key);

  private OrderLists() {}

  /** Lists all orders by id, or those in one state. */
  public static Query<Page<Order>> all(Order.@Nullable State state, Paging paging) {
    return lookup -> page(lookup, Range.Prefixed.all(OrderState.KIND), state, paging);
  }

  /** Lists one buyer's orders by id. */
  public static Query<Page<Order>> ofBuyer(
      String buyer, Order.@Nullable State state, Paging paging) {
    return lookup ->
        page(
            lookup,
            new Range.Tagged(OrderState.KIND, Check.name("buyer", buyer), null),
            state,
            paging);
  }

  private static Page<Order> page(
      Query.Lookup lookup, Range range, Order.@Nullable State state, Paging paging) {
    Range rest = range.from(Pages.after(paging, OrderState::key));
    long now = lookup.now();
    Predicate<Entry> wanted =
        entry -> state == null || ((OrderState) entry.value()).stateAt(now) == state;
    Page<Order> page =
        views(
            lookup,
            Pages.search(lookup.source(), rest, paging, wanted, entry -> entry.key().path()),
            now);
    // One that was read again may have moved on.
    return new Page<>(
        page.values().stream().filter(order -> state == null || order.state() == state).toList(),
        page.next());
  }

  /**
   * Lists an item's live holds by deadline. A busy item's are picked from the index of deadlines.
   */
  public static Query<Page<Order>> holds(String sku, Paging paging) {
    return lookup -> {
      int limit = Pages.limit(paging);
      Source source = lookup.source();
      Want item = Supplies.want(Line.item(sku, 1));
      long now = lookup.now();
      Range range = holdsAfter(paging.after(), now);
      Predicate<Entry> live =
          entry -> {
            OrderState order = (OrderState) entry.value();
            return order.state() == Order.State.HELD
                && order.until() > now
                && order.lines().stream().anyMatch(line -> line.answers(item));
          };
      Page<Entry> page =
          item.supply()
              .holders(lookup, item.key())
              .map(
                  ids -> source.loadEach(ids.stream().map(OrderState::key).toList(), Portion.BYTES))
              .filter(holders -> !holders.cut())
              .map(holders -> firstOf(holders.entries().stream().filter(live), range, limit))
              .orElseGet(() -> Pages.search(source, range, paging, live, OrderLists::holdCursor));
      return views(lookup, page, now);
    };
  }

  private static Page<Entry> firstOf(Stream<Entry> unsorted, Range range, int limit) {
    List<Entry> holds =
        unsorted
            .filter(hold -> range.contains(hold.key(), hold.value()))
            .sorted(BY_DEADLINE)
            .toList();
    return holds.size() <= limit
        ? new Page<>(holds, null)
        : new Page<>(holds.subList(0, limit), holdCursor(holds.get(limit - 1)));
  }

  private static String holdCursor(Entry hold) {
    return hold.value().due() + "-" + hold.key().path();
  }

  private static Range holdsAfter(@Nullable String cursor, long now) {
    if (cursor == null) {
      return new Range.Due(OrderState.KIND, Entity.NEVER, now, OrderState.key(""));
    }
    Matcher parts = HOLD_CURSOR.matcher(cursor);
    if (!parts.matches()) {
      throw Pages.badCursor();
    }
    Key after = OrderState.key(Check.name("after", parts.group(2)));
    return new Range.Due(OrderState.KIND, Entity.NEVER, Long.parseLong(parts.group(1)), after);
  }

  /** Orders that wait or may have backorders are read again, together with their queues. */
  static Page<Order> views(Query.Lookup lookup, Page<Entry> page, long now) {
    return Pages.views(
        lookup,
        page,
        entry -> ((OrderState) entry.value()).mayWait(),
        entry -> ((OrderState) entry.value()).view(entry.key().path(), now),
        GetOrder::new,
        Order.class);
  }
}
