package dev.dibs.internal.orders;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dibs.Code;
import dev.dibs.Order;
import dev.dibs.internal.input.Refusal;
import dev.dibs.internal.orders.WaitList.Lane;
import dev.dibs.internal.orders.WaitPage.Waiter;
import dev.dibs.internal.rules.Chore;
import dev.dibs.internal.rules.Keys;
import dev.dibs.internal.rules.NotYet;
import dev.dibs.internal.rules.Txn;
import dev.dibs.internal.supply.Claim;
import dev.dibs.internal.supply.OrderStep;
import dev.dibs.internal.supply.Supplies;
import dev.dibs.store.Key;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Offers free units to the oldest waiters that they can serve, before anybody else can take them.
 *
 * <p>Whatever frees units of an awaited thing wakes its list, and the first offers are made in the
 * same commit. If more are owed, the list says so: a chore goes on with them, and every other taker
 * stalls until it is done.
 */
final class Offering {
  /** Steps that ride on another command's commit. */
  private static final int STEPS_BESIDE = 128;

  private static final int STEPS_ALONE = 1_024;
  private static final int FEWEST_PRELOADED = 16;

  private Offering() {}

  /** Follows a command that may have freed units of these things. */
  static void wake(Txn txn, List<Key> things) {
    List<Waiters> lists = things.stream().map(thing -> new Waiters(txn, thing)).toList();
    lists.forEach(Waiters::stir);
    lists.forEach(Waiters::beginOrLeaveToReview);
    lists.forEach(waiters -> goOn(waiters, STEPS_BESIDE));
  }

  /** Returns the chore that makes the offers that a list owes. */
  static Chore chore(Key list) {
    Key thing = WaitList.thingOf(list);
    return new Chore(list) {
      @Override
      public void load(Keys keys) {
        keys.need(thing);
      }

      @Override
      public boolean goesOn() {
        return true;
      }

      @Override
      protected void perform(Txn txn) {
        WaitList stored = txn.get(key, WaitList.class);
        if (stored != null && stored.due() <= txn.now()) {
          // The first step may wait for a key, or for a commit of its own.
          step(new Waiters(txn, thing));
          goOn(new Waiters(txn, thing), STEPS_ALONE);
        }
      }
    };
  }

  /** Goes on only if no waiter could have any of a thing. */
  static void requireServed(Txn txn, Key thing) {
    txn.wakeNow();
    Set<Key> things = around(txn, List.of(thing));
    if (txn.joined()) {
      // Its earlier calls may have locked the lists, and then nobody else can make the offers.
      things.stream()
          .map(key -> new Waiters(txn, key))
          .filter(waiters -> waiters.untried() != null)
          .forEach(waiters -> goOn(waiters, STEPS_ALONE));
    }
    for (Key key : things) {
      Waiters waiters = new Waiters(txn, key);
      if (waiters.untried() == null) {
        continue;
      }
      if (!waiters.owedAtStart()) {
        throw new Refusal(
            Code.TOO_LARGE,
            "more waiters are to be offered %s than one commit holds: take from it in a later call"
                .formatted(key));
      }
      throw new NotYet(
          key + " is being offered to its waiters",
          new NotYet.Help(key, () -> goOn(waiters, STEPS_BESIDE)));
    }
  }

  /**
   * Returns things with all that their waiters would take besides, whose offers compete for them.
   */
  static Set<Key> around(Txn txn, List<Key> things) {
    Set<Key> all = new LinkedHashSet<>(things);
    things.forEach(thing -> all.addAll(new Waiters(txn, thing).related()));
    return all;
  }

  private static void goOn(Waiters waiters, int steps) {
    boolean[] more = {true};
    for (int left = steps; more[0] && left > 0; left--) {
      if (!waiters.txn().attempt(() -> more[0] = step(waiters))) {
        return;
      }
    }
  }

  /** Does the next small thing that a list owes, and tells whether there may be more. */
  @CanIgnoreReturnValue
  private static boolean step(Waiters start) {
    start.begin();
    Lane lane = start.untried();
    if (lane == null) {
      start.rest();
      return false;
    }
    Waiters waiters = start;
    for (boolean older = true; older; ) {
      older = false;
      for (Key key : around(start.txn(), thingsOf(waiters, lane))) {
        Waiters rivals = new Waiters(start.txn(), key);
        Lane first = rivals.untried();
        if (first != null && first.head() < lane.head()) {
          waiters = rivals;
          lane = first;
          older = true;
        }
      }
    }
    waiters.begin();
    tryLane(waiters, lane);
    return true;
  }

  private static List<Key> thingsOf(Waiters waiters, Lane lane) {
    List<Key> things = new ArrayList<>(List.of(waiters.thing()));
    lane.others().forEach(other -> things.add(Supplies.thing(other)));
    return things;
  }

  private static void tryLane(Waiters waiters, Lane lane) {
    List<Waiter> rest = waiters.from(lane);
    Waiter first = rest.stream().filter(one -> one.lane() == lane.id()).findFirst().orElse(null);
    if (first == null) {
      waiters.turnPage(lane);
    } else if (first.ticket() > lane.head()) {
      // Another lane may have somebody before it.
      waiters.move(lane, first.ticket(), false);
    } else {
      long likely = Math.max(FEWEST_PRELOADED, waiters.offer().available());
      waiters.txn().preload(rest.stream().limit(likely).map(one -> OrderState.key(one.orderId())));
      if (!serve(waiters.txn(), first.orderId())) {
        waiters.move(lane, first.ticket(), true);
      }
    }
  }

  /** Offers an order its units, or expires it. Returns false if it has to go on waiting. */
  private static boolean serve(Txn txn, String id) {
    OrderState order = txn.require(OrderState.key(id), OrderState.class);
    if (order.stateIn(txn) == Order.State.EXPIRED) {
      ExpireOrder.ifDue(txn, id, order);
      return true;
    }
    return txn.unlessRefused(() -> offer(txn, id, order));
  }

  private static void offer(Txn txn, String id, OrderState waiter) {
    OrderChange change = new OrderChange(txn, id, waiter.buyer(), OrderStep.Type.HOLD);
    // Its buyer was judged when it came. Nothing may set it apart from the others in its lane.
    change.needNoBuyer();
    Allocation allocation = Allocation.ofWaiter(txn, waiter);
    List<Claim> claims = Taking.grant(change, waiter.lines(), allocation);
    OrderState held = waiter.offered(txn.now(), claims);
    Waiting.leave(txn, waiter);
    Taking.admit(txn, id, held);
    change.write("order.offered", waiter.weight(), held);
  }
}
