package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Actions;
import dev.dibs.Code;
import dev.dibs.HistoryEntry;
import dev.dibs.Line;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.Outcome;
import dev.dibs.Settings;
import dev.dibs.Unit;
import dev.dibs.store.Budget;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Changes to a paid order: exchanges, and shipments that are undone. */
abstract class ExchangeCases extends ShopCases {
  private static final List<Line> NOTHING = List.of();

  private static List<Line> seat(String... units) {
    return Stream.of(units).map(unit -> Line.unit(POOL, unit)).toList();
  }

  private static List<Line> socks(long quantity) {
    return List.of(Line.item("sock", quantity));
  }

  private Outcome<Order> exchange(List<Line> give, List<Line> take) {
    return once().exchange("o", give, take);
  }

  private Order.PoolPart seatsOfOrder() {
    return (Order.PoolPart) order("o").lines().get(0);
  }

  private Unit.State stateOf(String unit) {
    return dibs.pools().getUnit(POOL, unit).orThrow().state();
  }

  @Test
  void staffRaiseAPaidOrder() {
    stock(10);
    buy("o", 1);
    invalid("idempotencyKey", dibs.orders().exchange("o", NOTHING, units(4)));

    Order raised = dibs.orders().idempotencyKey("x").exchange("o", NOTHING, units(4)).orThrow();
    assertThat(raised.state()).isEqualTo(Order.State.CONFIRMED);
    assertThat(raised.lines()).extracting(Order.Part::quantity).containsExactly(5L);
    assertThat(dibs.orders().idempotencyKey("x").exchange("o", NOTHING, units(4)).orThrow())
        .isEqualTo(raised);
    refused(Code.KEY_REUSED, dibs.orders().idempotencyKey("x").exchange("o", units(4), NOTHING));
    assertThat(done(place(purchase("o", 1))).value()).isEqualTo(raised);
    assertTotals(10, 0, 5, 5, 5);
    assertThat(history()).extracting(HistoryEntry::type).endsWith("placed", "exchanged");
    assertThat(eventTypes("o")).containsExactly("order.placed", "order.exchanged");
  }

  @Test
  void aSeatIsChangedAfterTheClose() {
    seats("A1", "A2", "A3");
    done(place(NewOrder.withId("o").unit(POOL, "A1")));
    done(dibs.pools().update(POOL, Settings.none().closesAt(clock.instant())));

    done(exchange(seat("A1"), seat("A2")));
    assertThat(seatsOfOrder().units()).containsExactly("A2");
    assertThat(Stream.of("A1", "A2").map(this::stateOf))
        .containsExactly(Unit.State.FREE, Unit.State.SOLD);
    refused(Code.NOT_ON_SALE, exchange(seat("A2"), seat("A1", "A3")));
  }

  @Test
  void anExchangeIsAllOrNothing() {
    stock(2);
    done(dibs.stock().create("sock", 1));
    Order before = buy("o", 2);

    assertShort(exchange(units(2), socks(2)), shortOf("sock", 2, 1));
    refused(Code.EXCEEDS_ORDER, exchange(units(3), socks(1)));
    refused(Code.EXCEEDS_ORDER, exchange(socks(1), NOTHING));
    refused(Code.NOT_FOUND, exchange(units(1), List.of(Line.item("hat", 1))));
    refused(
        Code.TRANSACTION_CANCELLED,
        dibs.transact(
            key(),
            Actions.orders().exchange("o", units(2), socks(1)),
            Actions.orders().place(purchase("rival", 3))));
    assertThat(order("o")).isEqualTo(before);
    assertTotals(2, 0, 2, 2, 0);

    assertThat(exchange(units(2), socks(1)).orThrow().lines())
        .isEqualTo(place(NewOrder.withId("o").line(SKU, 2)).orThrow().lines())
        .singleElement()
        .satisfies(line -> assertThat(((Order.ItemPart) line).sku()).isEqualTo("sock"));
    assertTotals(2, 0, 0, 0, 2);
  }

