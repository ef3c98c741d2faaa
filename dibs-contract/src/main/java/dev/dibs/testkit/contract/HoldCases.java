package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Code;
import dev.dibs.Line;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.OrderCalls;
import dev.dibs.Outcome;
import dev.dibs.Settings;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Live holds: confirming, cancelling, extending and amending. */
abstract class HoldCases extends ShopCases {

  @Test
  void aHoldTakesUnitsOffSaleUntilItIsConfirmed() {
    stock(10);
    assertThat(hold("o", 2))
        .extracting(Order::state, Order::expiresAt)
        .containsExactly(Order.State.HELD, clock.instant().plus(HOLD));
    assertTotals(10, 2, 0, 0, 8);

    assertThat(rival().orders().confirm("o").orThrow())
        .extracting(Order::state, Order::expiresAt, Order::version)
        .containsExactly(Order.State.CONFIRMED, null, 2L);
    assertTotals(10, 0, 2, 2, 8);
  }

  @Test
  void aPaymentHandledTwiceBuysOnce() {
    stock(10);
    hold("o", 2);
    List<Outcome<Order>> both = race(2, (on, i) -> on.async().orders().confirm("o"));
    advance(HOLD.multipliedBy(2));

    assertThat(both)
        .extracting(outcome -> done(outcome).changed())
        .containsExactlyInAnyOrder(true, false);
    assertThat(done(dibs.orders().confirm("o")).changed()).isFalse();
    assertThat(eventTypes("o")).containsExactly("order.placed", "order.confirmed");
    assertTotals(10, 0, 2, 2, 8);
  }

  @Test
  void theCartCleanerCannotEndAPaidOrder() {
    stock(10);
    hold("o", 2);
    done(rival().orders().confirm("o"));

    refused(Code.ORDER_CONFIRMED, dibs.orders().cancel("o"));
    refused(Code.ORDER_CONFIRMED, dibs.orders().extend("o", HOLD));
    refused(Code.ORDER_CONFIRMED, dibs.orders().amend("o", units(1)));
    assertTotals(10, 0, 2, 2, 8);
  }

  @Test
  void aCancelActsOnceAndIsFinal() {
    stock(10);
    hold("o", 2);

    assertThat(done(dibs.orders().cancel("o")).changed()).isTrue();
    assertThat(done(rival().orders().cancel("o")).changed()).isFalse();
    assertWinners(
        0,
        Code.ORDER_CANCELLED,
        List.of(
            dibs.orders().confirm("o"),
            dibs.orders().confirmOrRetake("o"),
            dibs.orders().extend("o", HOLD),
            dibs.orders().amend("o", units(1)),
            place(cart("o", 2))));
    advance(HOLD);
    assertTotals(10, 0, 0, 0, 10);
  }

  @Test
  void ofAConfirmAndACancelExactlyOneWins() {
    int orders = crowd(50);
    stock(orders);
    assertThat(race(orders, (on, i) -> on.async().orders().place(cart("o" + i, 1))))
        .allMatch(Outcome::isDone);

    List<Outcome<Order>> outcomes =
        race(
            2 * orders,
            (on, i) ->
                i % 2 == 0
                    ? on.async().orders().confirm("o" + i / 2)
                    : on.async().orders().cancel("o" + i / 2));

    long paid = 0;
    for (int i = 0; i < orders; i++) {
      boolean confirmed = outcomes.get(2 * i).isDone();
      assertWinners(
          1,
          confirmed ? Code.ORDER_CONFIRMED : Code.ORDER_CANCELLED,
          outcomes.subList(2 * i, 2 * i + 2));
      paid += confirmed ? 1 : 0;
    }
    assertTotals(orders, 0, paid, paid, orders - paid);
  }

  @Test
  void whoPaidForOneDoesNotGetThree() {
    stock(10);
    OrderCalls<Outcome<Order>> asRead = dibs.orders().ifMatch(hold("o", 1).etag());
    Order amended = rival().orders().amend("o", units(3)).orThrow();

    assertWinners(
        0,
        Code.VERSION_CONFLICT,
        List.of(
            asRead.confirm("o"),
            asRead.cancel("o"),
            asRead.extend("o", HOLD),
            asRead.amend("o", units(2))));
    done(dibs.orders().ifMatch(amended.etag()).confirm("o"));
    refused(Code.VERSION_CONFLICT, asRead.idempotencyKey(key()).ship("o"));
  }

  @Test
  void confirmingAPartPutsTheRestBackOnSale() {
    stock(10);
    done(dibs.stock().create("sock", 1));
    done(place(cart("o", 5).line("sock", 1)));

    refused(Code.EXCEEDS_ORDER, dibs.orders().confirm("o", units(6)));
    refused(Code.EXCEEDS_ORDER, dibs.orders().confirm("o", List.of(Line.item("hat", 1))));
    assertThat(dibs.orders().confirm("o", units(2)).orThrow().lines())
        .containsExactly(new Order.ItemPart(SKU, 2, 0, 0, 0));
    assertThat(done(dibs.orders().confirm("o", units(2))).changed()).isFalse();
    refused(Code.ORDER_CONFIRMED, dibs.orders().confirm("o", units(1)));
    assertTotals(10, 0, 2, 2, 8);
    assertThat(dibs.stock().get("sock").orThrow().available()).isOne();
  }

