package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.dibs.Code;
import dev.dibs.Dibs;
import dev.dibs.Order;
import dev.dibs.Outcome;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds at and past their deadline. */
abstract class ExpiryCases extends ShopCases {

  @Test
  void aHoldEndsAtItsDeadlineWhetherOrNotItWasSwept() {
    stock(5);
    hold("in time", 1);
    hold("late", 2);
    clock.advance(HOLD.minusMillis(1));
    done(dibs.orders().confirm("in time"));
    clock.advance(Duration.ofMillis(1));

    assertLateHoldHasExpired();
    advance(Duration.ZERO);
    assertLateHoldHasExpired();
    assertTotals(5, 0, 1, 1, 4);
  }

  private void assertLateHoldHasExpired() {
    assertThat(order("late").state()).isEqualTo(Order.State.EXPIRED);
    assertWinners(
        0,
        Code.HOLD_EXPIRED,
        List.of(
            dibs.orders().confirm("late"),
            dibs.orders().extend("late", HOLD),
            dibs.orders().amend("late", units(1)),
            place(cart("late", 2))));
  }

  @Test
  void twoCancelsAndTheExpiryReleaseAHoldOnce() {
    stock(10);
    hold("o", 3);
    clock.advance(HOLD);
    fixture.catchUp();

    List<Boolean> answers =
        race(
            4,
            (on, i) ->
                CompletableFuture.completedFuture(
                    i < 2 ? on.orders().cancel("o").isDone() : on.sweep().isDone()));

    assertThat(answers).containsOnly(true);
    assertThat(eventTypes("o")).containsExactly("order.placed", "order.expired");
    assertTotals(10, 0, 0, 0, 10);
  }

  @Test
  void aLatePaymentLosesToARivalWhoBoughtTheUnit() {
    stock(1);
    hold("late", 1);
    advance(HOLD);
    done(rival().orders().place(purchase("rival", 1)));

    refused(Code.HOLD_EXPIRED, dibs.orders().confirmOrRetake("late"));
    assertTotals(1, 0, 1, 1, 0);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aLatePaymentRetakesWhatNobodyBought(boolean swept) {
    stock(3);
    seats("1A", "1B");
    Order held = place(cart("late", 3).anyOf(POOL, 1)).orThrow();
    clock.advance(HOLD);
    if (swept) {
      advance(Duration.ZERO);
    }

    assertThat(dibs.orders().confirmOrRetake("late").orThrow().lines()).isEqualTo(held.lines());
    assertThat(done(dibs.orders().confirmOrRetake("late")).changed()).isFalse();
    advance(HOLD);
    assertThat(eventTypes("late"))
        .containsExactly("order.placed", "order.expired", "order.confirmed");
    assertThat(dibs.pools().get(POOL).orThrow().available()).isOne();
    assertTotals(3, 0, 3, 3, 0);
  }

  @Test
  void aLatePaymentThatRacesARivalLeavesOneOwner() {
    stock(1);
    hold("late", 1);
    advance(HOLD);

    List<Outcome<Order>> outcomes =
        race(
            2,
            (on, i) ->
                i == 0
                    ? on.async().orders().confirmOrRetake("late")
                    : on.async().orders().place(purchase("rival", 1)));

    assertWinners(1, outcomes.get(0).isDone() ? Code.OUT_OF_STOCK : Code.HOLD_EXPIRED, outcomes);
    assertTotals(1, 0, 1, 1, 0);
  }

  @Test
  void cancellingAnExpiredHoldBarsARetake() {
    stock(1);
    hold("o", 1);
    advance(HOLD);

    done(dibs.orders().cancel("o"));
    refused(Code.ORDER_CANCELLED, dibs.orders().confirmOrRetake("o"));
    assertThat(eventTypes("o")).containsExactly("order.placed", "order.expired");
    assertTotals(1, 0, 0, 0, 1);
  }

  @Test
  void twoSweepersGiveBackMoreThanAPageOfHoldsOnce() {
    int holds = crowd(1_100);
    stock(holds);
    assertThat(race(holds, (on, i) -> on.async().orders().place(cart("o" + i, 1))))
        .allMatch(Outcome::isDone);
    clock.advance(HOLD);
    fixture.catchUp();

    assertThat(race(2, (on, i) -> CompletableFuture.completedFuture(on.sweep())))
        .allMatch(Outcome::isDone);

    assertTotals(holds, 0, 0, 0, holds);
    assertThat(events()).filteredOn(event -> event.type().equals("order.expired")).hasSize(holds);
  }

  @Test
  void aHoldThatFellDueWhileNothingRanComesBackUnaided() {
    stock(2);
    hold("o", 2);
    clock.advance(HOLD);
    fixture.catchUp();
    restart(builder -> builder.backgroundSweeps(true));

    await("the hold is back on sale", () -> item().available() == 2);
  }

  @Test
  void expirySurvivesSweepsThatFail() {
    FaultyStore faulty = restartWithFaults(builder -> builder.backgroundSweeps(true));
    stock(2);
    hold("first", 2);
    faulty.failScans(true);
    await("a scan has failed", () -> faulty.faults() > 0);
    clock.advance(HOLD);
    fixture.catchUp();
    faulty.commits(number -> number < 2 ? FaultyStore.Fate.UNREACHABLE : FaultyStore.Fate.LANDS);
    faulty.failScans(false);
    await("the first hold is back on sale", () -> eventTypes("first").contains("order.expired"));

    hold("second", 2);
    clock.advance(HOLD);
    fixture.catchUp();
    await("the second hold is back on sale", () -> item().available() == 2);
    assertTotals(2, 0, 0, 0, 2);
  }

  @Test
  void aFastClockMayEndAHoldEarlyButSellsNothingTwice() {
    assumeTrue(fixture.shared(), "this store has one instance, and so one clock");
    stock(1);
    hold("o", 1);
    fixture.catchUp();
    Dibs fast = instanceOn(InstantSource.offset(clock, HOLD));

    done(fast.sweep());
    done(fast.orders().place(purchase("rival", 1)));

    refused(Code.HOLD_EXPIRED, dibs.orders().confirm("o"));
    assertTotals(1, 0, 1, 1, 0);
  }
}
