package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Actions;
import dev.dibs.Code;
import dev.dibs.Done;
import dev.dibs.Line;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.Outcome;
import dev.dibs.Paging;
import dev.dibs.Pool;
import dev.dibs.Reason;
import dev.dibs.Settings;
import dev.dibs.Unit;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Pools of seats and coupons. */
abstract class PoolCases extends ShopCases {

  private static NewOrder claim(String id, String unit) {
    return NewOrder.withId(id).unit(POOL, unit);
  }

  private static NewOrder any(String id, long quantity) {
    return NewOrder.withId(id).anyOf(POOL, quantity);
  }

  private static List<Line> named(String... units) {
    return Stream.of(units).map(unit -> Line.unit(POOL, unit)).toList();
  }

  private static List<String> unitsOf(Outcome<Order> outcome) {
    return ((Order.PoolPart) done(outcome).value().lines().get(0)).units();
  }

  /** Asserts which units are free, and that the pool's totals agree with its units. */
  private void assertFree(String... free) {
    List<Unit> units = all(1_000, paging -> dibs.pools().units(POOL, paging));
    assertThat(units)
        .filteredOn(unit -> unit.state() == Unit.State.FREE)
        .extracting(Unit::unit)
        .containsExactly(free);
    assertThat(dibs.pools().get(POOL).orThrow())
        .extracting(Pool::total, Pool::available)
        .containsExactly((long) units.size(), (long) free.length);
  }

  @Test
  void firstComeWinsAndTheWinnersRetryIsToldSo() {
    seats("12A", "12B");
    List<Outcome<Order>> outcomes =
        race(crowd(50), (on, i) -> on.async().orders().place(claim("o" + i, "12A")));

    assertWinners(1, Code.UNIT_TAKEN, outcomes);
    String winner =
        outcomes.stream().filter(Outcome::isDone).findAny().orElseThrow().orThrow().id();
    assertThat(done(place(claim(winner, "12A"))).replayed()).isTrue();
    assertThat(dibs.pools().getUnit(POOL, "12A").orThrow())
        .isEqualTo(new Unit(POOL, "12A", Unit.State.SOLD, winner));
    assertFree("12B");
  }

  @Test
  void anInventedCodeOrPoolIsNotFound() {
    assertWinners(
        0,
        Code.NOT_FOUND,
        List.of(
            place(any("o", 1)),
            dibs.pools().get(POOL),
            dibs.pools().units(POOL, Paging.first()),
            dibs.pools().update(POOL, Settings.none().paused(true))));
    seats("C001");
    for (Outcome<?> outcome :
        List.of(
            place(claim("o", "C999")),
            dibs.pools().getUnit(POOL, "C999"),
            dibs.pools().removeUnits(POOL, List.of("C001", "C999")))) {
      assertThat(refused(Code.NOT_FOUND, outcome).message()).contains("C999");
    }
    assertFree("C001");
  }

  @Test
  void aCouponIsUsedOnceAndTheLosersTakeNoStock() {
    stock(100);
    seats("C001");
    assertWinners(
        1,
        Code.UNIT_TAKEN,
        race(
            crowd(20),
            (on, i) -> on.async().orders().place(purchase("o" + i, 1).unit(POOL, "C001"))));
    assertTotals(100, 0, 1, 1, 99);
  }

  @Test
  void aRefusalListsEveryTakenUnitAndTakesNoOther() {
    seats("1A", "1B", "1C");
    done(place(claim("first", "1A").unit(POOL, "1C")));

    assertThat(
            refused(
                Code.UNIT_TAKEN,
                place(new NewOrder("o", null, named("1A", "1B", "1C"), null, null))))
        .isEqualTo(
            new Reason.UnitsTaken(List.of(new Line.Named(POOL, "1A"), new Line.Named(POOL, "1C"))));
    invalid("lines", place(claim("o", "1B").unit(POOL, "1B")));
    assertFree("1B");
  }

  @Test
  void aRefusalListsShortItemsAndPoolsAndTakenUnitsTogether() {
    stock(1);
    seats("1A", "1B");
    done(place(claim("first", "1A")));

    Outcome<Order> outcome = place(purchase("o", 2).unit(POOL, "1A").anyOf(POOL, 2));
    assertThat(outcome.refusal())
        .contains(
            new Reason.OutOfStock(
                List.of(shortOf(SKU, 2, 1), new Reason.Shortage(null, POOL, 3, 1)),
                List.of(new Line.Named(POOL, "1A"))));
    assertThat(outcome.message()).contains(SKU, "already taken: '1A'");
    assertFree("1B");
  }

  @Test
  void aCrowdGetsEveryUnitOnceAndNoFalseRefusal() {
    List<String> units = names("s", crowd(200));
    for (int from = 0; from < units.size(); from += 50) {
      done(dibs.pools().addUnits(POOL, units.subList(from, Math.min(from + 50, units.size()))));
    }
    fixture.catchUp();
    List<Outcome<Order>> outcomes =
        race(units.size() + 5, (on, i) -> on.async().orders().place(any("o" + i, 1)));

    assertWinners(units.size(), Code.OUT_OF_STOCK, outcomes);
    assertThat(outcomes.stream().filter(Outcome::isDone).flatMap(won -> unitsOf(won).stream()))
        .containsExactlyInAnyOrderElementsOf(units);
    assertFree();
  }