  @Test
  void anAmendmentIsAllOrNothingAndKeepsTheDeadline() {
    stock(5);
    done(dibs.stock().create("sock", 1));
    Order held = hold("o", 3);
    clock.advance(Duration.ofMinutes(1));

    assertShort(dibs.orders().amend("o", units(6)), shortOf(SKU, 6, 5));
    assertShort(dibs.orders().amend("o", List.of(Line.item("sock", 2))), shortOf("sock", 2, 1));
    assertThat(order("o")).isEqualTo(held);
    done(dibs.orders().amend("o", units(5)));
    assertTotals(5, 5, 0, 0, 0);
    assertThat(dibs.orders().amend("o", List.of(Line.item("sock", 1))).orThrow().expiresAt())
        .isEqualTo(held.expiresAt());
    assertTotals(5, 0, 0, 0, 5);
  }

  @Test
  void anExtensionCountsFromNowAndOutlivesTheOldDeadline() {
    stock(1);
    hold("o", 1);
    clock.advance(Duration.ofMinutes(9));

    assertThat(rival().orders().extend("o", HOLD).orThrow().expiresAt())
        .isEqualTo(clock.instant().plus(HOLD));
    advance(HOLD.minusMillis(1));
    assertThat(item().held()).isOne();
    advance(Duration.ofMillis(1));
    assertThat(item().held()).isZero();
  }

  @Test
  void anExtensionStopsAtTheCap() {
    stock(3);
    Instant placed = clock.instant();
    hold("default", 1);
    done(place(cart("capped", 1).holdAtMost(Duration.ofHours(1))));
    done(place(purchase("long", 1).holdFor(Duration.ofDays(3))));
    clock.advance(Duration.ofMinutes(5));

    assertThat(
            Stream.of("default", "capped", "long")
                .map(id -> dibs.orders().extend(id, Duration.ofDays(9)).orThrow().expiresAt()))
        .containsExactly(
            placed.plus(Duration.ofDays(1)),
            placed.plus(Duration.ofHours(1)),
            placed.plus(Duration.ofDays(3)));
  }

  @Test
  void aHoldIsNotExtendedOnceAnyOfItsLinesIsOffSale() {
    Duration longer = HOLD.multipliedBy(2);
    stock(5, Settings.none().closesAt(clock.instant().plusSeconds(60)));
    seats("1A");
    Order held = place(cart("o", 1).anyOf(POOL, 1)).orThrow();

    done(dibs.pools().update(POOL, Settings.none().paused(true)));
    refused(Code.NOT_ON_SALE, rival().orders().extend("o", longer));
    done(dibs.pools().update(POOL, Settings.none().paused(false)));
    advance(Duration.ofSeconds(60));
    refused(Code.NOT_ON_SALE, rival().orders().extend("o", longer));
    assertThat(order("o")).isEqualTo(held);

    assertThat(dibs.orders().extend("o", Duration.ofSeconds(5)).orThrow().expiresAt())
        .isEqualTo(clock.instant().plusSeconds(5));
    done(dibs.orders().confirm("o"));
  }

  private static List<String> seatsOf(Outcome<Order> order) {
    return ((Order.PoolPart) order.orThrow().lines().get(0)).units();
  }

  private void buySeat(String unit) {
    done(place(NewOrder.withId(key()).unit(POOL, unit)));
  }

  @Test
  void aRetakeKeepsTheUnitsThatAreFreeAndReplacesThoseThatDibsPicked() {
    seats("1A", "1B", "1C");
    done(place(NewOrder.withId("o").unit(POOL, "1A").anyOf(POOL, 2).holdFor(HOLD)));
    advance(HOLD);
    buySeat("1B");
    refused(Code.HOLD_EXPIRED, dibs.orders().confirmOrRetake("o"));

    seats("0Z");
    assertThat(seatsOf(rival().orders().confirmOrRetake("o")))
        .containsExactlyInAnyOrder("1A", "1C", "0Z");
  }

  @Test
  void aRetakeReplacesNoUnitThatTheBuyerNamed() {
    seats("1A", "1B");
    done(place(NewOrder.withId("o").unit(POOL, "1A").anyOf(POOL, 1).holdFor(HOLD)));
    advance(HOLD);
    buySeat("1A");
    done(dibs.pools().removeUnits(POOL, List.of("1B")));
    seats("2A", "2B");

    refused(Code.HOLD_EXPIRED, dibs.orders().confirmOrRetake("o"));
    refused(Code.HOLD_EXPIRED, dibs.orders().confirm("o", List.of(Line.anyOf(POOL, 2)), true));
    refused(Code.HOLD_EXPIRED, dibs.orders().confirm("o", List.of(Line.unit(POOL, "1B")), true));
    assertThat(seatsOf(dibs.orders().confirm("o", List.of(Line.anyOf(POOL, 1)), true))).hasSize(1);
  }

  @Test
  void aCartThatHasOnlyExpiredStillMatchesItsTag() {
    stock(5);
    String paid = hold("paid", 1).etag();
    String left = hold("left", 1).etag();
    String beforeAmending = hold("amended", 1).etag();
    done(dibs.orders().amend("amended", units(2)));
    advance(HOLD);

    refused(Code.HOLD_EXPIRED, dibs.orders().ifMatch(paid).confirm("paid"));
    done(dibs.orders().ifMatch(paid).confirmOrRetake("paid"));
    done(dibs.orders().ifMatch(left).cancel("left"));
    refused(
        Code.VERSION_CONFLICT, dibs.orders().ifMatch(beforeAmending).confirmOrRetake("amended"));
    assertTotals(5, 0, 1, 1, 4);
  }

  @Test
  void onlyTheFirstConfirmOrCancelUnderAKeySaysThatItChangedSomething() {
    stock(5);
    hold("paid", 1);
    hold("left", 1);
    for (boolean first : List.of(true, false)) {
      assertThat(done(dibs.orders().idempotencyKey("a").confirm("paid")).changed())
          .isEqualTo(first);
      assertThat(done(dibs.orders().idempotencyKey("b").cancel("left")).changed()).isEqualTo(first);
    }
  }
}
