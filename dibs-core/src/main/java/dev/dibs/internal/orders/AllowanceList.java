package dev.dibs.internal.orders;

import dev.dibs.BuyerAllowance;
import dev.dibs.Order;
import dev.dibs.Page;
import dev.dibs.Paging;
import dev.dibs.internal.input.Check;
import dev.dibs.internal.rules.Pages;
import dev.dibs.internal.rules.Query;
import dev.dibs.internal.supply.Claim;
import dev.dibs.internal.supply.LimitGroup;
import dev.dibs.internal.supply.Offer;
import dev.dibs.internal.supply.Terms;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Range;
import dev.dibs.store.Source;
import dev.dibs.store.Walk;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Lists what a buyer has used of the limits that things are under now. A stored allowance does not
 * name its items, so the buyer's orders are read until they explain all that is used.
 */
final class AllowanceList {
  private static final int PAGE = 256;

  private final Source source;
  private final Map<String, Allowance> allowances = new HashMap<>();

  /** One line of the buyer's for each thing and each limit that it was placed under. */
  private final Map<List<String>, Claim> lines = new HashMap<>();

  private final Map<String, LimitGroup> groups = new HashMap<>();
  private final NavigableMap<String, BuyerAllowance> views = new TreeMap<>();
  private long unexplained;

  private AllowanceList(Source source) {
    this.source = source;
  }

  static Query<Page<BuyerAllowance>> of(String buyer, Paging paging) {
    return lookup -> {
      int limit = Pages.limit(paging);
      AllowanceList list = new AllowanceList(lookup.source());
      list.read(Check.name("buyer", buyer));
      return list.page(Objects.requireNonNullElse(paging.after(), ""), limit);
    };
  }

  private void read(String buyer) {
    new Walk(source, Range.Prefixed.under(Allowance.KIND, buyer), PAGE)
        .forEach(entry -> allowances.put(entry.key().part(), (Allowance) entry.value()));
    unexplained = allowances.values().stream().mapToLong(Allowance::used).sum();
    if (unexplained > 0) {
      new Walk(source, new Range.Tagged(OrderState.KIND, buyer, null), PAGE)
          .forEachWhile(this::explain);
    }
    Map<Key, Entry> things =
        source.loadEach(lines.values().stream().map(Claim::key).distinct().toList());
    lines.values().forEach(line -> add(line, things.get(line.key())));
  }

  /** Tells whether more orders have to be read. */
  private boolean explain(Entry order) {
    for (Claim line : OrderAudit.liveLines(order)) {
      if (line.allowance() != null && line.kept() > 0) {
        unexplained -= line.kept();
        lines.put(List.of(line.detail().ownLimit(line), line.allowance()), line);
      }
    }
    return unexplained > 0;
  }

  private void add(Claim line, @Nullable Entry thing) {
    BuyerLimit limit = thing == null ? null : BuyerLimit.of(thing.key(), (Offer) thing.value());
    if (limit == null || !limit.member().equals(line.detail().ownLimit(line))) {
      // The thing or its limit is gone, but its units may still count in their group.
      addGroup(Objects.requireNonNull(line.allowance()), null);
    } else if (limit.terms().limitGroup() != null) {
      addGroup(limit.name(), limit.most());
    } else {
      long used = used(limit.name(), LimitGroup.ofOne(limit.member(), limit.terms()));
      Order.Part part = line.detail().view(line);
      views.put(
          line.key().text(),
          new BuyerAllowance(
              part instanceof Order.ItemPart ? line.name() : null,
              part instanceof Order.PoolPart ? line.name() : null,
              null,
              used,
              limit.most(),
              part instanceof Order.CalendarPart ? line.name() : null));
    }
  }

  private void addGroup(String limit, @Nullable Long most) {
    String group = Terms.groupOf(limit);
    if (group != null) {
      long used = used(limit, groups.computeIfAbsent(group, this::moves));
      views.merge(
          LimitGroup.key(group).text(),
          new BuyerAllowance(null, null, group, used, most),
          BinaryOperator.minBy(
              Comparator.comparing(
                  BuyerAllowance::perBuyerLimit, Comparator.nullsLast(Long::compare))));
    }
  }

  private LimitGroup moves(String group) {
    Key key = LimitGroup.key(group);
    Entry stored = source.loadEach(List.of(key)).get(key);
    return stored == null ? LimitGroup.UNMOVED : (LimitGroup) stored.value();
  }

  private long used(String limit, LimitGroup moves) {
    return BuyerLimit.used(limit, moves, name -> allowances.getOrDefault(name, Allowance.UNUSED));
  }

  private Page<BuyerAllowance> page(String after, int limit) {
    views.values().removeIf(view -> view.used() == 0);
    List<String> rest = List.copyOf(views.tailMap(after, false).keySet());
    return new Page<>(
        views.tailMap(after, false).values().stream().limit(limit).toList(),
        rest.size() > limit ? rest.get(limit - 1) : null);
  }
}
