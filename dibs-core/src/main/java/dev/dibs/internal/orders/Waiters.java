package dev.dibs.internal.orders;

import dev.dibs.internal.input.Limits;
import dev.dibs.internal.orders.WaitList.Lane;
import dev.dibs.internal.orders.WaitList.Page;
import dev.dibs.internal.orders.WaitPage.Waiter;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.Offer;
import dev.dibs.internal.supply.Supplies;
import dev.dibs.internal.supply.Terms;
import dev.dibs.store.Entity;
import dev.dibs.store.Key;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads and changes the waiting list of one thing, and keeps the thing's mark in step with it. */
record Waiters(Txn txn, Key thing) {
  /** A commit that holds this many keys has room for an order's step and for its lists. */
  private static final int ROOMY = 10_000;

  private static final long REVIEW_MILLIS = 60_000;

  WaitList list() {
    return Objects.requireNonNullElse(txn.get(WaitList.key(thing), WaitList.class), WaitList.EMPTY);
  }

  Offer offer() {
    return txn.require(thing, Offer.class);
  }

  private WaitPage page(Page page) {
    return txn.require(WaitPage.key(thing, page.first()), WaitPage.class);
  }

  /** Adds an order at the end. It has just been found not to fit what is free. */
  void add(long ticket, String orderId, String shape, long units, List<String> others) {
    WaitList list = list();
    List<Lane> lanes = new ArrayList<>(list.lanes());
    int at = lanes.stream().map(Lane::shape).toList().indexOf(shape);
    if (at < 0) {
      Limits.atMost(lanes.size() + 1, Limits.WAITING_LANES, "different lines on a waiting list");
      at = lanes.size();
      lanes.add(new Lane(ticket, shape, units, 0, ticket, true, others));
    }
    Lane lane = lanes.get(at);
    lanes.set(at, lane.with(lane.size() + 1, lane.head(), lane.tried()));

    List<Page> pages = new ArrayList<>(list.pages());
    List<Waiter> waiters = new ArrayList<>();
    long first = ticket;
    if (!pages.isEmpty() && pages.get(pages.size() - 1).size() < WaitPage.MOST) {
      Page last = pages.remove(pages.size() - 1);
      first = last.first();
      waiters.addAll(page(last).waiters());
    }
    waiters.add(new Waiter(ticket, lane.id(), orderId));
    pages.add(new Page(first, waiters.size()));
    Limits.atMost(pages.size(), Limits.WAITING_PAGES, "pages of 128 on a waiting list");

    boolean isFirst = list.lanes().isEmpty();
    WaitList next = new WaitList(ticket + 1, isFirst ? reviewAt() : list.lookAt(), pages, lanes);
    Limits.atMost(
        next.weight(), Limits.WAITING_BYTES, "bytes of different lines on a waiting list");
    txn.put(WaitPage.key(thing, first), new WaitPage(waiters));
    txn.put(WaitList.key(thing), next);
    if (isFirst) {
      mark(Terms.Awaited.YES);
    }
  }

  /** Takes out the order with this ticket. */
  void remove(long ticket) {
    WaitList list = list();
    List<Page> pages = new ArrayList<>(list.pages());
    int at = list.pageOf(ticket);
    WaitPage page = page(pages.get(at));
    List<Waiter> waiters = new ArrayList<>(page.waiters());
    Waiter gone = waiters.remove(page.before(ticket));
    long first = pages.remove(at).first();
    if (waiters.isEmpty()) {
      txn.delete(WaitPage.key(thing, first));
    } else {
      txn.put(WaitPage.key(thing, first), new WaitPage(waiters));
      pages.add(at, new Page(first, waiters.size()));
    }
    if (pages.isEmpty()) {
      txn.delete(WaitList.key(thing));
      mark(null);
      return;
    }
    List<Lane> lanes = new ArrayList<>(list.lanes());
    lanes.replaceAll(lane -> lane.id() == gone.lane() ? lane.without(ticket) : lane);
    lanes.removeIf(lane -> lane.size() == 0);
    txn.put(WaitList.key(thing), new WaitList(list.next(), list.lookAt(), pages, lanes));
  }

