package dev.dibs.internal.orders;

import dev.dibs.internal.audit.Books;
import dev.dibs.internal.audit.Figure;
import dev.dibs.internal.audit.Total;
import dev.dibs.store.Entry;
import dev.dibs.store.Key;
import dev.dibs.store.Walk;

/** Compares waiting lists with the orders that wait. */
final class WaitAudit {
  private static final Figure SIZE = new Figure("waiting list", "waiters", "its orders");
  private static final Figure TICKET = new Figure("waiting list", "ticket", "the order");

  private WaitAudit() {}

  static void enterLists(Books books) {
    new Walk(books.source(), WaitList.KIND)
        .forEach(
            entry ->
                books.stored(
                    size(WaitList.thingOf(entry.key())),
                    ((WaitList) entry.value()).size(),
                    entry.stamp()));
  }

  static void enterPages(Books books) {
    new Walk(books.source(), WaitPage.KIND).forEach(entry -> enterPage(books, entry));
  }

  private static void enterPage(Books books, Entry entry) {
    Key thing = WaitList.thingOf(entry.key());
    for (WaitPage.Waiter waiter : ((WaitPage) entry.value()).waiters()) {
      books.stored(ticket(thing, waiter.orderId()), waiter.ticket(), entry.stamp());
    }
  }

  static void enterWaiter(Books books, Entry entry) {
    OrderState order = (OrderState) entry.value();
    for (Key thing : Waiting.things(order)) {
      books.counted(size(thing), 1, entry.stamp());
      books.counted(ticket(thing, entry.key().path()), order.ticket(), entry.stamp());
    }
  }

  private static Total size(Key thing) {
    return SIZE.of(thing.path(), thing.kind().name());
  }

  private static Total ticket(Key thing, String orderId) {
    return TICKET.of(thing.path(), thing.kind().name() + Key.SEPARATOR + orderId);
  }
}