  @Test
  void anyUnitsAndNamedOnesShareAnOrder() {
    seats("1A", "1B", "1C");
    assertShort(place(any("o", 3).unit(POOL, "1A")), new Reason.Shortage(null, POOL, 4, 3));
    assertThat(unitsOf(place(any("o", 2).unit(POOL, "1A"))))
        .containsExactlyInAnyOrder("1A", "1B", "1C");
    assertThat(done(place(claim("o", "1A").anyOf(POOL, 2))).replayed()).isTrue();
  }

  @Test
  void aFreedUnitIsPickedAgainEvenInTheSameCommit() {
    seats("1A", "1B");
    List<String> first = unitsOf(place(any("first", 1).holdFor(HOLD)));
    done(place(any("second", 1)));

    List<Outcome<?>> outcomes =
        dibs.batch(
            List.of(Actions.orders().cancel("first"), Actions.orders().place(any("third", 1))));

    assertThat(outcomes).allMatch(Outcome::isDone);
    assertThat(unitsOf(dibs.orders().get("third"))).isEqualTo(first);
  }

  @Test
  void aUnitFollowsItsHold() {
    seats("1A", "1B", "1C", "1D");
    done(place(claim("o", "1A").unit(POOL, "1B").holdFor(HOLD)));
    done(place(claim("expires", "1D").holdFor(HOLD)));
    assertThat(rival().pools().getUnit(POOL, "1A").orThrow().state()).isEqualTo(Unit.State.HELD);

    refused(Code.UNIT_TAKEN, dibs.orders().amend("o", named("1D")));
    done(dibs.orders().amend("o", named("1B", "1C")));
    assertFree("1A");
    refused(Code.EXCEEDS_ORDER, dibs.orders().confirm("o", named("1A")));
    assertThat(unitsOf(dibs.orders().confirm("o", named("1C")))).containsExactly("1C");
    advance(HOLD);
    assertFree("1A", "1B", "1D");
  }

  @Test
  void anOldOrderNeverFreesAUnitThatHasANewOwner() {
    seats("1A");
    done(place(claim("old", "1A").holdFor(HOLD)));
    advance(HOLD);
    done(place(claim("new", "1A")));

    refused(Code.HOLD_EXPIRED, dibs.orders().confirmOrRetake("old"));
    done(dibs.orders().cancel("old"));
    assertFree();
  }

  @Test
  void unitsAreGivenBackByNameAndOnce() {
    seats("1A", "1B", "1C");
    done(place(any("o", 3)));
    invalid("lines", once().refund("o", List.of(Line.anyOf(POOL, 1))));

    done(once().refund("o", named("1A")));
    done(place(claim("next", "1A")));
    refused(Code.EXCEEDS_ORDER, once().refund("o", named("1A")));
    done(once().ship("o"));
    refused(Code.EXCEEDS_ORDER, once().takeBack("o", named("1A"), true));
    done(once().takeBack("o", named("1B"), true));

    assertThat(once().takeBack("o", false).orThrow().lines().get(0))
        .extracting(Order.Part::shipped, Order.Part::refunded, Order.Part::returned)
        .containsExactly(2L, 1L, 2L);
    assertFree("1B");
  }

  @Test
  void addingAUnitAgainDoesNotFreeIt() {
    assertThat(done(dibs.pools().addUnits(POOL, List.of("1A", "1A"))).effect())
        .isEqualTo(Done.Effect.CREATED);
    done(place(claim("o", "1A")));
    assertThat(done(dibs.pools().addUnits(POOL, List.of("1A"))).changed()).isFalse();
    seats("1A", "1B");
    assertFree("1B");
  }

  @Test
  void onlyFreeUnitsCanBeRemoved() {
    seats("1A", "1B", "1C");
    done(place(claim("o", "1B").holdFor(HOLD)));

    refused(Code.IN_USE, dibs.pools().removeUnits(POOL, List.of("1A", "1B")));
    assertFree("1A", "1C");
    done(dibs.pools().removeUnits(POOL, List.of("1A")));
    assertThat(unitsOf(place(any("next", 1)))).containsExactly("1C");
  }

  @Test
  void aPausedPoolStillConfirmsItsHolds() {
    seats("1A", "1B");
    done(place(claim("o", "1A").holdFor(HOLD)));
    done(dibs.pools().update(POOL, Settings.none().paused(true)));

    assertWinners(
        0,
        Code.NOT_ON_SALE,
        List.of(
            place(any("next", 1)),
            place(claim("next", "1B")),
            dibs.orders().amend("o", named("1B"))));
    done(dibs.orders().confirm("o"));
    invalid("safetyStock", dibs.pools().update(POOL, Settings.none().safetyStock(1)));
  }
}
