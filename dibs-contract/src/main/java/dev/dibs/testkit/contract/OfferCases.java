package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Action;
import dev.dibs.Actions;
import dev.dibs.Amendment;
import dev.dibs.Code;
import dev.dibs.Line;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.Outcome;
import dev.dibs.Settings;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Who gets the units that come free while orders wait. */
abstract class OfferCases extends QueueCases {
  @Test
  void aFreedPlaceNeverGoesToANewcomer() {
    stock(1);
    hold("cart", 1);
    enlist("waiter", 1);
    clock.advance(HOLD);
    fixture.catchUp();

    int crowd = crowd(100);
    List<Outcome<?>> outcomes =
        race(
            crowd,
            (on, i) ->
                i == crowd / 2
                    ? on.async().orders().cancel("cart").<Outcome<?>>thenApply(all -> all)
                    : on.async().orders().place(purchase("new" + i, 1)).thenApply(all -> all));
    assertWinners(1, Code.OUT_OF_STOCK, outcomes);
    assertThat(states("waiter")).isEqualTo("held");
  }

  @Test
  void anOfferThatLapsesGoesToTheNext() {
    stock(1);
    hold("cart", 1);
    enlist("first", 1);
    enlist("second", 1);

    advance(HOLD);
    assertThat(states("first", "second")).isEqualTo("held waiting");
    clock.advance(HOLD);
    refused(Code.HOLD_EXPIRED, dibs.orders().confirmOrRetake("first"));
    refused(Code.OUT_OF_STOCK, dibs.orders().amend("first", Amendment.none().orRetake()));
    advance(Duration.ZERO);
    assertThat(states("first", "second")).isEqualTo("expired held");
  }

  @Test
  void everyWayOfFreeingAnItemMakesAnOffer() {
    stock(7, Settings.none().safetyStock(1));
    hold("cart", 3);
    buy("paid", 3);
    done(once().ship("paid", units(1)));
    List<String> waiters = names("w", 10);
    waiters.forEach(id -> enlist(id, 1));

    List<Action<?>> ways =
        List.of(
            Actions.orders().amend("cart", units(2)),
            Actions.orders().confirm("cart", units(1)),
            Actions.orders().idempotencyKey(key()).refund("paid", units(1)),
            Actions.orders().idempotencyKey(key()).exchange("paid", units(1), List.of()),
            Actions.orders().idempotencyKey(key()).takeBack("paid", true),
            Actions.stock().idempotencyKey(key()).adjust(SKU, 1),
            Actions.stock().update(SKU, Settings.none().safetyStock(0)),
            Actions.stock().addLocation(SKU, "north", 1),
            Actions.orders().cancel("w000"));
    for (int i = 0; i < ways.size(); i++) {
      done(dibs.run(ways.get(i)));
      assertThat(states(waiters.get(i), waiters.get(i + 1))).isEqualTo("held waiting");
    }
  }

  @Test
  void theOldestWhoFitsIsServedAndANewcomerGetsWhatNobodyCouldUse() {
    stock(0);
    enlist("three", 3);
    enlist("two", 2);
    enlist("another", 2);

    adjust(1);
    buy("newcomer", 1);
    adjust(2);
    assertThat(states("three", "two", "another")).isEqualTo("waiting held waiting");
    adjust(4);
    assertThat(offered()).containsExactly("two", "three");
    assertThat(item().available()).isEqualTo(1);
  }

  @Test
  void aLargeDeliveryIsOfferedInOrderBeforeAnyNewcomerIsServed() {
    stock(0);
    List<String> waiters = names("w", Math.max(60, crowd(300)));
    dibs.batch(
            waiters.stream().map(id -> Actions.orders().place(patient(purchase(id, 1)))).toList())
        .forEach(Outcome::orThrow);
    assertThat(order(waiters.get(waiters.size() - 1)).ahead()).isEqualTo(waiters.size() - 1);

    adjust(waiters.size() + 3);
    assertWinners(
        3, Code.OUT_OF_STOCK, race(6, (on, i) -> on.async().orders().place(purchase("n" + i, 1))));
    assertThat(offered()).isEqualTo(waiters);
  }

  @Test
  void theRestOfALargeDeliveryIsOfferedAfterARestart() {
    stock(0);
    List<String> waiters = names("w", Math.max(60, crowd(300)));
    dibs.batch(
            waiters.stream().map(id -> Actions.orders().place(patient(purchase(id, 1)))).toList())
        .forEach(Outcome::orThrow);
    Action<?> delivery = Actions.stock().adjust(SKU, waiters.size());
    refused(
        Code.TRANSACTION_CANCELLED,
        dibs.transact(key(), delivery, Actions.orders().place(purchase("insider", 1))));

    done(dibs.transact(key(), delivery));
    restart();
    advance(Duration.ZERO);
    assertThat(offered()).isEqualTo(waiters);
  }

