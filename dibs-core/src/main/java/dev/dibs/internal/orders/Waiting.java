package dev.dibs.internal.orders;

import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.Claim;
import dev.dibs.internal.supply.Want;
import dev.dibs.internal.transactions.Fingerprint;
import dev.dibs.store.Key;
import java.util.List;

/**
 * An order's place on waiting lists. It is on the list of the thing that it asks for, and on that
 * of each part. Its claims say what it would take, and only count against its buyer's limits.
 */
final class Waiting {
  private static final int SHAPE_LENGTH = 20;

  private Waiting() {}

  /** Puts an order at the end of its lists, and returns its ticket. */
  static long join(Txn txn, String id, List<Want> wants, boolean whole) {
    List<Waiters> lists = wants.stream().map(want -> new Waiters(txn, want.key())).toList();
    long ticket = lists.stream().mapToLong(waiters -> waiters.list().next()).max().orElseThrow();
    String shape = Fingerprint.of(List.of(Wants.meaning(wants), whole)).substring(0, SHAPE_LENGTH);
    for (Want want : wants) {
      List<String> others =
          wants.stream().filter(other -> other != want).map(other -> other.key().text()).toList();
      new Waiters(txn, want.key()).add(ticket, id, shape, want.quantity(), others);
    }
    return ticket;
  }

  /** Refuses a waiter unless its offer will fit one commit, with all the lists that it reads. */
  static void admit(Txn txn, String id, OrderState order) {
    OrderState.Footprint step = order.largestStep(id);
    List<Key> things = things(order);
    long keys = step.keys() + 3L * things.size() + 2L * Offering.around(txn, things).size();
    txn.admit(keys, step.bytes());
  }

  static void leave(Txn txn, OrderState order) {
    things(order).forEach(thing -> new Waiters(txn, thing).remove(order.ticket()));
  }

  /** Returns how many came before an order, on the list where they are most. */
  static long ahead(Txn txn, OrderState order) {
    return things(order).stream()
        .mapToLong(thing -> new Waiters(txn, thing).ahead(order.ticket()))
        .max()
        .orElseThrow();
  }

  /** Names what {@link #ahead} will read. */
  static void loadAhead(Keys keys, OrderState order) {
    for (Key thing : things(order)) {
      WaitList list = keys.peek(WaitList.key(thing), WaitList.class);
      if (list != null) {
        keys.need(WaitPage.key(thing, list.pages().get(list.pageOf(order.ticket())).first()));
      }
    }
  }

  static List<Key> things(OrderState order) {
    return order.lines().stream().map(Claim::key).toList();
  }
}
