package dev.dibs.simulation.model;

import dev.dibs.HistoryEntry;
import dev.dibs.Order;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What Dibs should know, kept in the plainest way: one immutable map with no stored totals. What is
 * held, sold, taken or allowed is counted from the orders each time. It shares no code with the
 * rules.
 *
 * @param notes whether sales may wait in notes. Events at thresholds then have no fixed place in
 *     the feed, and turns leave them out
 */
public record Model(Map<Name, Object> rows, boolean notes) {
  public static final Model EMPTY = new Model(Map.of(), false);

  /** The sorts of thing that have a name. */
  public enum Sort {
    ITEM,
    /** The settings that an item or a pool had when it was deleted. */
    GONE,
    HISTORY,
    /** The settings that an item had at one of its versions. */
    RULES,
    /** When an item is due to be announced as open. */
    OPENING,
    /** The locations of an item. */
    SITES,
    /** The backorders at one place. */
    BACKLOG,
    /** Where an order's units of an item come from. */
    ROUTE,
    ORDER,
    POOL,
    COUNTER,
    LEASE,
    RECORD,
    RECEIPT,
    /** A tag that was given out, and may never be again. */
    TAG
  }

  /** The address of a row. */
  public record Name(Sort sort, String name) {}

  /** Returns the changes of all items that have had a sku. */
  @SuppressWarnings("unchecked")
  public List<HistoryEntry> history(String sku) {
    return (List<HistoryEntry>) rows.getOrDefault(new Name(Sort.HISTORY, sku), List.of());
  }

  /** Returns the names in use for one sort of thing, in order. */
  public List<String> names(Sort sort) {
    return rows.keySet().stream().filter(key -> key.sort == sort).map(Name::name).sorted().toList();
  }

  /** Returns the orders that are held, whether or not they are due. */
  public List<String> holds() {
    return purchases().stream()
        .filter(order -> order.state() == Order.State.HELD)
        .map(Purchase::id)
        .toList();
  }

  /** Returns the orders that hold an item at a time or have yet to ship it. */
  public List<String> openOrders(String sku, long time) {
    Thing item = Thing.item(sku);
    return purchases().stream()
        .filter(order -> order.has(item).quantity() > 0 && !order.dueBy(time))
        .filter(order -> order.claims().get(item).portion().unshipped().quantity() > 0)
        .map(Purchase::id)
        .toList();
  }

  /** Returns what a buyer has used, by the name of the group, item or pool. */
  public Map<String, Long> allowances(String buyer) {
    return Claims.allowances(new Turn(this, 0, List.of()), buyer);
  }

  List<Purchase> purchases() {
    List<Purchase> all = new ArrayList<>();
    for (Object row : rows.values()) {
      if (row instanceof Purchase purchase) {
        all.add(purchase);
      }
    }
    return all;
  }

  Model with(Name name, Object row) {
    Map<Name, Object> next = new HashMap<>(rows);
    next.compute(name, (same, old) -> row);
    return new Model(next, notes);
  }
}
