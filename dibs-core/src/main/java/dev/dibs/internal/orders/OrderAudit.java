package dev.dibs.internal.orders;

import dev.dibs.Order;
import dev.dibs.internal.audit.Books;
import dev.dibs.internal.audit.Figure;
import dev.dibs.internal.audit.Total;
import dev.dibs.internal.notes.Note;
import dev.dibs.internal.pools.PoolAudit;
import dev.dibs.internal.stock.ItemAudit;
import dev.dibs.internal.stock.ItemState;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Portion;
import dev.dibs.store.Source;
import dev.dibs.store.Walk;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Adds up what orders have of items, units and allowances. */
final class OrderAudit {
  private static final Figure ALLOWANCE = new Figure("allowance", "used", "the buyer's orders");
  private static final Figure NOTED = new Figure("note", "units", "its order");

  private final Source source;
  private final Books books;
  private long count;

  private OrderAudit(Books books) {
    this.source = books.source();
    this.books = books;
  }

  static void enterAllowances(Books books) {
    new Walk(books.source(), Allowance.KIND).forEach(entry -> enterAllowance(books, entry));
  }

  private static void enterAllowance(Books books, Entry entry) {
    Total used = ALLOWANCE.of(entry.key().name(), entry.key().part());
    books.stored(used, ((Allowance) entry.value()).used(), entry.stamp());
  }

  static void enterOrders(Books books) {
    OrderAudit audit = new OrderAudit(books);
    new Walk(books.source(), Note.KIND).forEachPage(audit::allowForNotes);
    new Walk(books.source(), OrderState.KIND).forEachPage(audit::countOrders);
    books.saw(Books.Seen.ORDERS, audit.count);
  }

  /** Until a note is settled, its item or pool does not show that step of the order. */
  private void allowForNotes(List<Entry> notes) {
    Map<Key, List<Entry>> byOrder =
        notes.stream()
            .collect(Collectors.groupingBy(note -> OrderState.key(Note.orderOf(note.key()))));
    for (List<Key> rest = List.copyOf(byOrder.keySet()); !rest.isEmpty(); ) {
      Portion found = source.loadEach(rest, Portion.BYTES);
      Map<Key, Entry> orders = found.byKey();
      int covered = found.covered(rest);
      for (Key order : rest.subList(0, covered)) {
        byOrder.getOrDefault(order, List.of()).forEach(note -> allowFor(note, orders.get(order)));
      }
      rest = rest.subList(covered, rest.size());
    }
  }

  private void allowFor(Entry entry, @Nullable Entry order) {
    Note note = (Note) entry.value();
    long units = 0;
    for (OrderLine line : order == null ? List.<OrderLine>of() : liveLines(order)) {
      if (Note.isAbout(entry.key(), line.key())) {
        units = line.quantity();
        Note due = new Note(note.at(), note.step(), units, 0);
        if (line.units() == null) {
          countItem(line, due.bought() - due.taken(), -due.bought(), -due.bought(), entry.stamp());
        } else {
          books.counted(PoolAudit.AVAILABLE.of(line.name()), units, entry.stamp());
        }
      }
    }
    Total noted = NOTED.of(Note.orderOf(entry.key()), Note.nameOfThing(entry.key()));
    books.compare(noted, note.units(), units);
  }

  /** A hold past its deadline keeps its units until it is swept, so the stored state decides. */
  private static List<OrderLine> liveLines(Entry entry) {
    OrderState order = (OrderState) entry.value();
    boolean live = order.state() == Order.State.HELD || order.state() == Order.State.CONFIRMED;
    return live ? order.lines() : List.of();
  }

  private void countOrders(List<Entry> orders) {
    count += orders.size();
    Map<Key, Entry> returnedTo = itemsWithReturns(orders);
    for (Entry entry : orders) {
      OrderState order = (OrderState) entry.value();
      for (OrderLine line : liveLines(entry)) {
        long bought = line.quantity() - line.refunded();
        if (line.units() != null) {
          countUnits(entry, line.name(), line.units());
        } else if (order.state() == Order.State.HELD) {
          countItem(line, line.quantity(), 0, 0, entry.stamp());
        } else {
          long returned = line.returned() != 0 && exists(line, returnedTo) ? line.returned() : 0;
          countItem(line, 0, bought - line.shipped(), bought - returned, entry.stamp());
        }
        if (line.allowance() != null && order.buyer() != null) {
          Total allowance = ALLOWANCE.of(order.buyer(), line.allowance());
          books.counted(allowance, bought - line.returned(), entry.stamp());
        }
      }
    }
  }

  private Map<Key, Entry> itemsWithReturns(List<Entry> orders) {
    Set<Key> items = new HashSet<>();
    for (Entry order : orders) {
      for (OrderLine line : liveLines(order)) {
        if (line.units() == null && line.returned() != 0) {
          items.add(line.key());
        }
      }
    }
    return items.isEmpty() ? Map.of() : source.loadEach(items);
  }

  private static boolean exists(OrderLine line, Map<Key, Entry> items) {
    Entry item = items.get(line.key());
    return item != null && ((ItemState) item.value()).incarnation() == line.incarnation();
  }

  private void countItem(OrderLine line, long held, long committed, long sold, long stamp) {
    books.counted(ItemAudit.HELD.of(line.name(), line.incarnation()), held, stamp);
    books.counted(ItemAudit.COMMITTED.of(line.name(), line.incarnation()), committed, stamp);
    books.counted(ItemAudit.SOLD.of(line.name(), line.incarnation()), sold, stamp);
  }

  private void countUnits(Entry order, String pool, OrderLine.Units units) {
    Set<String> kept = new HashSet<>(units.all());
    units.refunded().forEach(kept::remove);
    units.returned().forEach(kept::remove);
    for (String unit : kept) {
      books.counted(PoolAudit.taken(pool, unit, order.key().path()), 1, order.stamp());
    }
  }
}