  @Test
  void aTransactionCannotPassOnWhatItFrees() {
    stock(1);
    hold("cart", 1);
    enlist("waiter", 1);

    refused(
        Code.TRANSACTION_CANCELLED,
        dibs.transact(Actions.orders().cancel("cart"), Actions.orders().place(cart("friend", 1))));
    assertThat(states("cart", "waiter")).isEqualTo("held waiting");
  }

  @Test
  void waitersForBundlesAndForTheirPartsShareOneOrder() {
    stock(2);
    for (String ticket : List.of("adult", "child")) {
      done(dibs.stock().createUntracked(ticket, Settings.none().uses(SKU, 1)));
    }
    hold("cart", 2);
    enlist(NewOrder.withId("child").line("child", 1));
    enlist("part", 1);
    enlist(NewOrder.withId("adult").line("adult", 1));
    assertThat(order("adult").ahead()).isEqualTo(2);

    done(dibs.orders().cancel("cart"));
    assertThat(offered()).containsExactly("child", "part");
    refused(Code.IN_USE, dibs.stock().delete("adult"));
  }

  @Test
  void ofTwoThingsFreedTogetherTheOlderWaiterGetsThePartThatTheyShare() {
    stock(1);
    for (String tier : List.of("a", "b")) {
      done(dibs.stock().create(tier, 0, Settings.none().uses(SKU, 1)));
    }
    enlist(NewOrder.withId("older").line("b", 1));
    enlist(NewOrder.withId("younger").line("a", 1));

    done(dibs.transact(key(), Actions.stock().adjust("a", 1), Actions.stock().adjust("b", 1)));
    assertThat(states("older", "younger")).isEqualTo("held waiting");
  }

  @Test
  void nothingIsOfferedOffSaleAndWaitersAreFirstWhenItOpens() {
    stock(0);
    enlist("first", 1);
    enlist("second", 1);
    done(dibs.stock().update(SKU, Settings.none().paused(true)));
    adjust(1);
    assertThat(states("first")).isEqualTo("waiting");
    done(dibs.stock().update(SKU, Settings.none().paused(false)));
    done(dibs.orders().confirm("first"));

    done(dibs.stock().update(SKU, Settings.none().opensAt(clock.instant().plus(HOLD))));
    adjust(1);
    advance(HOLD.minusMillis(1));
    assertThat(states("second")).isEqualTo("waiting");
    clock.advance(Duration.ofMillis(1));
    refused(Code.OUT_OF_STOCK, place(purchase("punctual", 1)));
    assertThat(states("second")).isEqualTo("held");
  }

  @Test
  void aWaiterForOneLocationIsServedByATransfer() {
    stock(1);
    done(dibs.stock().addLocation(SKU, "north", 0));
    enlist(NewOrder.withId("w").line(Line.item(SKU, 1, List.of("north"))));

    done(dibs.stock().idempotencyKey(key()).transfer(SKU, "default", "north", 1));
    assertThat(((Order.ItemPart) order("w").lines().get(0)).from())
        .containsExactly(new Order.Origin("north", 1));
  }

  @Test
  void aPartyWaitsUntilItsSeatsAreTogether() {
    done(dibs.pools().addRow(POOL, "A", List.of("A1", "A2", "A3")));
    done(dibs.pools().block(POOL, List.of("A2")));
    enlist(NewOrder.withId("pair").adjacent(POOL, 2));
    done(place(NewOrder.withId("single").unit(POOL, "A1").holdFor(HOLD)));
    enlist(NewOrder.withId("any").anyOf(POOL, 2));
    refused(Code.UNIT_TAKEN, place(patient(NewOrder.withId("named").unit(POOL, "A1"))));
    refused(Code.IN_USE, dibs.pools().delete(POOL));

    done(dibs.pools().unblock(POOL, List.of("A2")));
    assertThat(((Order.PoolPart) order("pair").lines().get(0)).units()).containsExactly("A2", "A3");
    done(dibs.orders().cancel("single"));
    assertThat(states("any")).isEqualTo("waiting");
    seats("standing");
    assertThat(states("any")).isEqualTo("held");
  }

  @Test
  void guestsWaitForTheirOwnNights() {
    rooms(1);
    done(place(stay("early", 1, 3)));
    done(place(stay("late", 3, 5).holdFor(HOLD)));
    enlist(stay("across", 2, 4));
    enlist(stay("within", 4, 5));
    done(place(stay("elsewhere", 10, 12)));

    done(dibs.orders().cancel("late"));
    assertThat(states("across", "within")).isEqualTo("waiting held");
    done(dibs.calendars().setCapacity(ROOMS, days(2, 3), 2));
    assertThat(states("across")).isEqualTo("held");
  }
}