  @Test
  void badLinesAreNamedByTheirField() {
    seats("A1", "A2");
    done(place(NewOrder.withId("o").unit(POOL, "A1")));

    invalid("take", exchange(NOTHING, NOTHING));
    invalid("give[0].quantity", exchange(units(0), NOTHING));
    invalid("take[0].quantity", exchange(NOTHING, units(-1)));
    invalid("give", exchange(List.of(Line.anyOf(POOL, 1)), seat("A2")));
    invalid("take", exchange(NOTHING, seat("A1")));
  }

  @Test
  void onlyAPaidOrderIsExchangedAndOneWithNothingLeftIsCancelled() {
    stock(3);
    hold("o", 2);
    refused(Code.ORDER_NOT_CONFIRMED, exchange(NOTHING, units(1)));
    done(dibs.orders().confirm("o"));
    done(once().refund("o", units(1)));

    assertThat(exchange(units(1), NOTHING).orThrow().state()).isEqualTo(Order.State.CANCELLED);
    refused(Code.ORDER_CANCELLED, exchange(NOTHING, units(1)));
    assertTotals(3, 0, 0, 0, 3);
  }

  @Test
  void onlyTheNetChangeNeedsStockAndAnOpenSale() {
    stock(2);
    buy("o", 2);
    adjust(-1);
    done(dibs.stock().update(SKU, Settings.none().paused(true)));
    List<String> announced = eventTypes(SKU);

    done(exchange(units(2), units(2)));
    refused(Code.NOT_ON_SALE, exchange(units(1), units(2)));
    done(exchange(units(2), units(1)));
    assertTotals(1, 0, 1, 1, 0);
    assertThat(eventTypes(SKU)).isEqualTo(announced);
  }

  @Test
  void shippedUnitsStayAsTheyAre() {
    stock(10);
    buy("o", 4);
    done(once().ship("o", units(2)));
    done(once().refund("o", units(1)));

    refused(Code.EXCEEDS_ORDER, exchange(units(2), NOTHING));
    Order.Part line = exchange(units(1), units(3)).orThrow().lines().get(0);
    assertThat(List.of(line.quantity(), line.shipped(), line.refunded()))
        .containsExactly(6L, 2L, 1L);
    done(once().ship("o"));
    assertTotals(5, 0, 0, 5, 5);
  }

  @Test
  void aSeatThatWasGivenBackCanBeTakenAgainButNotOneThatWasUsed() {
    seats("A1", "A2", "A3", "A4");
    done(place(NewOrder.withId("o").anyOf(POOL, 3)));
    done(once().ship("o", seat("A1", "A2")));
    done(once().takeBack("o", seat("A2"), true));
    done(once().refund("o", seat("A3")));

    refused(Code.UNIT_TAKEN, exchange(NOTHING, seat("A1")));
    done(exchange(NOTHING, List.of(Line.anyOf(POOL, 3))));
    assertThat(seatsOfOrder().units()).containsExactlyInAnyOrder("A1", "A2", "A3", "A4");
    assertThat(seatsOfOrder().refunded() + seatsOfOrder().returned()).isZero();
    assertThat(once().ship("o").orThrow().lines().get(0).shipped()).isEqualTo(4);
  }

  @Test
  void theBuyersLimitCountsWhatTheOrderEndsUpWith() {
    stock(10);
    done(place(purchase("o", 2).buyer("ann")));
    done(once().ship("o", units(1)));
    Settings limited = Settings.none().perBuyerLimit(3).limitGroup("feet");
    done(dibs.stock().update(SKU, limited));
    done(dibs.stock().create("sock", 10, limited));

    refused(Code.BUYER_LIMIT, exchange(NOTHING, units(2)));
    done(exchange(NOTHING, units(1)));
    done(exchange(units(2), socks(2)));
    refused(Code.BUYER_LIMIT, exchange(NOTHING, socks(1)));
    done(once().takeBack("o", true));
    done(exchange(NOTHING, socks(1)));
  }

