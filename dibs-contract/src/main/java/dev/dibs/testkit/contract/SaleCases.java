package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Actions;
import dev.dibs.Code;
import dev.dibs.Done;
import dev.dibs.HistoryEntry;
import dev.dibs.NewOrder;
import dev.dibs.Order;
import dev.dibs.Orders;
import dev.dibs.Outcome;
import dev.dibs.Reason;
import dev.dibs.Refused;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Orders that are bought at once, alone and in crowds. */
abstract class SaleCases extends ShopCases {

  @Test
  void anOrderWithoutAHoldIsConfirmedAtOnce() {
    stock(5);
    Done<Order> placed = done(place(purchase("o", 2).buyer("u1")));

    assertThat(placed)
        .isEqualTo(
            Done.created(
                new Order(
                    "o",
                    Order.State.CONFIRMED,
                    "u1",
                    List.of(new Order.ItemPart(SKU, 2, 0, 0, 0)),
                    clock.instant(),
                    null,
                    1,
                    placed.value().etag())));
    assertThat(rival().orders().get("o").orThrow()).isEqualTo(placed.value());
    assertTotals(5, 0, 2, 2, 3);
  }

  @Test
  void theLastUnitIsSoldOnce() {
    stock(1);
    assertWinners(
        1,
        Code.OUT_OF_STOCK,
        race(crowd(1_000), (on, i) -> on.async().orders().place(purchase("o" + i, 1))));
    assertTotals(1, 0, 1, 1, 0);
    assertThat(all(100, dibs.orders()::list)).hasSize(1);
  }

  @Test
  void nobodyIsRefusedWhileStockRemains() {
    int units = crowd(300);
    stock(units);
    assertWinners(
        units,
        Code.OUT_OF_STOCK,
        race(units + 5, (on, i) -> on.async().orders().place(purchase("o" + i, 1))));
    assertTotals(units, 0, units, units, 0);
  }

  @Test
  void moreThanRemainsIsRefused() {
    stock(1);
    assertShort(place(purchase("o", 5)), shortOf(SKU, 5, 1));
    refused(Code.NOT_FOUND, dibs.orders().get("o"));
    assertTotals(1, 0, 0, 0, 1);
  }

  @Test
  void twoCartsThatEachFitDoNotBothFit() {
    stock(5);
    assertWinners(
        1, Code.OUT_OF_STOCK, race(2, (on, i) -> on.async().orders().place(purchase("o" + i, 3))));
    assertTotals(5, 0, 3, 3, 2);
  }

  @Test
  void aSmallOrderStillFitsAfterALargeOneWasRefused() {
    stock(5);
    List<Outcome<?>> outcomes =
        dibs.batch(
            Stream.of(3, 4, 2, 1).map(n -> Actions.orders().place(purchase("o" + n, n))).toList());
    assertThat(outcomes).extracting(Outcome::isDone).containsExactly(true, false, true, false);
    assertTotals(5, 0, 5, 5, 0);
  }

  @Test
  void salesAndRestocksLoseNoUpdate() {
    int restocks = crowd(50);
    stock(1_000);
    List<Boolean> answers =
        race(
            7 * restocks,
            (on, i) ->
                i % 7 == 0
                    ? on.async()
                        .stock()
                        .idempotencyKey("k" + i)
                        .adjust(SKU, 2)
                        .thenApply(Outcome::isDone)
                    : on.async().orders().place(purchase("o" + i, 1)).thenApply(Outcome::isDone));

    assertThat(answers).containsOnly(true);
    assertTotals(1_000 + 2L * restocks, 0, 6L * restocks, 6L * restocks, 1_000 - 4L * restocks);
    assertThat(history())
        .extracting(HistoryEntry::version)
        .isEqualTo(LongStream.rangeClosed(1, 7L * restocks + 1).boxed().toList());
  }

  @Test
  void linesOnOneSkuAreSummed() {
    stock(5);
    assertShort(place(purchase("o", 3).line(SKU, 3)), shortOf(SKU, 6, 5));
    assertThat(place(purchase("o", 2).line(SKU, 3)).orThrow().lines())
        .containsExactly(new Order.ItemPart(SKU, 5, 0, 0, 0));
  }

  @Test
  void anOrderTakesAllOfItsLinesOrNoneAndNamesEachShortOne() {
    stock(5);
    done(dibs.stock().create("sock", 1));
    seats("1A");

    assertShort(
        place(purchase("o", 1).line("sock", 2).anyOf(POOL, 3)),
        shortOf("sock", 2, 1),
        new Reason.Shortage(null, POOL, 3, 1));
    assertThat(refused(Code.NOT_FOUND, place(purchase("o", 1).line("invented", 1))))
        .isEqualTo(new Reason.NotFound("item", "invented"));
    assertThat(item().version()).isOne();
  }

  @Test
  void cartsInOppositeOrderDoNotDeadlock() {
    int carts = crowd(400);
    stock(carts);
    done(dibs.stock().create("sock", carts));
    List<Outcome<Order>> outcomes =
        race(
            carts,
            (on, i) ->
                on.async()
                    .orders()
                    .place(
                        i / 2 % 2 == 0
                            ? purchase("o" + i, 1).line("sock", 1)
                            : NewOrder.withId("o" + i).line("sock", 1).line(SKU, 1)));

    assertThat(outcomes).allMatch(Outcome::isDone);
    assertTotals(carts, 0, carts, carts, 0);
    assertThat(dibs.stock().get("sock").orThrow().available()).isZero();
  }

  @Test
  void callersThatBlockGetTheSameAnswersAsThoseThatDoNot() {
    int units = crowd(40);
    stock(units);
    assertWinners(
        units,
        Code.OUT_OF_STOCK,
        race(
            2 * units,
            (on, i) -> CompletableFuture.completedFuture(on.orders().place(purchase("o" + i, 1)))));
    assertTotals(units, 0, units, units, 0);
  }

  @Test
  void everyCallOnAMissingOrderNamesIt() {
    Orders orders = dibs.orders();
    assertThat(
            List.of(
                orders.get("o"),
                orders.confirm("o"),
                orders.confirmOrRetake("o"),
                orders.cancel("o"),
                orders.extend("o", HOLD),
                orders.amend("o", units(1)),
                once().ship("o"),
                once().refund("o"),
                once().takeBack("o", true)))
        .containsOnly(new Refused<>(new Reason.NotFound("order", "o")));
  }

  @Test
  void anOutcomeIsReadWithoutACast() {
    stock(1);
    Outcome<Order> sold = place(purchase("o", 1));
    Outcome<Order> late = place(purchase("late", 1));

    assertThat(sold.code()).isEqualTo(Code.DONE);
    assertThat(sold.refusal()).isEmpty();
    assertThat(late.refusal(Reason.OutOfStock.class).orElseThrow().lines())
        .containsExactly(shortOf(SKU, 1, 0));
    assertThat(late.refusal(Reason.NotFound.class)).isEmpty();
    assertThat(late.message()).endsWith("1 requested, 0 available");
  }

  @Test
  void mappingChangesOnlyTheValueOfAnOutcomeThatIsDone() {
    stock(1);
    buy("o", 1);
    Outcome<Order> late = place(purchase("late", 1));

    assertThat(place(purchase("o", 1)).map(Order::id))
        .isEqualTo(new Done<>("o", Done.Effect.NONE, true));
    assertThat(late.map(Order::id)).isEqualTo(late);
  }
}
