package dev.dibs.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dibs.Code;
import dev.dibs.Item;
import dev.dibs.Line;
import dev.dibs.Order;
import dev.dibs.OrderCalls;
import dev.dibs.Outcome;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Shipments, refunds and returns. */
abstract class FulfilmentCases extends ShopCases {

  @Test
  void anOrderShipsInPartsAndNeverMoreThanItBought() {
    stock(10);
    buy("o", 5);

    done(once().ship("o", units(2)));
    assertTotals(8, 0, 3, 5, 5);
    refused(Code.EXCEEDS_ORDER, once().ship("o", units(4)));
    refused(Code.EXCEEDS_ORDER, once().ship("o", List.of(Line.item("sock", 1))));
    assertThat(once().ship("o").orThrow().lines())
        .containsExactly(new Order.ItemPart(SKU, 5, 5, 0, 0));
    refused(Code.EXCEEDS_ORDER, once().ship("o"));
    assertTotals(5, 0, 0, 5, 5);
  }

  @Test
  void aRefundGivesBackOnlyWhatHasNotShipped() {
    stock(10);
    buy("o", 5);
    done(once().ship("o", units(2)));

    refused(Code.EXCEEDS_ORDER, once().refund("o", units(4)));
    refused(Code.EXCEEDS_ORDER, once().refund("o", List.of(Line.item(SKU, 2), Line.item(SKU, 2))));
    Order refunded = once().refund("o").orThrow();

    assertThat(refunded.state()).isEqualTo(Order.State.CONFIRMED);
    assertThat(refunded.lines()).containsExactly(new Order.ItemPart(SKU, 5, 2, 3, 0));
    assertTotals(8, 0, 0, 2, 8);
  }

  @Test
  void anOrderRefundedInFullIsCancelled() {
    stock(10);
    buy("o", 2);

    assertThat(once().refund("o", units(1)).orThrow().state()).isEqualTo(Order.State.CONFIRMED);
    assertThat(once().refund("o", units(1)).orThrow().state()).isEqualTo(Order.State.CANCELLED);
    refused(Code.EXCEEDS_ORDER, once().refund("o"));
    refused(Code.ORDER_CANCELLED, place(purchase("o", 2)));
    refused(Code.ORDER_CANCELLED, dibs.orders().confirmOrRetake("o"));
    assertTotals(10, 0, 0, 0, 10);
  }

  @Test
  void aReturnReachesTheShelfOnlyWhenRestocked() {
    stock(10);
    buy("o", 4);
    refused(Code.EXCEEDS_ORDER, once().takeBack("o", true));
    done(once().ship("o", units(3)));

    done(once().takeBack("o", units(1), false));
    assertTotals(7, 0, 1, 3, 6);
    refused(Code.EXCEEDS_ORDER, once().takeBack("o", units(3), true));
    assertThat(once().takeBack("o", true).orThrow().lines())
        .containsExactly(new Order.ItemPart(SKU, 4, 3, 0, 3));
    assertTotals(9, 0, 1, 1, 8);
  }

  @Test
  void nothingShipsOrComesBackBeforeItIsPaid() {
    stock(10);
    hold("o", 2);
    assertWinners(
        0,
        Code.ORDER_NOT_CONFIRMED,
        List.of(once().ship("o"), once().refund("o"), once().takeBack("o", true)));
    advance(HOLD);
    refused(Code.ORDER_NOT_CONFIRMED, once().refund("o"));
    done(dibs.orders().cancel("o"));
    refused(Code.ORDER_CANCELLED, once().refund("o"));
    assertTotals(10, 0, 0, 0, 10);
  }

  @Test
  void shipmentsAndRefundsThatRaceShareWhatWasBought() {
    stock(10);
    buy("o", 5);
    List<Outcome<Order>> outcomes =
        race(
            crowd(20),
            (on, i) -> {
              OrderCalls<CompletableFuture<Outcome<Order>>> orders =
                  on.async().orders().idempotencyKey("k" + i);
              return i % 2 == 0 ? orders.ship("o", units(1)) : orders.refund("o", units(1));
            });

    assertWinners(5, Code.EXCEEDS_ORDER, outcomes);
    long shipped = order("o").lines().get(0).shipped();
    assertTotals(10 - shipped, 0, 0, shipped, 10 - shipped);
  }

  @Test
  void aReturnIsNothingToALaterItemOfTheSameSku() {
    stock(2);
    buy("o", 2);
    done(once().ship("o"));
    done(dibs.stock().delete(SKU));
    done(once().takeBack("o", units(1), true));
    Item successor = stock(7);

    assertThat(once().takeBack("o", true).orThrow().lines().get(0).returned()).isEqualTo(2);
    assertThat(item()).isEqualTo(successor);
  }
}
