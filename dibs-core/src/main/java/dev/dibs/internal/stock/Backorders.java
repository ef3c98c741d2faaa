package dev.dibs.internal.stock;

import static dev.dibs.internal.notes.Noted.LEVEL;

import dev.dibs.internal.audit.Books;
import dev.dibs.internal.audit.Figure;
import dev.dibs.internal.kinds.Descriptor;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.NotYet;
import dev.dibs.internal.rules.Txn;
import dev.dibs.store.Entity;
import dev.dibs.store.Key;
import dev.dibs.store.Kind;
import dev.dibs.store.Walk;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The queue of backorders at one place.
 *
 * <p>Units that were not on the shelf when they were taken get a numbered ticket, until they ship
 * or are given up. Whatever the shelf lacks is lacking to the latest tickets. So a delivery serves
 * the oldest without writing anything here, and a ticket waits for as many units as are missing
 * beyond those of the tickets behind it. Tickets lie in pages, of which the head has the sums.
 */
public final class Backorders {
  public static final Descriptor HEAD =
      Descriptor.of('v', "backorder_queue", Head.class)
          .size(Kind.Size.LARGE)
          .auditedBy(Backorders::enterHeads)
          .build();

  public static final Descriptor PAGE =
      Descriptor.of('y', "backorder_page", Page.class)
          .size(Kind.Size.MEDIUM)
          .auditedBy(Backorders::enterPages)
          .build();

  private static final int PAGE_TICKETS = 256;
  private static final int BYTES_A_NUMBER = 40;

  /** The most that a step writes for one ticket, while fewer than 100,000 are in the queue. */
  static final int BYTES_OF_STEP = 30_000;

  private static final Figure PAGE_SUM = new Figure("backorders", "units", "their page");
  private static final Figure TICKET = new Figure("backorder", "units", "its order");

  /** The number of the last ticket, and the units of each page that has any. */
  public record Head(long last, NavigableMap<Long, Long> pages) implements Entity {
    @Override
    public int weight() {
      return 60 + BYTES_A_NUMBER * pages.size();
    }
  }

  /** The units of each ticket that has any. */
  public record Page(NavigableMap<Long, Long> tickets) implements Entity {
    @Override
    public int weight() {
      return 30 + BYTES_A_NUMBER * tickets.size();
    }
  }

  private Backorders() {}

  private static Key head(Key item, String place) {
    return Key.of(HEAD, item.path(), place);
  }

  private static Key page(Key item, String place, long ticket) {
    return Key.of(PAGE, item.path(), place + Key.SEPARATOR + ticket / PAGE_TICKETS);
  }

  /** Names what a step on a source's ticket will need. */
  static void load(Keys keys, Key item, Source source) {
    if (source.queued() > 0) {
      keys.need(item);
      keys.need(head(item, source.place()));
      keys.need(page(item, source.place(), source.ticket()));
    }
  }

  /** Returns how many units of a source are not on the shelf for it. */
  static long waiting(Txn txn, Key item, Source source) {
    if (source.queued() == 0) {
      return 0;
    }
    ItemState state = txn.get(item, ItemState.class);
    Head head = txn.get(head(item, source.place()), Head.class);
    Page page = txn.get(page(item, source.place(), source.ticket()), Page.class);
    ItemState shelf =
        state == null
            ? null
            : txn.get(Locations.shelf(item, state, source.place()), ItemState.class);
    if (shelf == null || head == null || page == null) {
      throw new NotYet("the backorders of " + item + " have changed meanwhile");
    }
    if (shelf.terms().untracked()) {
      return 0;
    }
    long behind =
        sumAfter(head.pages, source.ticket() / PAGE_TICKETS)
            + sumAfter(page.tickets, source.ticket());
    return Math.max(0, Math.min(source.queued(), -shelf.gauge(LEVEL) - behind));
  }

  /**
   * Returns a source with so many units at the end of the queue, in place of those it had there.
   */
  static Source join(Txn txn, Key item, Source source, long units) {
    Source left = reduce(txn, item, source, 0);
    Head head = txn.get(head(item, source.place()), Head.class);
    long ticket = head == null ? 1 : head.last + 1;
    add(txn, item, source.place(), ticket, units);
    return left.withTicket(ticket, units);
  }

  /** Returns a source with at most so many units in the queue. */
  static Source reduce(Txn txn, Key item, Source source, long most) {
    long kept = Math.max(0, most);
    if (source.queued() <= kept) {
      return source;
    }
    add(txn, item, source.place(), source.ticket(), kept - source.queued());
    return source.withTicket(kept == 0 ? 0 : source.ticket(), kept);
  }

  private static void add(Txn txn, Key item, String place, long ticket, long units) {
    Key headKey = head(item, place);
    Key pageKey = page(item, place, ticket);
    Head head = txn.get(headKey, Head.class);
    Page page = txn.get(pageKey, Page.class);
    NavigableMap<Long, Long> pages = head == null ? new TreeMap<>() : new TreeMap<>(head.pages);
    NavigableMap<Long, Long> tickets = page == null ? new TreeMap<>() : new TreeMap<>(page.tickets);
    pages.merge(ticket / PAGE_TICKETS, units, (had, more) -> had + more == 0 ? null : had + more);
    tickets.merge(ticket, units, (had, more) -> had + more == 0 ? null : had + more);
    if (pages.isEmpty()) {
      txn.delete(headKey);
    } else {
      txn.put(headKey, new Head(Math.max(ticket, head == null ? 0 : head.last), pages));
    }
    if (tickets.isEmpty()) {
      txn.delete(pageKey);
    } else {
      txn.put(pageKey, new Page(tickets));
    }
  }

  private static long sumAfter(NavigableMap<Long, Long> units, long number) {
    return units.tailMap(number, false).values().stream().mapToLong(Long::longValue).sum();
  }

  private static void enterHeads(Books books) {
    new Walk(books.source(), HEAD)
        .forEach(
            entry -> {
              Key key = entry.key();
              ((Head) entry.value())
                  .pages.forEach(
                      (page, units) ->
                          books.stored(
                              PAGE_SUM.of(key.name(), key.part() + ", page " + page),
                              units,
                              entry.stamp()));
            });
  }

  private static void enterPages(Books books) {
    new Walk(books.source(), PAGE)
        .forEach(
            entry -> {
              String sku = entry.key().name();
              String part = entry.key().part();
              String place = part.substring(0, part.indexOf(Key.SEPARATOR));
              ((Page) entry.value())
                  .tickets.forEach(
                      (ticket, units) -> {
                        String page = place + ", page " + ticket / PAGE_TICKETS;
                        books.counted(PAGE_SUM.of(sku, page), units, entry.stamp());
                        books.stored(
                            TICKET.of(sku, place + ", ticket " + ticket), units, entry.stamp());
                      });
            });
  }

  /** Enters the ticket of a source, of an order that is held or confirmed. */
  static void count(Books books, String sku, Source source, long stamp) {
    if (source.queued() > 0) {
      String ticket = source.place() + ", ticket " + source.ticket();
      books.counted(TICKET.of(sku, ticket), source.queued(), stamp);
    }
  }
}