  /** Returns how many came before a ticket. */
  long ahead(long ticket) {
    WaitList list = list();
    int at = list.pageOf(ticket);
    long count = page(list.pages().get(at)).before(ticket);
    for (int i = 0; i < at; i++) {
      count += list.pages().get(i).size();
    }
    return count;
  }

  /** Says that units may have come free. It takes no key but the thing's own. */
  void stir() {
    if (offer().terms().awaited() == Terms.Awaited.YES) {
      mark(Terms.Awaited.STIRRED);
    }
  }

  /** If the thing is stirred, gives every lane another try. */
  void begin() {
    if (offer().terms().awaited() == Terms.Awaited.STIRRED) {
      mark(Terms.Awaited.YES);
      change(txn.now(), lane -> lane.with(lane.size(), lane.head(), false));
    }
  }

  /** The same, unless that would make a step too large that was admitted before anybody waited. */
  void beginOrLeaveToReview() {
    if (txn.fits(ROOMY)) {
      begin();
    } else {
      txn.attempt(this::begin);
    }
  }

  /** Returns the lane that is to be tried next, or null if nobody can be served. */
  @Nullable Lane untried() {
    Offer offer = offer();
    if (offer.terms().awaited() == null || opensLater(offer.terms()) != null) {
      return null;
    }
    boolean stirred = offer.terms().awaited() == Terms.Awaited.STIRRED;
    Lane oldest = null;
    for (Lane lane : list().lanes()) {
      if ((stirred || !lane.tried())
          && lane.units() <= offer.available()
          && (oldest == null || lane.head() < oldest.head())) {
        oldest = lane;
      }
    }
    return oldest;
  }

  /** Tells whether it had lanes to try before the present transaction. */
  boolean owedAtStart() {
    WaitList list = txn.getAtStart(WaitList.key(thing), WaitList.class);
    Offer offer = txn.getAtStart(thing, Offer.class);
    return list != null
        && offer != null
        && (offer.terms().awaited() == Terms.Awaited.STIRRED
            || !list.lanes().stream().allMatch(Lane::tried));
  }

  private @Nullable Instant opensLater(Terms terms) {
    Instant opens = terms.opensAt();
    return opens == null || txn.reached(opens.toEpochMilli()) ? null : opens;
  }

  /** Returns the waiters on the page that a lane has got to, from its head on. */
  List<Waiter> from(Lane lane) {
    WaitList list = list();
    WaitPage page = page(list.pages().get(list.pageOf(lane.head())));
    return page.waiters().subList(page.before(lane.head()), page.waiters().size());
  }

  /** Moves a lane on to the next page. */
  void turnPage(Lane lane) {
    WaitList list = list();
    move(lane, list.pages().get(list.pageOf(lane.head()) + 1).first(), false);
  }

  void move(Lane moved, long head, boolean tried) {
    change(
        list().lookAt(),
        lane -> lane.id() == moved.id() ? lane.with(lane.size(), head, tried) : lane);
  }

  /** Notes that nobody can be served until the thing is stirred, or its sale opens. */
  void rest() {
    Terms terms = offer().terms();
    Instant opens = opensLater(terms);
    if (terms.awaited() == null) {
      return;
    }
    if (opens != null) {
      change(Math.min(opens.toEpochMilli(), reviewAt()), lane -> lane);
    } else {
      change(reviewAt(), lane -> lane.with(lane.size(), lane.head(), true));
    }
  }

  /** Where commits are small, the largest orders can stir a thing and not reach its list. */
  private long reviewAt() {
    return txn.fits(ROOMY) ? Entity.NEVER : txn.now() + REVIEW_MILLIS;
  }

  /** Returns the other things that its waiters would take. */
  List<Key> related() {
    return list().lanes().stream()
        .flatMap(lane -> lane.others().stream())
        .distinct()
        .map(Supplies::thing)
        .toList();
  }

  private void change(long lookAt, UnaryOperator<Lane> change) {
    WaitList list = list();
    List<Lane> lanes = list.lanes().stream().map(change).toList();
    if (lookAt != list.lookAt() || !lanes.equals(list.lanes())) {
      txn.put(WaitList.key(thing), new WaitList(list.next(), lookAt, list.pages(), lanes));
    }
  }

  private void mark(Terms.@Nullable Awaited awaited) {
    Offer offer = offer();
    txn.put(thing, offer.withTerms(offer.terms().withAwaited(awaited)));
  }
}