  @Test
  void ordersThatWantTheLastUnitAtOnceDoNotShareIt() {
    stock(10);
    done(dibs.stock().create("sock", 3));
    names("o", 10).forEach(id -> buy(id, 1));

    assertWinners(
        3,
        Code.OUT_OF_STOCK,
        race(
            10,
            (on, i) ->
                on.async()
                    .orders()
                    .idempotencyKey("x" + i)
                    .exchange("o%03d".formatted(i), units(1), socks(1))));
    assertTotals(10, 0, 7, 7, 3);
  }

  @Test
  void anExchangeThatAStoreCannotFinishIsTooLargeAndChangesNothing() {
    List<String> names = names("s", 1_001);
    for (int i = 0; i < names.size(); i += 50) {
      if (i < 150 || store.budget().equals(Budget.AMPLE)) {
        seats(names.subList(i, Math.min(names.size(), i + 50)).toArray(String[]::new));
      }
    }
    int half = store.budget().equals(Budget.AMPLE) ? 500 : 60;
    Order before = place(NewOrder.withId("o").anyOf(POOL, half)).orThrow();

    refused(Code.TOO_LARGE, exchange(NOTHING, List.of(Line.anyOf(POOL, half + 1))));
    if (!store.budget().equals(Budget.AMPLE)) {
      List<String> own = seatsOfOrder().units();
      String[] others =
          names.stream().filter(unit -> !own.contains(unit)).limit(half).toArray(String[]::new);
      refused(Code.TOO_LARGE, exchange(seat(own.toArray(String[]::new)), seat(others)));
    }
    assertThat(order("o")).isEqualTo(before);
    done(exchange(NOTHING, List.of(Line.anyOf(POOL, 1))));
    done(once().refund("o"));
  }

  @Test
  void aShipmentIsUndone() {
    stock(1);
    buy("o", 1);
    refused(Code.EXCEEDS_ORDER, once().unship("o"));
    done(once().ship("o"));
    invalid("idempotencyKey", dibs.orders().unship("o"));

    assertThat(once().unship("o", null, "wrong-label").orThrow().lines().get(0).shipped()).isZero();
    assertTotals(1, 0, 1, 1, 0);
    assertThat(history())
        .last()
        .extracting(HistoryEntry::type, HistoryEntry::reason)
        .containsExactly("unshipped", "wrong-label");
    assertShort(place(purchase("rival", 1)), shortOf(SKU, 1, 0));
    done(once().ship("o"));
    assertTotals(0, 0, 0, 1, 0);
    assertThat(eventTypes("o")).endsWith("order.shipped", "order.unshipped", "order.shipped");
  }

  @Test
  void whatWasReturnedCannotBeUnshipped() {
    seats("A1", "A2", "A3");
    done(place(NewOrder.withId("o").anyOf(POOL, 3)));
    done(once().ship("o"));
    done(once().takeBack("o", seat("A1"), true));

    refused(Code.EXCEEDS_ORDER, once().unship("o", seat("A1")));
    done(once().unship("o", seat("A3")));
    assertThat(seatsOfOrder().shippedUnits()).containsExactly("A1", "A2");
    assertThat(stateOf("A3")).isEqualTo(Unit.State.SOLD);
    done(exchange(seat("A3"), seat("A1")));
  }

  @Test
  void anItemThatWasDeletedTakesNoMorePartInItsOrders() {
    stock(1);
    buy("o", 1);
    done(once().ship("o"));
    done(once().unship("o"));
    done(once().ship("o"));
    done(dibs.stock().delete(SKU));
    refused(Code.NOT_FOUND, once().unship("o"));

    stock(5);
    refused(Code.NOT_FOUND, once().unship("o"));
    invalid("take", exchange(NOTHING, units(1)));
    assertThat(item().available()).isEqualTo(5);
  }
}
