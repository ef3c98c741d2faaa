package dev.dibs.internal.orders;

import dev.dibs.Order;
import dev.dibs.internal.audit.Books;
import dev.dibs.internal.audit.Figure;
import dev.dibs.internal.audit.Total;
import dev.dibs.internal.notes.Note;
import dev.dibs.internal.supply.Claim;
import dev.dibs.internal.supply.OrderStep;
import dev.dibs.internal.supply.Supply;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Portion;
import dev.dibs.store.Source;
import dev.dibs.store.Walk;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Adds up what orders have of allowances, and has each supply add up its claims. */
final class OrderAudit {
  private static final Figure ALLOWANCE = new Figure("allowance", "used", "the buyer's orders");
  private static final Figure NOTED = new Figure("note", "units", "its order");
  private static final Figure UNSHIPPED = new Figure("order", "unshipped", "its lines");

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

  /** Until a note is settled, its totals do not show that step of the order. */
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
    for (Claim line : order == null ? List.<Claim>of() : liveLines(order)) {
      for (Key totals : line.totals()) {
        if (Note.isAbout(entry.key(), totals)) {
          units += line.supply().auditNote(books, line, totals, note.step(), entry.stamp());
        }
      }
    }
    Total noted = NOTED.of(Note.orderOf(entry.key()), Note.nameOfThing(entry.key()));
    books.compare(noted, note.units(), units);
  }

  /** A hold past its deadline keeps its units until it is swept, so the stored state decides. */
  static List<Claim> liveLines(Entry entry) {
    OrderState order = (OrderState) entry.value();
    boolean live = order.state() == Order.State.HELD || order.state() == Order.State.CONFIRMED;
    return live ? order.lines() : List.of();
  }

  /** What an order has yet to ship of each thing is what its lines ask for, with their parts. */
  private void compareShares(String id, List<Claim> claims, List<Share> shares) {
    long[] asked = new long[claims.size()];
    for (int i = 0; i < shares.size(); i++) {
      long units = shares.get(i).of(claims.get(i)).open(OrderStep.Type.SHIP);
      asked[i] += units;
      for (Share.Use use : shares.get(i).uses()) {
        asked[use.claim()] += units * use.each();
      }
    }
    for (int i = 0; i < asked.length; i++) {
      Claim claim = claims.get(i);
      books.compare(UNSHIPPED.of(id, claim.name()), claim.open(OrderStep.Type.SHIP), asked[i]);
    }
  }

  private void countOrders(List<Entry> orders) {
    count += orders.size();
    Map<Supply, List<Supply.Owned>> bySupply = new LinkedHashMap<>();
    for (Entry entry : orders) {
      OrderState order = (OrderState) entry.value();
      if (order.shares() != null) {
        compareShares(entry.key().path(), order.lines(), order.shares());
      }
      boolean bought = order.state() != Order.State.HELD;
      for (Claim line : liveLines(entry)) {
        bySupply
            .computeIfAbsent(line.supply(), supply -> new ArrayList<>())
            .add(new Supply.Owned(line, entry.key().path(), bought, entry.stamp()));
      }
      if (order.state() == Order.State.WAITING) {
        WaitAudit.enterWaiter(books, entry);
      }
      for (Claim line : order.lines()) {
        if (order.usesAllowances() && line.allowance() != null && order.buyer() != null) {
          Total allowance = ALLOWANCE.of(order.buyer(), line.allowance());
          books.counted(allowance, line.kept(), entry.stamp());
        }
      }
    }
    bySupply.forEach((supply, claims) -> supply.audit(books, claims));
  }
}
